title: MaxText
about: Google's JAX trainer for language models
runtime:
  maxtext: 0.2.7
  jaxlib: 0.12.1
parameters:
  steps:
    default: 30
    type: int
    min: 1
    help: How many optimizer steps to run. The first few include compilation.
  seed:
    default: 0
    type: int
    min: 0
    help: Seeds the initial weights and the order of the data.
  batch:
    default: 4
    type: number
    min: 0.001
    help: Sequences per device in each step. More is faster until the device runs out of memory.
  sequence:
    default: 4096
    type: int
    min: 1
    help: Tokens in each training sequence.
values:
  total_steps: {expr: arg('steps')}
  global_batch: {expr: floor(devices * arg('per_device_batch_size'))}
  tokens_per_step: {expr: global_batch * arg('max_target_length')}
program:
  run: [python3, -m, maxtext.trainers.pre_train.train, src/maxtext/configs/base.yml]
  help: >-
    MaxText's pre-training loop, one process per node. base.yml holds every default, and the
    arguments override it. MaxText finds that file in its own package when it was installed by pip.
args:
  run_name: {ref: job_id}
  base_output_directory:
    join: [{ref: job_dir}, /output]
  model_name: {expr: model}
  hardware: {expr: jax_backend}
  steps: {expr: steps}
  per_device_batch_size: {expr: batch}
  max_target_length: {expr: sequence}
  init_weights_seed: {expr: seed}
  data_shuffle_seed: {expr: seed}
  dataset_type:
    value: synthetic
    why: Nothing has to be downloaded, and speed is the same. The loss means little.
  enable_checkpointing: false
  enable_goodput_recording:
    value: false
    why: It needs Google Cloud credentials, which a Slurm node seldom has.
  monitor_goodput: false
cases:
  - when: jax_backend == 'gpu'
    env:
      JAX_COORDINATOR_IP: {ref: coordinator}
      JAX_COORDINATOR_PORT: {ref: port}
      NNODES: {expr: nodes}
      NODE_RANK: {ref: rank}
      CUDA_VISIBLE_DEVICES:
        expr: indexes(devices_per_node)
        why: Under Slurm, JAX would give this one process only GPU 0. MaxText passes this list on instead.
  - when: jax_backend == 'cpu'
    env:
      JAX_PLATFORMS: cpu
      JAX_COORDINATOR_ADDRESS:
        ref: coordinator
        why: On CPUs MaxText wants a bare host and adds port 1234, so two such jobs cannot share a first node.
      JAX_PROCESS_COUNT: {expr: nodes}
      PROCESSES_IN_JOB: {expr: nodes}
      JOB_INDEX: 0
      JOB_COMPLETION_INDEX: {ref: rank}
