title: fuji-8B
about: AXLearn's counterpart of Llama3-8B (fuji-8B-v3-tiktoken)
include: [common/transformer]
values:
  fuji_config: fuji-8B-v3-tiktoken
  layers: 32
  hidden: 4096
  heads: 32
  kv_heads: 8
  ffn: 14336
  mlp_matrices: 3
  vocabulary: 128256
