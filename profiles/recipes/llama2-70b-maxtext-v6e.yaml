title: Llama2-70B on MaxText
model: llama2-70b
framework: maxtext
hardware: [tpu-v6e]
nodes: [32, 64, 128]
priority: 2
verified: validated with MaxText 0.2.7's configuration and mesh rules; never run on TPUs
untuned: true
include: [maxtext/llama2-v6e]
