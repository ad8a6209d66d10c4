# Training FLOPs per token, for MFU: three passes of two FLOPs per weight, plus causal attention.
# Recomputation is not counted.
title: Transformer
values:
  head_size: {expr: hidden / heads}
  weight_flops_per_token:
    expr: >-
      6 * (layers * (mlp_matrices * hidden * ffn
                     + hidden * (heads + 2 * kv_heads) * head_size
                     + hidden * heads * head_size)
           + hidden * vocabulary)
  # Multiplied by the sequence length.
  attention_flops_per_token_pair: {expr: 6 * layers * heads * head_size}
