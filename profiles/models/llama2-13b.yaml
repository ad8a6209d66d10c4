title: Llama2-13B
about: Meta's Llama 2 with 13 billion parameters
include: [common/transformer]
values:
  layers: 40
  hidden: 5120
  heads: 40
  kv_heads: 40
  ffn: 13824
  mlp_matrices: 3
  vocabulary: 32000
