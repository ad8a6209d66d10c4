title: Megatron's tools
about: The scripts under tools/ in the Megatron-LM source tree
checkout: megatron
include: [megatron/checkout]
