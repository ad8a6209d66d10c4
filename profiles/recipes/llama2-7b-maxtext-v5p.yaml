title: Llama2-7B on MaxText
model: llama2-7b
framework: maxtext
hardware: [tpu-v5p]
nodes: [1, 2, 4, 8, 16, 32, 64, 128]
priority: 2
verified: validated with MaxText 0.2.7's configuration and mesh rules; never run on TPUs
include: [maxtext/llama2-v5p]
values:
  tuned_nodes: 64
  tuned_batch: 4
  tuned_recompute: minimal
