title: Llama2-13B on MaxText
model: llama2-13b
framework: maxtext
hardware: [tpu-v5e]
nodes: [8, 16, 32, 64, 128]
priority: 2
verified: validated with MaxText 0.2.7's configuration and mesh rules; never run on TPUs
include: [maxtext/llama2-v5e]
values:
  tuned_batch: 8
  tuned_recompute: qkv_proj_offloaded
