title: fuji-test
about: A tiny fuji that tests an AXLearn set-up on CPUs (fuji-test-v2)
include: [common/transformer]
values:
  fuji_config: fuji-test-v2
  layers: 4
  hidden: 8
  heads: 4
  kv_heads: 2
  ffn: 32
  mlp_matrices: 3
  vocabulary: 32
  tied_embeddings: true
