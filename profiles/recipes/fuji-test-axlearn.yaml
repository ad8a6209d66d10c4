title: fuji-test on AXLearn
model: fuji-test
framework: axlearn
hardware: [cpu]
nodes: [1, 2, 4]
verified: trained on 1 and 2 CPU nodes with AXLearn of 2026-07-08 (34aed43c) and JAX 0.9.0
parameters:
  batch: {default: {expr: config_batch / devices}}
env:
  JAX_PLATFORMS: cpu
