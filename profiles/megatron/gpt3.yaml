title: GPT-3 on Megatron
include: [megatron/training]
args:
  --vocab-size:
    value: 50256
    when: tokenizer == 'none'
    why: It pads to the same size as GPT-2's 50257, whether or not this Megatron adds a token.
