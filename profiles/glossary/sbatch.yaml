kind: scheduler
source: sbatch(1) manual page, Slurm 22.05
rows:
  --account:
    help: >-
      Names the project that is charged for the job. Many sites require it, and allow each account
      on certain partitions only; a wrong pair is refused as an invalid account or account/partition
      combination.
    type: text
    short: -A
  --cpus-per-task:
    help: >-
      Reserves this many CPUs for each task; the default is one, which starves data loading and
      compilation. In Slurm 22.05, srun does not inherit it and must be given it again, or through
      SRUN_CPUS_PER_TASK.
    type: int
    min: 1
    short: -c
  --exclusive:
    help: >-
      Keeps other jobs off the nodes and gives this one all their CPUs and GPUs, so that step times
      are steady. It does not grant all the memory; --mem=0 does. Sites usually charge for the whole
      node.
    type: switch
  --gpus-per-node:
    help: >-
      Asks for this many GPUs on each node, with an optional type, as in h100:8. On most sites a job
      sees no GPU that it did not ask for. Some sites accept only --gres for this.
    type: text
  --job-name:
    help: >-
      Labels the job in squeue and in accounting records. It does not affect scheduling and need not
      be unique, but a telling name makes the job easier to find among others.
    type: text
    short: -J
  --nodes:
    help: >-
      Asks for this many nodes, or for a range written min-max. The job waits until they are all
      free at once, so larger jobs queue longer. The trainer's parallelism and batch must fit the
      number.
    type: text
    short: -N
  --ntasks-per-node:
    help: >-
      Sets how many copies of the command srun starts on each node. Launchers such as torchrun, and
      JAX trainers that drive all of a node's devices, want 1; extra copies fight over the same
      devices and ports.
    type: int
    min: 1
  --open-mode:
    help: >-
      Chooses what happens to a log file that already exists: append adds to it, and truncate
      empties it. A requeued job reuses its file, so truncating loses the record of why the first
      attempt ended.
    type: text
  --output:
    help: >-
      Names the file for the job's output, and for its errors unless --error is given; %j stands for
      the job id. Its folder must exist on the first node, or the job can fail and leave no log at
      all.
    type: text
    short: -o
  --partition:
    help: >-
      Chooses the queue, a group of nodes with its own hardware and limits; sinfo lists them. With
      several, separated by commas, the earliest start wins. The site's default partition often has
      no accelerators.
    type: text
    short: -p
  --qos:
    help: >-
      Chooses a quality of service, a class that the site defines with its own priority, size and
      time limits. Some start sooner but can be preempted. Slurm refuses one that your account may
      not use.
    type: text
    short: -q
  --time:
    help: >-
      Sets how long the job may run before Slurm kills it, as HH:MM:SS or D-HH:MM:SS; a bare number
      is minutes. A shorter limit often starts sooner. One above the partition's limit is refused or
      waits forever.
    type: duration
    short: -t
