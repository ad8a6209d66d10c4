kind: env
vendors: [nvidia]
source: google/nccl-plugin-gpudirecttcpx, source code
rows:
  NCCL_DYNAMIC_CHUNK_SIZE:
    help: >-
      Sets the most bytes that Google's TCPX plugin hands to one socket before it picks a socket
      again. Smaller pieces balance the sockets better and cost more CPU. NCCL does not read it
      without the plugin.
    type: int
    min: 0
  NCCL_FASTRAK_CTRL_DEV:
    help: >-
      Names the interface on which the FasTrak plugin sets up its connections; unset, it takes eth0.
      Use the host's ordinary interface, and check the name on a compute node, since some images
      call it enp0s12.
    type: text
    source: google/nccl-plugin-gpudirect-tcpxo, source code
  NCCL_FASTRAK_ENABLE_CONTROL_CHANNEL:
    help: >-
      Appears to give each FasTrak connection a separate channel for control messages. Google's
      set-up scripts export it as 0, but the published plugin source does not read it, so it may
      matter only to older builds.
    type: int
    min: 0
    unconfirmed: true
    source: google/nccl-plugin-gpudirect-tcpxo, environment scripts
  NCCL_FASTRAK_ENABLE_HOTPATH_LOGGING:
    help: >-
      With 1, and NCCL_DEBUG at INFO, the FasTrak plugin logs from the code that handles every
      transfer and not only at set-up. That slows the job and floods the log, so use it only to
      chase a network fault.
    type: int
    source: google/nccl-plugin-gpudirect-tcpxo, source code
  NCCL_FASTRAK_IFNAME:
    help: >-
      Lists the interfaces that carry GPU data for the FasTrak plugin, separated by commas. A3 Mega
      has eight, and the plugin expects each GPU to find one near it. The names depend on the system
      image, so compare with "ip link".
    type: text
    source: google/nccl-plugin-gpudirect-tcpxo, source code
  NCCL_FASTRAK_LLCM_DEVICE_DIRECTORY:
    help: >-
      Names the folder where the FasTrak plugin looks for the PCIe devices that
      NCCL_FASTRAK_USE_LLCM needs. Set it where sysfs is read-only, as in many containers, and leave
      off any trailing slash.
    type: text
    source: google/nccl-plugin-gpudirect-tcpxo, source code
  NCCL_FASTRAK_NUM_FLOWS:
    help: >-
      Sets how many network flows the FasTrak plugin opens for each NCCL connection (default 2).
      More flows spread a transfer more widely and use more of the card's resources. Keep it the
      same on every node.
    type: int
    min: 1
    max: 8
    source: google/nccl-plugin-gpudirect-tcpxo, source code
  NCCL_FASTRAK_PLUGIN_ACCEPT_TIMEOUT_MS:
    help: >-
      Sets the milliseconds the FasTrak plugin waits for a peer to connect (default 15 minutes); 0
      waits forever. Raise it if some nodes reach their first collective much later than others, as
      after a long compilation.
    type: int
    min: 0
    max: 86400000
    source: google/nccl-plugin-gpudirect-tcpxo, source code
  NCCL_FASTRAK_USE_LLCM:
    help: >-
      With 1, the FasTrak plugin sends its commands to the network card through LLCM, a channel in
      PCIe device memory. The job must be able to open those devices; in a container, see
      NCCL_FASTRAK_LLCM_DEVICE_DIRECTORY.
    type: int
    source: google/nccl-plugin-gpudirect-tcpxo, source code
  NCCL_FASTRAK_USE_SNAP:
    help: >-
      Appears to make the FasTrak plugin use Snap, Google's host networking stack. Google's set-up
      scripts export it as 1, but the published plugin source does not read it, so it may matter
      only to older builds.
    type: int
    min: 0
    unconfirmed: true
    source: google/nccl-plugin-gpudirect-tcpxo, environment scripts
  NCCL_GPUDIRECTTCPX_CTRL_DEV:
    help: >-
      Names the interface on which the TCPX plugin sends its small control messages. Use the host's
      ordinary interface, so that they stay off the cards that deliver straight into GPU memory.
    type: text
  NCCL_GPUDIRECTTCPX_FORCE_ACK:
    help: >-
      With 1, the TCPX plugin has the kernel acknowledge at once when a socket has nothing left to
      receive, instead of delaying the TCP acknowledgement. Senders hear back sooner, at the price
      of more packets. The default is 0.
    type: int
  NCCL_GPUDIRECTTCPX_PROGRAM_FLOW_STEERING_WAIT_MICROS:
    help: >-
      Sets the microseconds the TCPX plugin pauses after accepting a connection, so that the card's
      rule for steering it into GPU memory can take hold. A long pause slows start-up; a short one
      risks data arriving before the rule.
    type: int
  NCCL_GPUDIRECTTCPX_RX_BINDINGS:
    help: >-
      Pins the TCPX plugin's receiving threads to CPU cores, as interface:core-ranges entries
      separated by semicolons. Cores that are far from the card, or shared with the sending threads,
      can lower bandwidth.
    type: text
  NCCL_GPUDIRECTTCPX_SOCKET_IFNAME:
    help: >-
      Lists the interfaces that carry GPU data for the TCPX plugin, separated by commas. An A3 node
      has four. Their names depend on the system image, so compare with "ip link" on a compute node;
      a missing one costs bandwidth or stops start-up.
    type: text
  NCCL_GPUDIRECTTCPX_TX_BINDINGS:
    help: >-
      Pins the TCPX plugin's sending threads to CPU cores, as interface:core-ranges entries
      separated by semicolons. Choose cores on the same CPU socket as each card. The numbers fit one
      machine type only.
    type: text
  NCCL_GPUDIRECTTCPX_TX_COMPLETION_NANOSLEEP:
    help: >-
      Sets the nanoseconds an idle TCPX thread sleeps before it looks again for finished sends. With
      0 it never sleeps and keeps a core busy; a long sleep adds delay to every transfer.
    type: int
    min: 0
  NCCL_GPUDIRECTTCPX_UNIX_CLIENT_PREFIX:
    help: >-
      Names the folder with the Unix sockets through which the TCPX plugin reaches its receive
      daemon. The daemon must use the same folder, and a container must mount it, or connections
      cannot be set up.
    type: text
  NCCL_SHIMNET_GUEST_CONFIG_CHECKER_CONFIG_FILE:
    help: >-
      Appears to name the file of expected NCCL settings that Google's plugin compares with the
      job's environment at start-up. Google pairs each file with one set of variables, so changing
      those may draw a warning or a refusal.
    type: text
    unconfirmed: true
    source: google/nccl-plugin-gpudirect-tcpxo, environment scripts
  NCCL_TUNER_CONFIG_PATH:
    help: >-
      Points Google's NCCL tuner plugin at its table of which algorithm and protocol suit each
      message size. The table comes with the network plugin and must exist at this path on every
      node. Google ships different tables for different NCCL_PROTO values.
    type: text
    source: google/nccl-plugin-gpudirect-tcpxo, environment scripts
