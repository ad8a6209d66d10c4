title: fuji-405B
about: AXLearn's counterpart of Llama 3.1 405B (fuji-405B-v3)
include: [common/transformer]
values:
  fuji_config: fuji-405B-v3
  layers: 126
  hidden: 16384
  heads: 128
  kv_heads: 8
  ffn: 53248
  mlp_matrices: 3
  vocabulary: 131072
