title: fuji-70B on AXLearn
model: fuji-70b
framework: axlearn
hardware: [a3, a3plus, a3ultra, a4, p5, a100, h100, b200]
nodes: [8, 16, 32, 64, 128]
verified: validated on a CPU by AXLearn of 2026-07-08 (34aed43c) with JAX 0.9.0; never run on GPUs
untuned: true
include: [axlearn/gpu]
