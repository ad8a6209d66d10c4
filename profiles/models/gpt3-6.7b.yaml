title: GPT-3 6.7B
about: GPT-3 with 6.7 billion parameters
include: [common/transformer]
values:
  layers: 32
  hidden: 4096
  heads: 32
  kv_heads: 32
  ffn: 16384
  mlp_matrices: 2
  vocabulary: 50304
  tied_embeddings: true
