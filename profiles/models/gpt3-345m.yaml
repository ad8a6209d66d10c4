title: GPT-3 345M
about: GPT-3 Medium, small enough for any one GPU
include: [common/transformer]
values:
  layers: 24
  hidden: 1024
  heads: 16
  kv_heads: 16
  ffn: 4096
  mlp_matrices: 2
  vocabulary: 50304
  tied_embeddings: true
