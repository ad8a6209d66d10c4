title: GPT-3 1.3B
about: GPT-3 XL, with 1.3 billion parameters
include: [common/transformer]
values:
  layers: 24
  hidden: 2048
  heads: 16
  kv_heads: 16
  ffn: 8192
  mlp_matrices: 2
  vocabulary: 50304
  tied_embeddings: true
