kind: env
source: sbatch(1) and srun(1) manual pages, Slurm 22.05
rows:
  SLURM_JOB_ID:
    help: >-
      Holds the job's number, which stays the same after a requeue. Slurm sets it, and JAX derives
      its default coordinator port from it. Do not set it yourself: srun uses it to find the
      allocation.
    type: text
  SLURM_JOB_NODELIST:
    help: >-
      Holds the job's nodes in short form, such as gpu[01-04]; "scontrol show hostnames" expands it.
      Slurm sets it, and launch scripts take the first name as the coordinator. Do not set it
      yourself.
    type: text
  SLURM_LOCALID:
    help: >-
      Holds a task's rank within its node, counting from 0. Slurm sets it, and JAX by default uses
      only the GPU of that number, so a single task per node sees one GPU unless it is told its
      devices.
    type: text
  SLURM_NODEID:
    help: >-
      Holds a node's index in the job, counting from 0, and is the usual source of a node rank.
      Slurm sets it for each task. Read it inside srun: expanded in the batch script, it gives every
      node 0.
    type: text
  SLURM_NTASKS:
    help: >-
      Holds the number of tasks in the job or step. Slurm sets it, and JAX takes it as the process
      count when it detects the cluster by itself. Change the task options of sbatch instead of
      setting it.
    type: text
  SLURM_PROCID:
    help: >-
      Holds a task's rank among all the tasks of a step, counting from 0. Slurm sets it for each
      task, and JAX can take it as the process id. Read it inside srun, since the batch script sees
      only 0.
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
  SRUN_CPUS_PER_TASK:
    help: >-
      Tells srun how many CPUs each task gets. Slurm 22.05 does not pass sbatch's --cpus-per-task on
      to srun, so without this or srun's own option a task can be confined to one CPU.
    type: int
    min: 1
