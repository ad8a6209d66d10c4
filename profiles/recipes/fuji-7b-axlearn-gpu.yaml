# Values from AXLearn's cloud/gcp/jobset_utils.py and experiments/text/gpt/fuji.py.
title: fuji-7B on AXLearn
model: fuji-7b
framework: axlearn
hardware: [a3]
nodes: [1, 2, 4, 8, 16, 32, 64, 128]
verified: transcribed from AXLearn's A3 settings; never run on GPUs
include: [common/xla-gpu-overlap]
values:
  sequence: 4096
  total_steps: 524288
  global_batch: {by: nodes, table: {1: 8}, else: 1024}
env:
  XLA_FLAGS:
    flags:
      --xla_gpu_all_reduce_combine_threshold_bytes: 1073741824
      --xla_gpu_all_gather_combine_threshold_bytes: 1073741824
      --xla_gpu_reduce_scatter_combine_threshold_bytes: 1073741824
args:
  --config:
    by: nodes
    table: {1: fuji-7B-v2-flash-single-host}
    else: fuji-7B-v2-flash
    why: One node takes the single-host variant, with a batch of 8 instead of 1024.
  --mesh_selector:
    expr: "'gpu-' ~ machine_type ~ '-' ~ devices"
    why: Only 256, 512 and 1024 GPUs match a rule. Other sizes keep the default mesh, which is the same, fsdp=8.
checks:
  - id: batch-too-large
    assert: nodes == 1 or nodes >= 32
    severity: warning
    message: This config's batch of 1024 is sized for 32 nodes. On {nodes} it may run out of memory.
    fix: Use 32 nodes or more, or one node, which takes a smaller batch.
