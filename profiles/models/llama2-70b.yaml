title: Llama2-70B
about: Meta's Llama 2 with 69 billion parameters and grouped-query attention
include: [common/transformer]
values:
  layers: 80
  hidden: 8192
  heads: 64
  kv_heads: 8
  ffn: 28672
  mlp_matrices: 3
  vocabulary: 32000
