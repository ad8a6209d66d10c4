title: fuji-7B on AXLearn
model: fuji-7b
framework: axlearn
hardware: [a100, h100, b200]
nodes: [1, 2, 4, 8, 16, 32, 64, 128]
verified: validated on a CPU by AXLearn of 2026-07-08 (34aed43c) with JAX 0.9.0; never run on GPUs
untuned: true
include: [axlearn/gpu]
