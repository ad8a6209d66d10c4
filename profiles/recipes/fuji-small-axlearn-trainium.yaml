title: fuji up to 8B on AXLearn
model: [fuji-1b, fuji-3b, fuji-8b]
framework: axlearn
hardware: [trn1, trn2]
nodes: [1, 2, 4, 8, 16, 32, 64]
verified: validated on a CPU by AXLearn of 2026-07-08 (34aed43c) with JAX 0.9.0; never run on Trainium
untuned: true
include: [axlearn/trainium]
