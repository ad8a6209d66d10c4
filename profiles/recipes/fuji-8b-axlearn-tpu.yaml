# Only tensor parallelism splits the embedding and the output layer, whose state is 16 GB.
title: fuji-8B on AXLearn
model: fuji-8b
framework: axlearn
hardware: [tpu-v4, tpu-v5e, tpu-v6e]
nodes: [16, 32, 64, 128, 256]
verified: validated on a CPU by AXLearn of 2026-07-08 (34aed43c) with JAX 0.9.0; never run on TPUs
untuned: true
include: [axlearn/tpu]
parameters:
  tensor_parallel: {default: 4}
  batch: {default: {expr: accumulation / tensor_parallel}}
  recompute: {default: {expr: "if rule_recompute == 'dots' then 'attention' else 'config'"}}
