kind: env
source: MaxText, utils/max_utils.py
rows:
  JAX_COORDINATOR_ADDRESS:
    help: >-
      Says where process 0 waits for the others. JAX itself reads it as host:port, while MaxText on
      CPUs and MaxText's GPU launch script want a bare host name. With the wrong form the processes
      never meet.
    type: text
  JAX_COORDINATOR_IP:
    help: >-
      Tells MaxText, with hardware=gpu, the host name or address of node 0, where all processes
      meet. If it is unset, each node trains alone although the log still says that the distributed
      system started.
    type: text
  JAX_COORDINATOR_PORT:
    help: >-
      Tells MaxText, with hardware=gpu, the TCP port on which node 0 waits for the other processes.
      It must be the same on every node and free on node 0, or the others wait until start-up times
      out.
    type: int
    min: 1
    max: 65535
  JAX_PLATFORMS:
    help: >-
      Lists the backends that JAX starts, such as cpu, cuda or tpu; the first is the default. A
      listed backend that fails is then an error. When it is unset, JAX probes for hardware and may
      end up on the CPU with only a warning.
    type: text
    source: JAX source, jax/_src/config.py
  JAX_PROCESS_COUNT:
    help: >-
      Tells MaxText, with hardware=cpu, how many processes the whole run has. The coordinator waits
      for that many, so too high a number ends in a timeout, and leaving it out stops MaxText at
      start-up.
    type: int
    min: 1
  JOB_COMPLETION_INDEX:
    help: >-
      Tells MaxText, with hardware=cpu, this process's place in its group, counting from 0.
      Kubernetes sets it for indexed jobs; elsewhere give it the node's rank. No two processes of a
      group may share it.
    type: int
    min: 0
  JOB_INDEX:
    help: >-
      Tells MaxText, with hardware=cpu, which group of processes this one belongs to, counting from
      0. The groups are Kubernetes jobs. Elsewhere there is one group, but the variable must still
      be set.
    type: int
    min: 0
  JOBSET_NAME:
    help: >-
      Holds the name of the Kubernetes JobSet that a pod belongs to, and is set by Google's XPK
      launcher. MaxText takes it as the run's name when run_name is empty, so a reused name can
      resume old checkpoints.
    type: text
    source: MaxText 0.2.7, configs/types.py
  LIBTPU_INIT_ARGS:
    help: >-
      Holds options for the TPU compiler and runtime, separated by spaces and read once when the TPU
      library loads. TPU flags belong here and not in XLA_FLAGS. AXLearn overwrites it when TPU_TYPE
      names a TPU.
    type: flags
    vendors: [tpu]
    source: MaxText, configs/tpu; AXLearn, common/launch.py
  NNODES:
    help: >-
      Tells MaxText on GPUs, and many launch scripts, how many nodes take part. Start-up waits for
      exactly that many, so a number above the real count ends in a timeout.
    type: int
    min: 1
  NODE_RANK:
    help: >-
      Tells MaxText on GPUs, and many launch scripts, which node this is, counting from 0. Node 0 is
      the coordinator. It must be worked out on each node: if two share a number, the job never
      starts.
    type: int
    min: 0
  PROCESSES_IN_JOB:
    help: >-
      Tells MaxText, with hardware=cpu, how many processes are in each group of a run. A process
      takes the rank JOB_INDEX x PROCESSES_IN_JOB + JOB_COMPLETION_INDEX, so with one group this is
      the process count.
    type: int
    min: 1
  TF_CPP_MAX_LOG_LEVEL:
    help: >-
      Does nothing: some MaxText launch scripts export it, but jaxlib reads no variable of this
      name. For more or less logging, use TF_CPP_MAX_VLOG_LEVEL or TF_CPP_MIN_LOG_LEVEL.
    type: text
    source: jaxlib, logging; MaxText, gpu_multi_process_run.sh
  TF_CPP_MAX_VLOG_LEVEL:
    help: >-
      Turns on verbose messages up to this level in all the C++ parts of JAX and TensorFlow. Even
      low levels print a great deal and slow the job, so prefer TF_CPP_VMODULE, which picks single
      source files.
    type: int
    source: jaxlib, logging; MaxText, gpu_multi_process_run.sh
  TF_CPP_MIN_LOG_LEVEL:
    help: >-
      Hides messages from the C++ parts of JAX and TensorFlow: 0 shows all, 1 drops information, 2
      also warnings and 3 also errors. Set it to 0 when looking into a compiler or start-up problem.
    type: int
    source: jaxlib, logging; MaxText, gpu_multi_process_run.sh
  TF_CPP_VMODULE:
    help: >-
      Turns on verbose messages for chosen C++ source files of XLA, as a comma list of name=level.
      Use it to watch one compiler pass. They count as information, so TF_CPP_MIN_LOG_LEVEL above 0
      can hide them.
    type: text
    source: jaxlib, logging; MaxText, gpu_multi_process_run.sh
  TF_XLA_FLAGS:
    help: >-
      Holds flags for TensorFlow's bridge to XLA, which JAX does not use. XLA's message about an
      unknown flag may suggest it, but moving a flag here is seldom the fix: the flag is usually
      misspelt or removed.
    type: text
    source: XLA's error message for an unknown flag
  XLA_CLIENT_MEM_FRACTION:
    help: >-
      Sets the share of each GPU's memory that JAX reserves at start. It is the newer name of
      XLA_PYTHON_CLIENT_MEM_FRACTION, and JAX stops with an error if both are set, so unset that one
      first.
    type: number
    min: 0
    vendors: [nvidia, amd]
    source: JAX source, jaxlib/xla_client.py
  XLA_FLAGS:
    help: >-
      Holds options for XLA, the compiler behind JAX, separated by spaces. Write each as
      --name=value; if one repeats, the last wins. A single flag that the installed jaxlib does not
      know ends the process at start-up.
    type: flags
    source: jaxlib's XLA flag parser
  XLA_PYTHON_CLIENT_MEM_FRACTION:
    help: >-
      Sets the share of each GPU's memory that JAX reserves at start (default 0.75). Raise it when
      the model runs out of memory, but NCCL and other libraries live in the remainder, so a share
      near 1 makes them fail instead.
    type: number
    min: 0
    vendors: [nvidia, amd]
    source: JAX source, jaxlib/xla_client.py
