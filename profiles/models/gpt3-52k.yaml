title: GPT-3 52k
about: A one-layer GPT-3 that tests a MaxText set-up on CPUs
include: [common/transformer]
values:
  layers: 1
  hidden: 16
  heads: 2
  kv_heads: 2
  ffn: 64
  mlp_matrices: 2
  vocabulary: 1024
  tied_embeddings: true
