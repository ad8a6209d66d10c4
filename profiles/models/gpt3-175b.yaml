title: GPT-3 175B
about: The full-size GPT-3, with 96 layers
aliases: [gpt3]
include: [common/transformer]
values:
  layers: 96
  hidden: 12288
  heads: 96
  kv_heads: 96
  ffn: 49152
  mlp_matrices: 2
  vocabulary: 50304
  tied_embeddings: true
