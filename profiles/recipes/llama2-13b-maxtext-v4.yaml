title: Llama2-13B on MaxText
model: llama2-13b
framework: maxtext
hardware: [tpu-v4]
nodes: [4, 8, 16, 32, 64]
priority: 2
verified: validated with MaxText 0.2.7's configuration and mesh rules; never run on TPUs
untuned: true
include: [maxtext/tpu-data-parallel, maxtext/llama2-tpu]
