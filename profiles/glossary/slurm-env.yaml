kind: env
source: sbatch(1) and srun(1) manual pages, Slurm 22.05
rows:
  SLURM_ARRAY_JOB_ID:
    help: >-
      Holds the number that all the jobs of an array share, while each has its own SLURM_JOB_ID. Use
      it to group their results. Slurm sets it only with --array.
    type: text
  SLURM_ARRAY_TASK_ID:
    help: >-
      Holds this job's index within a job array, by which a sweep picks its settings. Slurm sets it
      only with --array. Put it in output paths, or the copies overwrite each other.
    type: text
  SLURM_CONF:
    help: >-
      Names the configuration file that Slurm's commands read, and so the cluster that they talk to.
      Sites set it where needed; with a wrong path, sbatch and srun fail at once.
    type: text
  SLURM_CPU_BIND:
    help: >-
      Tells srun how to pin tasks to CPUs, such as cores or none. Use none when one task starts all
      of a node's workers. A mask inherited from another job can make srun fail.
    type: text
  SLURM_CPUS_ON_NODE:
    help: >-
      Holds the number of CPUs that the job has on this node. Divide it among the node's workers
      when sizing thread pools and data loaders. Setting it grants no more CPUs.
    type: text
  SLURM_CPUS_PER_TASK:
    help: >-
      Holds the CPUs that each task asked for, and is a common source of OMP_NUM_THREADS. Slurm sets
      it only when --cpus-per-task is given, so a script that reads it needs a fallback.
    type: text
  SLURM_EXPORT_ENV:
    help: >-
      Tells srun which variables to pass to its tasks, as --export does. Set it to ALL in a job
      submitted with --export=NONE, or the tasks lose what the script has exported.
    type: text
  SLURM_GPUS_ON_NODE:
    help: >-
      Holds the number of GPUs that the job has on this node, which suits a launcher's worker count.
      Slurm sets it only when GPUs were allocated. Setting it grants no more of them.
    type: text
  SLURM_GPUS_PER_NODE:
    help: >-
      Holds the value of --gpus-per-node, and is unset when GPUs were asked for in another way. It
      can include a type, as in h100:8, so SLURM_GPUS_ON_NODE is safer as a number.
    type: text
  SLURM_JOB_ACCOUNT:
    help: >-
      Holds the account that is charged for the job, which a script can pass on to jobs that it
      submits. Slurm sets it; to choose one, use --account.
    type: text
  SLURM_JOB_GPUS:
    help: >-
      Lists the GPUs that the job has on this node, by their numbers in the whole machine. They can
      differ from the numbers that a process sees, so do not copy it into CUDA_VISIBLE_DEVICES.
    type: text
  SLURM_JOB_ID:
    help: >-
      Holds the job's number, which stays the same after a requeue. Slurm sets it, and JAX derives
      its default coordinator port from it. Do not set it yourself: srun uses it to find the
      allocation.
    type: text
  SLURM_JOB_NAME:
    help: >-
      Holds the job's name, which scripts often use for output folders. Slurm sets it from
      --job-name. Names are not unique, so two jobs that rely on it can overwrite each other's
      files.
    type: text
  SLURM_JOB_NODELIST:
    help: >-
      Holds the job's nodes in short form, such as gpu[01-04]; "scontrol show hostnames" expands it.
      Slurm sets it, and launch scripts take the first name as the coordinator. Do not set it
      yourself.
    type: text
  SLURM_JOB_NUM_NODES:
    help: >-
      Holds the number of nodes in the job, and is the usual source of a launcher's node count.
      Slurm sets it; change --nodes instead, since srun reads it too.
    type: text
  SLURM_JOB_PARTITION:
    help: >-
      Holds the partition in which the job runs. A script that is sent to several can read it to
      pick settings for the hardware. Slurm sets it; to choose one, use --partition.
    type: text
  SLURM_JOBID:
    help: >-
      Holds the job's number, under the older name of SLURM_JOB_ID. Scripts use it to name folders
      and the rendezvous. Do not set it yourself: srun uses it to find the allocation.
    type: text
  SLURM_KILL_BAD_EXIT:
    help: >-
      With 1, srun ends all the tasks as soon as one fails. Otherwise the surviving ranks can wait
      in a collective, holding their nodes, until a timeout or the job's time limit.
    type: text
  SLURM_LABELIO:
    help: >-
      Makes srun put the task's number in front of every line of output, as --label does. That shows
      which node said what, but can confuse tools that parse the log.
    type: text
  SLURM_LOCALID:
    help: >-
      Holds a task's rank within its node, counting from 0. Slurm sets it, and JAX by default uses
      only the GPU of that number, so a single task per node sees one GPU unless it is told its
      devices.
    type: text
  SLURM_MEM_PER_NODE:
    help: >-
      Holds the megabytes of host memory that --mem asked for. srun reads it, so a job submitted
      from inside another can inherit it and clash with its own memory options.
    type: text
  SLURM_MPI_TYPE:
    help: >-
      Tells srun how to start MPI programs, such as pmix, pmi2 or none; "srun --mpi=list" shows the
      choices. With the wrong one, MPI fails or every task thinks that it is rank 0.
    type: text
  SLURM_NETWORK:
    help: >-
      Gives srun the network options that --network would. Their meaning depends on the site, and
      mostly concerns Cray systems, so take the value from its guide.
    type: text
  SLURM_NNODES:
    help: >-
      Holds the number of nodes in the job, under the older name of SLURM_JOB_NUM_NODES. Inside an
      srun step it counts that step's nodes only. Change --nodes instead of setting it.
    type: text
  SLURM_NODEID:
    help: >-
      Holds a node's index in the job, counting from 0, and is the usual source of a node rank.
      Slurm sets it for each task. Read it inside srun: expanded in the batch script, it gives every
      node 0.
    type: text
  SLURM_NODELIST:
    help: >-
      Holds the job's nodes in short form, under the older name of SLURM_JOB_NODELIST. It is not a
      host name until "scontrol show hostnames" expands it. Do not set it yourself.
    type: text
  SLURM_NPROCS:
    help: >-
      Holds the number of tasks, under the older name of SLURM_NTASKS. With one launcher per node it
      counts nodes and not GPUs. Change the task options of sbatch instead of setting it.
    type: text
  SLURM_NTASKS:
    help: >-
      Holds the number of tasks in the job or step. Slurm sets it, and JAX takes it as the process
      count when it detects the cluster by itself. Change the task options of sbatch instead of
      setting it.
    type: text
  SLURM_NTASKS_PER_NODE:
    help: >-
      Holds the tasks that were asked for on each node. Slurm sets it only when --ntasks-per-node is
      given, and srun reads it, so a value of your own changes how many copies start.
    type: text
  SLURM_PROCID:
    help: >-
      Holds a task's rank among all the tasks of a step, counting from 0. Slurm sets it for each
      task, and JAX can take it as the process id. Read it inside srun, since the batch script sees
      only 0.
    type: text
  SLURM_RESTART_COUNT:
    help: >-
      Holds how many times the job has been requeued, and is unset on the first run. A script can
      read it to resume from a checkpoint or to give up after repeated failures.
    type: text
  SLURM_STEP_GPUS:
    help: >-
      Lists the GPUs that Slurm gave the current step on this node, by their numbers in the whole
      machine. MaxText uses it when CUDA_VISIBLE_DEVICES is unset. Change the GPU request instead of
      setting it.
    type: text
  SLURM_STEP_NODELIST:
    help: >-
      Holds the nodes of the current srun step in short form. Slurm sets it, and JAX takes the first
      as the coordinator when it detects the cluster by itself. Do not set it yourself.
    type: text
  SLURM_SUBMIT_DIR:
    help: >-
      Holds the folder from which sbatch was run. Scripts use it to find their files, since Slurm
      runs a copy of the script from somewhere else. It does not follow --chdir.
    type: text
  SLURM_TASKS_PER_NODE:
    help: >-
      Holds the task count of every node in short form, such as 8(x4). It is not a plain number, so
      scripts that do sums with it break on several nodes. Slurm sets it.
    type: text
  SLURM_UNBUFFEREDIO:
    help: >-
      Makes srun pass on output at once through a pseudo-terminal, as --unbuffered does. Programs
      may then draw colours and progress bars into the log; PYTHONUNBUFFERED is gentler.
    type: text
  SRUN_CPUS_PER_TASK:
    help: >-
      Tells srun how many CPUs each task gets. Slurm 22.05 does not pass sbatch's --cpus-per-task on
      to srun, so without this or srun's own option a task can be confined to one CPU.
    type: int
    min: 1
