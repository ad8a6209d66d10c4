kind: argument
framework: megatron
source: PyTorch, torch/distributed/run.py
rows:
  --local_addr:
    help: >-
      Gives the address by which other nodes should reach this one, in place of its full host name.
      Set it when that name does not resolve elsewhere or leads to the wrong network. It differs for
      each node.
    type: text
  --log_dir:
    help: >-
      Names the folder under which torchrun keeps each worker's output files when --redirects or
      --tee is on. By default it is a temporary folder on each node, which is hard to find after the
      job.
    type: text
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
  --max_restarts:
    help: >-
      Sets how many times torchrun starts all the workers again after one fails (default 0). They
      begin from the top of the script, so it helps only when the trainer saves and loads
      checkpoints.
    type: int
    min: 0
  --monitor_interval:
    help: >-
      Sets the seconds between torchrun's checks on its workers. A longer interval delays noticing
      that one has died and stopping the rest. It seldom needs changing.
    type: number
    min: 0
  --nnodes:
    help: >-
      Tells torchrun how many nodes take part, as a number or as min:max for an elastic job. No
      worker starts until enough nodes have joined, so a number above the allocation ends in a
      timeout.
    type: text
  --no_python:
    help: >-
      Runs the program directly instead of through the Python interpreter. Use it when the program
      is a shell wrapper or a binary; the file must then be executable.
    type: switch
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
  --rdzv_backend:
    help: >-
      Chooses how the nodes meet. static, the default, uses the master address and node ranks that
      you give. c10d meets at --rdzv_endpoint and hands out ranks itself, so every node can run the
      same command.
    type: text
  --rdzv_conf:
    help: >-
      Passes extra settings for the meeting of nodes, as key=value pairs separated by commas. It is
      mostly used to lengthen timeouts, as with join_timeout, when some nodes are slow to start.
    type: text
  --rdzv_endpoint:
    help: >-
      Gives the host:port where the nodes meet, usually on the first node, and takes the place of
      the master address and port. Every node needs the same value and must be able to reach it.
    type: text
  --rdzv_id:
    help: >-
      Labels the group of nodes that belong together, so that two jobs using one meeting point do
      not mix. Every node needs the same label; the scheduler's job id is a good choice.
    type: text
  --redirects:
    help: >-
      Sends workers' output to files instead of the job's log: 1 for standard output, 2 for errors,
      3 for both, or per worker as 0:1,1:2. Progress lines that are redirected no longer reach the
      job's log.
    type: text
  --role:
    help: >-
      Names this group of workers, which shows in error reports and in the prefix that --tee adds to
      each line. The default is the word default. It does not change how training runs.
    type: text
  --standalone:
    help: >-
      Runs on one node with a meeting point of its own, ignoring any rendezvous options. It is handy
      for a quick test. On several nodes they would never find each other.
    type: switch
  --start_method:
    help: >-
      Chooses how Python creates workers that are given as a function. spawn, the default, is safe
      with GPUs, while a forked process cannot use CUDA once its parent has. It seldom matters for a
      script.
    type: choice
    choices: [spawn, fork, forkserver]
  --tee:
    help: >-
      Copies workers' output to files and still prints it, with the local rank in front of each
      line: 1 for standard output, 2 for errors, 3 for both. It helps to tell which worker said
      what.
    type: text
