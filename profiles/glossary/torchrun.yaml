kind: argument
framework: megatron
source: PyTorch, torch/distributed/run.py
rows:
  --master_addr:
    help: >-
      Names node 0, where the workers meet, by a host name or address that all nodes can reach. The
      default is the local machine, which works for one node only.
    type: text
  --master_port:
    help: >-
      Sets the TCP port on node 0 where the workers meet (default 29500). It must be the same on all
      nodes. Two jobs that share a first node and a port fail with "address already in use".
    type: int
    min: 0
    max: 65535
  --nnodes:
    help: >-
      Tells torchrun how many nodes take part, as a number or as min:max for an elastic job. No
      worker starts until enough nodes have joined, so a number above the allocation ends in a
      timeout.
    type: text
  --node_rank:
    help: >-
      Tells torchrun which node this is, counting from 0. It must be worked out on each node. The
      default is 0, so leaving it out makes every node think it is the first, and the job never
      starts.
    type: int
    min: 0
  --nproc_per_node:
    help: >-
      Sets how many workers torchrun starts on this node: a number, or gpu for one per GPU. Megatron
      wants one per GPU. Fewer leave GPUs idle, and more fail or fight over a device.
    type: text
