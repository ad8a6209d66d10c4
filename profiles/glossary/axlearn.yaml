kind: argument
framework: axlearn
source: AXLearn, common/launch.py and common/launch_trainer.py
rows:
  --config:
    help: >-
      Picks a named config from the module, such as fuji-7B-v2-flash. It fixes the model, the batch,
      the step count and the checkpoint interval, and no flag overrides those, so a change needs
      a module of its own, such as the one that traindeck sends.
    type: text
  --data_dir:
    help: >-
      Points at the TensorFlow Datasets folder or bucket that holds the training data. The word FAKE
      gives synthetic data instead, which is good for measuring speed but not loss. When it is
      unset, DATA_DIR is used.
    type: text
  --distributed_coordinator:
    help: >-
      Gives the host:port on node 0 where all processes meet. Every node needs the same value and
      the port must be free, or start-up times out. Leave it out on TPUs, which find each other by
      themselves.
    type: text
  --initialization_timeout:
    help: >-
      Sets the seconds that processes wait for each other at start-up, in place of JAX's default.
      Raise it when many nodes or slow imports make some start late. It will not cure a wrong
      address or process count.
    type: int
    min: 1
  --jax_backend:
    help: >-
      Names the kind of device to train on, such as gpu (for AMD too), tpu, neuron or cpu. It is
      required, and AXLearn stops with "Expected backend" if JAX finds anything else, as when a
      driver or plugin is missing.
    type: text
  --mesh_selector:
    help: >-
      Describes the hardware, as in gpu-a3-highgpu-8g-256, so that the config can pick a matching
      rule for sharding and recomputation. A value that matches no rule is not an error: the default
      mesh is used, and FP8 may stay off.
    type: text
  --module:
    help: >-
      Names the Python module that holds the trainer configs, either in full or relative to
      axlearn.experiments. If your own module fails to import, AXLearn tries the second form, and
      the error you see hides the real one.
    type: text
  --num_processes:
    help: >-
      Says how many processes take part, which for AXLearn is one per node and not one per device.
      Start-up waits for all of them. Give it together with --process_id, and leave both out on
      TPUs.
    type: int
    min: 1
  --process_id:
    help: >-
      Says which process this is, counting from 0; process 0 hosts the coordinator. It must be
      worked out on each node, because the job cannot start if two share a number. Leave it out on
      TPUs.
    type: int
    min: 0
  --trace_at_steps:
    help: >-
      Lists the steps, separated by commas, at which to start a profile of the next few steps.
      Choose ones after compilation, and leave them out of timings, since recording slows them.
    type: text
  --trainer_crash_on_hang_timeout_seconds:
    help: >-
      Sets the seconds without progress after which AXLearn kills itself, so that a hung job frees
      its nodes (default 7200). Keep it above the longest compilation or checkpoint save.
    type: int
  --trainer_dir:
    help: >-
      Sets the folder for checkpoints and summaries, which must exist and be shared by all nodes. If
      it already holds a checkpoint, the run resumes from it without asking; a new folder starts
      from scratch.
    type: text
  --trainer_log_every_n_steps:
    help: >-
      Sets the steps between loss lines (default 100). The average step time is still printed only
      every 100 steps. AXLearn from before October 2025 does not know this flag and refuses to
      start.
    type: int
    min: 1
    since: {axlearn: "2025.10"}
  --trainer_prng_seed:
    help: >-
      Seeds the initial weights and random choices inside the model, such as dropout. It does not
      seed the order of the data, so two runs with the same value can still have different losses.
    type: int
  --trainer_watchdog_timeout_seconds:
    help: >-
      Sets the seconds without a finished step after which AXLearn prints every thread's stack, to
      show where it is stuck (default 3600). The job keeps running. A long compilation can set it
      off too.
    type: int
