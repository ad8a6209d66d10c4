title: RoBERTa-base
about: Meta's masked language model with 125 million parameters
aliases: [roberta]
include: [hf-flax/roberta]
values:
  layers: 12
  hidden: 768
  heads: 12
  vocabulary: 50265
