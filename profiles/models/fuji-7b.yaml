title: fuji-7B
about: AXLearn's counterpart of Llama2-7B (fuji-7B-v2)
aliases: [fuji]
include: [common/transformer]
values:
  fuji_config: fuji-7B-v2
  layers: 32
  hidden: 4096
  heads: 32
  kv_heads: 32
  ffn: 11008
  mlp_matrices: 3
  vocabulary: 32768
  tied_embeddings: true
