title: GPT-3 13B
about: GPT-3 with 13 billion parameters
include: [common/transformer]
values:
  layers: 40
  hidden: 5120
  heads: 40
  kv_heads: 40
  ffn: 20480
  mlp_matrices: 2
  vocabulary: 50304
  tied_embeddings: true
