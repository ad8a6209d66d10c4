title: AXLearn's memory
values:
  compute_bytes: {expr: "if final_precision == 'fp32' then 4 else 2"}
  # Only the Neuron rule shards the embedding and the output layer over fsdp. Norms are never split.
  held_weights:
    expr: >-
      (layers * layer_weights / mesh_fsdp
      + (weights - layers * layer_weights) / (if neuron_rule then mesh_fsdp else 1)) / mesh_model
      + (2 * layers + 1) * hidden
  gathered_layer_bytes: {expr: "if mesh_fsdp > 1 then compute_bytes * layer_weights / mesh_model else 0"}
  # fp32 weights, their bf16 copy, and the layer that is gathered whole.
  memory_weights: {expr: "held_weights * (if compute_bytes == 2 then 6 else 4) + gathered_layer_bytes"}
  memory_optimizer: {expr: held_weights * 8}
  memory_gradients:
    expr: held_weights * (compute_bytes + (if accumulation > 1 then 4 else 0)) + gathered_layer_bytes

  # Numbers for each token.
  qkv_width: {expr: (heads + 2 * kv_heads) * head_size}
  score_width: {expr: "if config_flash then 0 else heads * final_sequence / mesh_model"}
  kept_per_layer:
    by: final_recompute
    table:
      dots: {expr: hidden + (qkv_width + hidden + 2 * ffn) / mesh_model + score_width}
      qkv-mlp: {expr: hidden + (qkv_width + 2 * ffn) / mesh_model}
      attention: {expr: hidden + (qkv_width + 2 * hidden) / mesh_model}
      qkv: {expr: qkv_width / mesh_model}
      full: {expr: hidden}
    else: 0
  layer_work: {expr: 4 * hidden + (qkv_width + 4 * ffn) / mesh_model}
  # Bytes for each token. The logits are gone by the time that a layer is recomputed.
  logit_bytes: {expr: (4 + compute_bytes) * vocabulary / mesh_model}
  memory_activations:
    expr: >-
      global_batch / batch_shards * final_sequence * (compute_bytes * layers * kept_per_layer
      + max(logit_bytes, compute_bytes * layer_work + 8 * score_width))
cases:
  - when: jax_backend == 'gpu'
    values:
      usable_memory_gb:
        expr: >-
          device_memory_gb
          * default(env('XLA_PYTHON_CLIENT_MEM_FRACTION'), default(env('XLA_CLIENT_MEM_FRACTION'), 0.75))
