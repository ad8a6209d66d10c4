title: GPT-3 175B on MaxText
name: mlperf
model: gpt3-175b
framework: maxtext
hardware: [tpu-v4]
nodes: [128, 256, 512]
priority: 2
verified: validated with MaxText 0.2.7's configuration and mesh rules; never run on TPUs
untuned: true
include: [maxtext/tpu-data-parallel, maxtext/mlperf]
parameters:
  steps: {default: 15}
values:
  usual_batch: 1
  usual_tensor_parallel: 8
