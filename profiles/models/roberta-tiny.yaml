title: RoBERTa-tiny
about: A two-layer RoBERTa that tests a Flax set-up on CPUs
include: [hf-flax/roberta]
values:
  layers: 2
  hidden: 64
  heads: 2
  vocabulary: 1024
