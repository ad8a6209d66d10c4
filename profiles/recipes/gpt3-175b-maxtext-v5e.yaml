# Values from MaxText's configs/tpu/v5e/gpt3_175b.sh.
title: GPT-3 175B on MaxText
name: mlperf
model: gpt3-175b
framework: maxtext
hardware: [tpu-v5e]
nodes: [64, 128, 256, 512]
priority: 2
verified: validated with MaxText 0.2.7's configuration and mesh rules; never run on TPUs
include: [maxtext/tpu-data-parallel, maxtext/mlperf]
other_nodes: nodes % 64 == 0
parameters:
  steps: {default: 15}
values:
  usual_batch: 0.5
  usual_tensor_parallel: 16
  usual_fsdp: {expr: slice_groups}
env:
  LIBTPU_INIT_ARGS:
    flags:
      --xla_tpu_spmd_rng_bit_generator_unsafe: true
