# Values from MaxText's configs/tpu/v6e/gpt3_175b.sh.
title: GPT-3 175B on MaxText
name: mlperf
model: gpt3-175b
framework: maxtext
hardware: [tpu-v6e]
nodes: [64, 128, 256, 512]
priority: 2
verified: validated with MaxText 0.2.7's configuration and mesh rules; never run on TPUs
include: [maxtext/tpu-data-parallel, maxtext/mlperf]
other_nodes: nodes % 64 == 0
parameters:
  steps: {default: 15}
values:
  usual_batch: 3
  usual_fsdp: {expr: slice_groups}
env:
  LIBTPU_INIT_ARGS:
    flags:
      --xla_tpu_scoped_vmem_limit_kib: 98304
      --xla_tpu_use_minor_sharding_for_major_trivial_input: true
      --xla_tpu_relayout_group_size_threshold_for_reduce_scatter: 1
