# Values from the trn2 launch script in apple/axlearn pull request 1271.
title: AXLearn on Trainium
parameters:
  batch:
    default: {expr: accumulation / tensor_parallel}
  tensor_parallel:
    default: {by: hardware, table: {trn1: 8}, else: 4}
args:
  --mesh_selector:
    value: neuron-trn2.48xlarge-64
    why: >-
      AXLearn's only Neuron rule, spelt with 64 at every node count. It unrolls the layer loop and
      shards the norms and the embedding. trn1 has no rule, so it borrows this one.
cases:
  - when: hardware == 'trn2'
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
