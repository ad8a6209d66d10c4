# Only tensor parallelism splits the embedding and the output layer, whose state is 64 GB.
title: fuji-405B on AXLearn
model: fuji-405b
framework: axlearn
hardware: [a3ultra, a4, b200]
nodes: [32, 64, 128]
verified: validated on a CPU by AXLearn of 2026-07-08 (34aed43c) with JAX 0.9.0; never run on GPUs
untuned: true
include: [axlearn/gpu]
parameters:
  time_limit: {default: "06:00:00"}
  tensor_parallel: {default: 8}
  batch: {default: {expr: 1 / tensor_parallel}}
  recompute: {default: full}
