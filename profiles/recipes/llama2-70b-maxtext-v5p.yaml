title: Llama2-70B on MaxText
model: llama2-70b
framework: maxtext
hardware: [tpu-v5p]
nodes: [8, 16, 32, 64, 128]
priority: 2
verified: validated with MaxText 0.2.7's configuration and mesh rules; never run on TPUs
include: [maxtext/llama2-v5p]
values:
  tuned_nodes: 64
  tuned_batch: 4
  tuned_recompute: save_dot_except_mlpwi
