title: Megatron
about: NVIDIA's Megatron-LM, on PyTorch. It runs from its source tree
aliases: [megatron-lm]
include:
  - megatron/parameters
  - megatron/torchrun
  - megatron/command
  - megatron/tokenizer
  - megatron/checkout
  - megatron/final
  - megatron/memory
  - megatron/layout-checks
  - megatron/setting-checks
