title: Llama2-70B on MaxText
model: llama2-70b
framework: maxtext
hardware: [tpu-v4]
nodes: [32, 64, 128]
priority: 2
verified: validated with MaxText 0.2.7's configuration and mesh rules; never run on TPUs
untuned: true
include: [maxtext/tpu-data-parallel, maxtext/llama2-tpu]
