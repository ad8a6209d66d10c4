title: fuji-70B on AXLearn
model: fuji-70b
framework: axlearn
hardware: [tpu-v6e]
nodes: [64, 128, 256]
verified: validated on a CPU by AXLearn of 2026-07-08 (34aed43c) with JAX 0.9.0; never run on TPUs
untuned: true
include: [axlearn/tpu]
parameters:
  recompute: {default: {expr: "if rule_matches then 'config' else 'full'"}}
