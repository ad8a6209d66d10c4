# Only tensor parallelism splits the embedding and the output layer, whose state is 64 GB.
title: fuji-405B on AXLearn
model: fuji-405b
framework: axlearn
hardware: [tpu-v5p]
nodes: [128, 256, 512]
verified: validated on a CPU by AXLearn of 2026-07-08 (34aed43c) with JAX 0.9.0; never run on TPUs
untuned: true
include: [axlearn/tpu]
parameters:
  time_limit: {default: "06:00:00"}
  tensor_parallel: {default: 4}
