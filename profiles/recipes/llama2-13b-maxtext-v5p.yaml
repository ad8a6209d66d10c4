title: Llama2-13B on MaxText
model: llama2-13b
framework: maxtext
hardware: [tpu-v5p]
nodes: [2, 4, 8, 16, 32, 64, 128]
priority: 2
verified: validated with MaxText 0.2.7's configuration and mesh rules; never run on TPUs
untuned: true
include: [maxtext/llama2-v5p]
