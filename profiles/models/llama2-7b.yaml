title: Llama2-7B
about: Meta's Llama 2 with 6.7 billion parameters
include: [common/transformer]
values:
  layers: 32
  hidden: 4096
  heads: 32
  kv_heads: 32
  ffn: 11008
  mlp_matrices: 3
  vocabulary: 32000
