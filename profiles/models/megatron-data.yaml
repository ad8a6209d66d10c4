title: Megatron data
about: Not a model. It turns text into the token files that Megatron trains on
