# The layout follows from the devices' memory. Up to 80 GB each, that takes four nodes.
title: Llama2-70B on Megatron
model: llama2-70b
framework: megatron
hardware: [a3, a3plus, p5, a100, h100, mi250]
nodes: [4, 8, 16, 32]
other_nodes: holds_the_model
priority: 1
verified: validated by Megatron 0.21.0's argument and configuration checks on a CPU; never run on GPUs
untuned: true
include: [megatron/llama2]
