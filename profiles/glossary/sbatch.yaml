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
  --array:
    help: >-
      Submits many copies of the job, one for each index in a list or range such as 0-7; %2 after it
      lets two run at a time. Each copy has its own allocation and log, so it suits sweeps and not
      one run on many nodes.
    type: text
    short: -a
  --begin:
    help: >-
      Keeps the job from starting before a given time, such as 22:00 or now+2hours. It is only the
      earliest start: the job still has to wait for free nodes after that.
    type: text
    short: -b
  --chdir:
    help: >-
      Sets the folder in which the job's script starts, and against which relative paths such as the
      log's are resolved. It must exist on the compute nodes.
    type: text
    short: -D
  --clusters:
    help: >-
      Sends the job to another Slurm cluster of the site, or to whichever of several can start it
      first. Later commands need the same option, or they will not find the job.
    type: text
    short: -M
  --comment:
    help: >-
      Attaches a note to the job, which scontrol and squeue can show. Slurm itself does nothing with
      it, but some sites and tools read it to tag jobs or switch on features.
    type: text
  --constraint:
    help: >-
      Limits the job to nodes with features that the site has labelled, such as a GPU model; & means
      both and a vertical bar means either. A narrow choice waits longer, and an unknown feature is
      refused.
    type: text
    short: -C
  --contiguous:
    help: >-
      Demands nodes that are consecutive in Slurm's ordering, which on some sites keeps them close
      on the network. Such a run of free nodes is rarer, so the job may wait much longer.
    type: switch
  --cpus-per-gpu:
    help: >-
      Reserves this many CPUs for each GPU that the job gets, so that data loading keeps pace as the
      GPU count changes. It cannot be combined with --cpus-per-task.
    type: int
    min: 1
  --cpus-per-task:
    help: >-
      Reserves this many CPUs for each task; the default is one, which starves data loading and
      compilation. In Slurm 22.05, srun does not inherit it and must be given it again, or through
      SRUN_CPUS_PER_TASK.
    type: int
    min: 1
    short: -c
  --deadline:
    help: >-
      Removes the job from the queue once it can no longer finish by this date and time, judged by
      its time limit. Use it when a late result would be of no use.
    type: text
  --dependency:
    help: >-
      Holds the job until others reach a state: afterok:ID waits for success, afterany:ID for any
      end, and singleton for your jobs of the same name. If the condition can never be met, the job
      may wait forever.
    type: text
    short: -d
  --distribution:
    help: >-
      Chooses how tasks are dealt out: block fills one node before the next, and cyclic deals one to
      each in turn. It decides which ranks share a node, so it matters little with one task per
      node.
    type: text
    short: -m
  --error:
    help: >-
      Sends the job's error stream to a file of its own instead of the output file. Many trainers
      print their progress there, so the main log may then look empty.
    type: text
    short: -e
  --exclude:
    help: >-
      Keeps the job off the named nodes, written as a list or a range such as gpu[03,07]. Use it to
      resubmit after a hardware fault, and tell the site so that the node gets repaired.
    type: text
    short: -x
  --exclusive:
    help: >-
      Keeps other jobs off the nodes and gives this one all their CPUs and GPUs, so that step times
      are steady. It does not grant all the memory; --mem=0 does. Sites usually charge for the whole
      node.
    type: switch
  --export:
    help: >-
      Chooses which variables of the submitting shell reach the job: ALL (the default), NONE or a
      list. NONE makes a job more repeatable, but srun inherits the choice, so tasks can lose
      variables that the script sets.
    type: text
  --gpu-bind:
    help: >-
      Chooses which of a node's GPUs each task may see, such as closest or none. Hiding GPUs from a
      task can stop NCCL from using direct links between them. It is ignored when there is only one
      task.
    type: text
  --gpus:
    help: >-
      Asks for this many GPUs in the whole job, with an optional type, as in h100:16. Slurm may
      spread them unevenly over the nodes, so distributed training is safer with --gpus-per-node.
    type: text
    short: -G
  --gpus-per-node:
    help: >-
      Asks for this many GPUs on each node, with an optional type, as in h100:8. On most sites a job
      sees no GPU that it did not ask for. Some sites accept only --gres for this.
    type: text
  --gpus-per-task:
    help: >-
      Asks for this many GPUs for each task, with an optional type, and lets each task see only its
      own. It needs a task count. That isolation can keep NCCL from using direct links within a
      node.
    type: text
  --gres:
    help: >-
      Asks for special resources on each node, written name:count or name:type:count, as in gpu:8.
      Some sites accept GPU requests only in this form. A name that the site has not defined is
      refused.
    type: text
  --gres-flags:
    help: >-
      Changes how CPUs are tied to GPUs. enforce-binding allows only the CPUs nearest to the job's
      GPUs, which is faster and may wait longer; disable-binding allows any.
    type: text
  --hint:
    help: >-
      Tells Slurm how to place tasks on cores. nomultithread uses one hardware thread of each core,
      which can help compute-heavy work and halves the CPUs on offer. It clashes with some other
      placement options.
    type: text
  --hold:
    help: >-
      Queues the job but keeps it from starting until "scontrol release" is run on it. Use it to
      have a job ready while its data is still being prepared.
    type: switch
    short: -H
  --job-name:
    help: >-
      Labels the job in squeue and in accounting records. It does not affect scheduling and need not
      be unique, but a telling name makes the job easier to find among others.
    type: text
    short: -J
  --kill-on-invalid-dep:
    help: >-
      With yes, cancels the job when its dependency can never be met, as after the job before it
      failed. With no, it stays in the queue until someone removes it.
    type: text
  --licenses:
    help: >-
      Makes the job wait for counted resources that the site defines, written name:count. Some sites
      use them to stand for file systems, so that jobs do not start during an outage.
    type: text
    short: -L
  --mail-type:
    help: >-
      Chooses which events send an email, as a comma list such as END,FAIL or TIME_LIMIT_90. It
      works only where the site has set up mail. --mail-user gives the address.
    type: text
  --mail-user:
    help: >-
      Gives the address for emails about the job; by default they go to your account on the cluster.
      Nothing is sent unless --mail-type names some events.
    type: text
  --mem:
    help: >-
      Asks for this much host memory on each node, such as 500G; a bare number is megabytes and 0
      means all of it. A job that goes over is killed, often while saving a checkpoint. It is not
      GPU memory.
    type: text
  --mem-per-cpu:
    help: >-
      Asks for this much host memory for each CPU, such as 4G, so the total grows with the CPU
      count. It cannot be combined with --mem or --mem-per-gpu.
    type: text
  --mem-per-gpu:
    help: >-
      Asks for this much host memory for each GPU, such as 100G. It does not choose GPUs by their
      own memory, and cannot be combined with --mem or --mem-per-cpu.
    type: text
  --mincpus:
    help: >-
      Demands at least this many logical CPUs on each node. Use it to keep the job off small nodes
      in a mixed partition; a number that no node has is refused.
    type: int
    min: 1
  --nice:
    help: >-
      Lowers the job's priority by this amount, so that your more urgent jobs go first. Only
      administrators may give a negative number to raise it.
    type: int
  --no-kill:
    help: >-
      Keeps the allocation when one of its nodes fails, instead of ending the job. It helps only if
      the script can restart on the nodes that are left; otherwise they sit idle and are still
      charged.
    type: switch
    short: -k
  --no-requeue:
    help: >-
      Stops Slurm from running the job again after a node failure or preemption. Use it when a
      second start would overwrite results or repeat a run that has no checkpoints.
    type: switch
  --nodefile:
    help: >-
      Asks for the nodes named in a file, which is handy for a long list of nodes known to be
      healthy. The job waits until those particular nodes are free.
    type: text
    short: -F
  --nodelist:
    help: >-
      Asks for particular nodes, written as a list or a range such as gpu[01-04]. Use it to repeat a
      measurement or to test a suspect node. The job waits for them even when others are idle.
    type: text
    short: -w
  --nodes:
    help: >-
      Asks for this many nodes, or for a range written min-max. The job waits until they are all
      free at once, so larger jobs queue longer. The trainer's parallelism and batch must fit the
      number.
    type: text
    short: -N
  --ntasks:
    help: >-
      Sets the total number of tasks, or copies of the command, that srun starts. It takes
      precedence over --ntasks-per-node, so a number other than the node count breaks a launch that
      expects one per node.
    type: int
    min: 1
    short: -n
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
  --oversubscribe:
    help: >-
      Allows the job to share CPUs or nodes with other running jobs where the partition permits. It
      may start sooner, but step times become erratic. It cannot be combined with --exclusive.
    type: switch
    short: -s
  --partition:
    help: >-
      Chooses the queue, a group of nodes with its own hardware and limits; sinfo lists them. With
      several, separated by commas, the earliest start wins. The site's default partition often has
      no accelerators.
    type: text
    short: -p
  --prefer:
    help: >-
      Names node features that the job would like but can do without, in the form that --constraint
      uses. Slurm tries them first, so the hardware, and with it the speed, can differ between runs.
    type: text
  --propagate:
    help: >-
      Chooses which resource limits of the submitting shell, such as MEMLOCK or NOFILE, carry over
      to the job. A login node's low limit on locked memory can break RDMA; NONE keeps the compute
      node's limits.
    type: text
  --qos:
    help: >-
      Chooses a quality of service, a class that the site defines with its own priority, size and
      time limits. Some start sooner but can be preempted. Slurm refuses one that your account may
      not use.
    type: text
    short: -q
  --requeue:
    help: >-
      Allows Slurm to queue the job again after a node failure or preemption. The script starts from
      the top with the same job id, so the trainer must resume from a checkpoint or the work is
      repeated.
    type: switch
  --reservation:
    help: >-
      Runs the job on nodes that an administrator has set aside for a period; "scontrol show
      reservation" lists them. You must be one of its users, and the job should fit within its
      window.
    type: text
  --signal:
    help: >-
      Has Slurm send a signal some seconds before the time limit, as in TERM@300, so that the
      trainer can save. B: in front sends it to the batch script only. A program that does not catch
      it dies early.
    type: text
  --switches:
    help: >-
      Asks for nodes under at most this many leaf switches, with an optional longest wait, as in
      1@30:00. Closer nodes make collectives faster. It needs a site that has told Slurm its network
      layout.
    type: text
  --test-only:
    help: >-
      Checks the request and prints when the job would probably start, without queueing it. Use it
      to try an account and partition. No job is created, so there is nothing to follow afterwards.
    type: switch
  --threads-per-core:
    help: >-
      Uses at most this many hardware threads of each core, and only nodes that have that many. 1
      avoids threads competing within a core and lowers the number of CPUs that a node can offer.
    type: int
    min: 1
  --time:
    help: >-
      Sets how long the job may run before Slurm kills it, as HH:MM:SS or D-HH:MM:SS; a bare number
      is minutes. A shorter limit often starts sooner. One above the partition's limit is refused or
      waits forever.
    type: duration
    short: -t
  --time-min:
    help: >-
      Lets Slurm cut the time limit down to this much if the job can then start sooner in a gap. It
      suits runs that save often and can resume, since you do not know beforehand how long they get.
    type: duration
  --tmp:
    help: >-
      Demands nodes with at least this much temporary disk, such as 200G; a bare number is
      megabytes. It only selects nodes and does not reserve the space.
    type: text
  --wait-all-nodes:
    help: >-
      With 1, the script starts only when every node is ready; with 0, as soon as the allocation is
      made. Waiting avoids start-up timeouts on clusters that power nodes up on demand.
    type: choice
    choices: [0, 1]
  --wckey:
    help: >-
      Tags the job with a workload key, so that usage reports can group jobs across accounts. Slurm
      ignores it unless the site tracks such keys, and some of those sites require one.
    type: text
  --wrap:
    help: >-
      Has sbatch build a small script around the given command instead of reading a script file. It
      is handy for one-line jobs, and cannot be used when a script is given as well.
    type: text
