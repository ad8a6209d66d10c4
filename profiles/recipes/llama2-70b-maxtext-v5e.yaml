title: Llama2-70B on MaxText
model: llama2-70b
framework: maxtext
hardware: [tpu-v5e]
nodes: [64, 128, 256]
priority: 2
verified: validated with MaxText 0.2.7's configuration and mesh rules; never run on TPUs
include: [maxtext/llama2-v5e]
values:
  tuned_batch: 2
  tuned_recompute: qkv_proj_offloaded
