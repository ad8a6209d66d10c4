# The batch is that of AMD's Primus configuration for one MI300X node.
title: Llama2-7B on Megatron
model: llama2-7b
framework: megatron
hardware: [mi300x, mi325x]
nodes: [1, 2, 4, 8, 16]
other_nodes: holds_the_model
priority: 1
verified: validated by Megatron 0.21.0's argument and configuration checks on a CPU; never run on GPUs
include: [megatron/llama2, megatron/mi300x]
values:
  usual_batch: {expr: if device_memory_gb >= 192 then 4 else 1}
