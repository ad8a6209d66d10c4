title: fuji-3B
about: AXLearn's counterpart of Llama 3.2 3B (fuji-3B-v3)
include: [common/transformer]
values:
  fuji_config: fuji-3B-v3
  layers: 28
  hidden: 3072
  heads: 24
  kv_heads: 8
  ffn: 8192
  mlp_matrices: 3
  vocabulary: 131072
  tied_embeddings: true
