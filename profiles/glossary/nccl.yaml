kind: env
vendors: [nvidia, amd]
source: NCCL user guide, Environment Variables
rows:
  NCCL_ALGO:
    help: >-
      Limits the collective algorithms NCCL chooses from, as a comma list such as Ring,Tree. Rings
      give the most bandwidth and trees less delay on many nodes. From NCCL 2.24 a collective left
      with no usable algorithm fails.
    type: text
  NCCL_BUFFSIZE:
    help: >-
      Sets the bytes of staging buffer for each connection between two GPUs (default 4194304). A
      larger one keeps more data in flight on a slow-to-answer network. It is paid many times over
      in GPU memory, so lower it if NCCL runs out.
    type: int
    min: 1
  NCCL_CHECKS_DISABLE:
    help: >-
      With 1, skips the checks on the arguments of each collective call, which saves a little delay
      and lets a bad call crash instead of returning an error. NVIDIA has deprecated it, but AMD's
      training scripts still set it.
    type: int
    min: 0
    max: 1
  NCCL_CROSS_NIC:
    help: >-
      Decides whether a ring may leave one node by one network card and enter the next by a
      different one: 0 avoids it, 1 allows it, 2 (the default) does so only when faster. Crossing is
      slow where each card has a switch of its own.
    type: choice
    choices: [0, 1, 2]
  NCCL_DEBUG:
    help: >-
      Sets how much NCCL, the library that moves data between GPUs, writes to the log: VERSION,
      WARN, INFO or TRACE. INFO shows which network and plugin were chosen, but every process prints
      it, so it buries the step lines.
    type: text
  NCCL_DEBUG_SUBSYS:
    help: >-
      Chooses which parts of NCCL print when NCCL_DEBUG is INFO, as a comma list such as
      INIT,NET,GRAPH; ^ excludes. NET shows the choice of network. COLL and ALL print on every
      collective, which fills the log quickly.
    type: text
  NCCL_IB_ADAPTIVE_ROUTING:
    help: >-
      With 1, NCCL sends data in a form that switches may route around congestion, which helps large
      jobs. It is on by default for InfiniBand and off for RoCE, and gains nothing unless the
      network is set up for it.
    type: int
  NCCL_IB_DISABLE:
    help: >-
      With 1, NCCL ignores InfiniBand and RoCE and uses TCP sockets. Use it briefly to learn whether
      a hang comes from the RDMA network. Left on, it makes training on several nodes far slower
      with no warning.
    type: int
    min: 0
  NCCL_IB_FIFO_TC:
    help: >-
      Sets a separate traffic class for NCCL's short control messages, so that they need not wait
      behind bulk data. It defaults to NCCL_IB_TC, and the right number depends on how the switches
      are set up.
    type: int
    min: -1
  NCCL_IB_GID_INDEX:
    help: >-
      Picks the entry of the adapter's address table to use on a RoCE network, which decides the
      RoCE version and IP address; show_gids lists them. A wrong entry makes connections time out.
      Plain InfiniBand does not need it.
    type: int
    min: -1
  NCCL_IB_HCA:
    help: >-
      Picks the InfiniBand or RoCE adapters to use, as a comma list of name prefixes; a leading ^
      excludes and = matches exactly. Names differ by site, so see "rdma link". With no match NCCL
      falls back to much slower TCP.
    type: text
  NCCL_IB_QPS_PER_CONNECTION:
    help: >-
      Sets how many RDMA queue pairs carry each connection between two GPUs (default 1). Several let
      a network with many levels of switch spread the traffic over different paths, at some cost in
      delay.
    type: int
    min: 1
    max: 128
  NCCL_IB_TC:
    help: >-
      Sets the traffic class stamped on RDMA data, which switches use to choose its queue. Take the
      number from whoever runs the network: on RoCE, the wrong class can miss the lossless queue and
      cause stalls.
    type: int
    min: -1
  NCCL_IB_TIMEOUT:
    help: >-
      Sets how long an RDMA send waits for an answer, as 4.096 microseconds times 2 to this power,
      so each step doubles it. Raise it if a large job fails with completion error 12. 0 waits
      forever.
    type: int
    min: 0
  NCCL_MAX_NCHANNELS:
    help: >-
      Caps the channels, or parallel lanes, that NCCL spreads a collective over. A lower cap leaves
      more of the GPU to the model and may leave the network idle. NCCL 2.17 and later prefer
      NCCL_MAX_CTAS.
    type: int
    min: 1
  NCCL_MIN_NCHANNELS:
    help: >-
      Sets the fewest channels, or parallel lanes, that NCCL spreads a collective over. More can
      fill a fast network, but each takes a block of GPU threads away from the model. NCCL 2.17 and
      later prefer NCCL_MIN_CTAS.
    type: int
    min: 0
  NCCL_NET_GDR_LEVEL:
    help: >-
      Sets how far apart a GPU and a network card may be and still exchange data without a stop in
      host memory. PIX means one PCIe switch, SYS anywhere in the node, LOC never. Too strict a
      level silently costs bandwidth.
    type: text
  NCCL_NSOCKS_PERTHREAD:
    help: >-
      Sets how many TCP sockets each network thread opens for a connection. More help where one
      socket cannot fill the link. Multiplied by NCCL_SOCKET_NTHREADS it may not pass 64. InfiniBand
      and EFA do not use it.
    type: int
    min: 1
  NCCL_NVLS_CHUNKSIZE:
    help: >-
      Sets the bytes in each piece of a collective that the NVLink switch sums itself (default
      131072). Larger pieces suit large messages and take more buffer memory. It has no effect when
      NCCL_NVLS_ENABLE is 0.
    type: int
    min: 0
    vendors: [nvidia]
    source: NCCL source, the NVLS chunk size parameter
  NCCL_NVLS_ENABLE:
    help: >-
      Lets the NVLink switch of H100 and newer nodes do the sums of an all-reduce itself, which
      frees GPU time. 0 turns that off; 1 and 2 (the default) use it where it exists. Try 0 if
      start-up fails while allocating NVLS resources.
    type: int
    min: 0
  NCCL_P2P_NET_CHUNKSIZE:
    help: >-
      Sets the bytes in each piece of a GPU-to-GPU send that crosses the network (default 131072).
      Larger pieces cost less overhead per byte and take more buffer. Pipeline stages and all-to-all
      use such sends; all-reduce does not.
    type: int
    min: 0
  NCCL_P2P_NVL_CHUNKSIZE:
    help: >-
      Sets the bytes in each piece of a send between two GPUs joined by NVLink (default 524288).
      Larger pieces suit large messages. Change it only on the platform maker's advice or after a
      benchmark.
    type: int
    min: 0
    source: NCCL source, the P2P chunk size parameters
  NCCL_P2P_PCI_CHUNKSIZE:
    help: >-
      Sets the bytes in each piece of a send between two GPUs of one node that are joined only by
      PCIe (default 131072). Larger pieces cost less overhead per byte. It matters little on nodes
      with NVLink.
    type: int
    min: 0
    source: NCCL source, the P2P chunk size parameters
  NCCL_P2P_PXN_LEVEL:
    help: >-
      Decides whether a send may hop over NVLink to use another GPU's network card: 0 never, 1 when
      the right card is not near the sender, 2 (the default) always, so that messages merge. Turn it
      off for plugins that tie a card to a GPU.
    type: choice
    choices: [0, 1, 2]
  NCCL_PROTO:
    help: >-
      Limits the wire protocols NCCL chooses from: Simple suits large messages, LL and LL128 cut the
      delay of small ones. Set it only when a network plugin asks for it, since forcing LL128 on
      hardware that lacks it can corrupt data.
    type: text
  NCCL_SOCKET_IFNAME:
    help: >-
      Picks the IP interfaces on which NCCL processes find each other, as a comma list of name
      prefixes; a leading ^ excludes and = matches exactly. If no interface on a compute node
      matches, the job dies with "no socket interface found".
    type: text
  NCCL_SOCKET_NTHREADS:
    help: >-
      Sets how many CPU threads serve each TCP connection between GPUs. More can raise bandwidth and
      take cores from data loading. Multiplied by NCCL_NSOCKS_PERTHREAD it may not pass 64.
      InfiniBand and EFA do not use it.
    type: int
    min: 1
    max: 16
  NCCL_TUNER_PLUGIN:
    help: >-
      Names a library that picks the algorithm and protocol for each collective in place of NCCL's
      own estimates. It must be on the library path; if it is not found, NCCL falls back to its own
      choices and the job may just run slower.
    type: text
