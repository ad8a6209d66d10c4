title: fuji-70B
about: AXLearn's counterpart of Llama2-70B (fuji-70B-v2)
include: [common/transformer]
values:
  fuji_config: fuji-70B-v2
  layers: 80
  hidden: 8192
  heads: 64
  kv_heads: 8
  ffn: 28672
  mlp_matrices: 3
  vocabulary: 32768
