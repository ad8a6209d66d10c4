title: fuji-70B on AXLearn
model: fuji-70b
framework: axlearn
hardware: [trn2]
nodes: [8, 16, 32, 64]
verified: validated on a CPU by AXLearn of 2026-07-08 (34aed43c) with JAX 0.9.0; never run on Trainium
untuned: true
include: [axlearn/trainium]
