kind: env
vendors: [tpu]
source: JAX source, jax/_src/clusters/cloud_tpu_cluster.py and cloud_tpu_init.py
rows:
  MEGASCALE_COORDINATOR_ADDRESS:
    help: >-
      Names the host where the slices of a multislice TPU job meet, usually the first of slice 0.
      Every host needs the same value. Without it, JAX assumes that there is a single slice.
    type: text
  MEGASCALE_NUM_SLICES:
    help: >-
      Tells the TPU runtime how many slices the job spans. Start-up waits for that many, so too high
      a number hangs. The trainer's parallelism between slices must multiply to the same number.
    type: int
  MEGASCALE_PORT:
    help: >-
      Appears to set the TCP port on which the slices of a multislice TPU job talk to each other. It
      should be free and reachable on every host, or start-up hangs.
    type: int
    unconfirmed: true
    source: names in libtpu
  MEGASCALE_SLICE_ID:
    help: >-
      Tells the TPU runtime which slice this host belongs to, counting from 0. All hosts of a slice
      need the same number and no two slices may share one, or the job never starts.
    type: int
  TPU_CHIPS_PER_PROCESS_BOUNDS:
    help: >-
      Appears to give the block of TPU chips that each process drives, as x,y,z, such as 2,2,1. Set
      it only when splitting a host or slice; a shape that the hardware lacks stops start-up.
    type: text
    unconfirmed: true
    source: names in libtpu
  TPU_LIBRARY_PATH:
    help: >-
      Names the libtpu file that JAX loads in place of the installed package's. Use it to try
      another build; one that does not match jaxlib can fail at start-up or reject compiler flags.
    type: text
  TPU_LOG_DIR:
    help: >-
      Appears to name the folder for the TPU library's log files, in place of /tmp/tpu_logs. Change
      it when that folder belongs to another user or is lost with the container.
    type: text
    unconfirmed: true
    source: names in libtpu
  TPU_MIN_LOG_LEVEL:
    help: >-
      Sets the lowest severity that the TPU library logs at all: 0 for everything, up to 3 for fatal
      errors only. A high level also hides those messages from TPU_STDERR_LOG_LEVEL.
    type: int
    source: AXLearn, launch settings and common/array_serialization.py; names in libtpu
  TPU_PREMAPPED_BUFFER_SIZE:
    help: >-
      Sets the bytes of host memory kept ready for transfers to and from the TPU (about 4 GiB by
      default). Raise it when checkpoints with larger shards load slowly; the host loses that
      memory.
    type: int
    source: AXLearn, launch settings and common/array_serialization.py; names in libtpu
  TPU_PROCESS_ADDRESSES:
    help: >-
      Lists the host:port of every process of a TPU slice, and takes precedence over
      TPU_WORKER_HOSTNAMES. It is needed with several processes per host, and must be the same in
      all of them.
    type: text
  TPU_PROCESS_BOUNDS:
    help: >-
      Appears to give the grid of processes in a TPU slice, as x,y,z. 1,1,1 runs one host alone,
      which is handy for a test. A grid larger than the job leaves start-up waiting.
    type: text
    unconfirmed: true
    source: names in libtpu
  TPU_SKIP_MDS_QUERY:
    help: >-
      When set, JAX and the TPU library do not ask Google Cloud's metadata server about the slice.
      That avoids long waits elsewhere, but on a TPU the layout must then come from other variables.
    type: text
    vendors: []
  TPU_STDERR_LOG_LEVEL:
    help: >-
      Sets the lowest severity that the TPU library copies to the job's log: 0 for everything, up to
      3 for fatal errors only. Use 0 when a job dies with no message; it prints a great deal.
    type: int
    source: AXLearn, launch settings and common/array_serialization.py; names in libtpu
  TPU_VISIBLE_CHIPS:
    help: >-
      Appears to limit a process to the listed TPU chips of its host, so that several processes can
      share one. The process bounds must be set to match, or the runtime fails to start.
    type: text
    unconfirmed: true
    source: names in libtpu
  TPU_WORKER_HOSTNAMES:
    help: >-
      Lists the hosts of a TPU slice in worker order, separated by commas; JAX takes the first as
      the coordinator. Kubernetes sets it on Google Cloud. A missing host leaves the others waiting.
    type: text
  TPU_WORKER_ID:
    help: >-
      Holds this host's place in its TPU slice, counting from 0, which JAX uses to work out the
      process id. Kubernetes sets it on Google Cloud. If two hosts share a number, the slice never
      starts.
    type: text
