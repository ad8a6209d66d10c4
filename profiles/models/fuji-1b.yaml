title: fuji-1B
about: AXLearn's counterpart of Llama 3.2 1B (fuji-1B-v3)
include: [common/transformer]
values:
  fuji_config: fuji-1B-v3
  layers: 16
  hidden: 2048
  heads: 32
  kv_heads: 8
  ffn: 8192
  mlp_matrices: 3
  vocabulary: 131072
  tied_embeddings: true
