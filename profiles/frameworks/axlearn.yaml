title: AXLearn
about: Apple's JAX trainer
parameters:
  seed:
    default: 0
    type: int
    min: 0
    help: Seeds the initial weights and randomness in the model. AXLearn does not seed the order of the data.
program:
  run: [python3, -m, axlearn.common.launch_trainer_main]
  help: AXLearn's trainer, one process per node. The named config fixes the model, the batch and the step count.
directories: [output]
args:
  --module: text.gpt.c4_trainer
  --trainer_dir:
    join: [{ref: job_dir}, /output]
    why: Each job has its own, so a new run never picks up an old checkpoint.
  --data_dir:
    value: FAKE
    why: Synthetic text needs no download. The loss means little.
  --jax_backend: {expr: jax_backend}
  --distributed_coordinator:
    join: [{ref: coordinator}, ":", {ref: port}]
  --num_processes: {expr: nodes}
  --process_id: {ref: rank}
  --trainer_prng_seed: {expr: seed}
  --trainer_log_every_n_steps:
    value: 10
    why: The monitor gets one point for each line. Unset it for AXLearn from before October 2025.
