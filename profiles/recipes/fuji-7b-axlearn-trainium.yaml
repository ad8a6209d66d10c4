# Values from the trn2 launch script in apple/axlearn pull request 1271.
title: fuji-7B on AXLearn
model: fuji-7b
framework: axlearn
hardware: [trn2]
nodes: [1, 2, 4, 8, 16, 32, 64]
verified: transcribed from a public trn2 script; never run on Trainium
values:
  sequence: 4096
  total_steps: 524288
  global_batch: 1024
env:
  NEURON_FSDP: 1
  NEURON_FSDP_NUM_LAYER_COALESCE: -1
  NEURON_FSDP_NUM_LAYER_EARLY_AG_SHIFT: 1
  NEURON_FSDP_NUM_LAYER_LATE_RS_SHIFT: 2
  NEURON_ENABLE_INT_MATMUL_DOWNCAST: 1
  NEURON_CC_FLAGS:
    flags:
      # The inner quotes are part of each value.
      --tensorizer-options: "'--enable-hoist-fsdp-collectives'"
      --internal-hlo2tensorizer-options: "'--remat-rope'"
  XLA_FLAGS:
    flags:
      --xla_disable_hlo_passes:
        value: aws_neuron_flip_all_gather_dot,neuron-hierarchical-collectives
        why: The trn2 reference script skips these two Neuron passes.
args:
  --config: fuji-7B-v2
  --mesh_selector:
    expr: "'neuron-' ~ machine_type ~ '-64'"
    why: The rule is spelt with 64 at every node count. It splits each layer over 4 cores.
checks:
  - id: batch-too-large
    assert: nodes >= 4
    severity: warning
    message: This config's batch of 1024 is sized for 256 devices. On {devices} it may run out of memory.
    fix: Use 4 nodes or more.
