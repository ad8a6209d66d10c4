# Values from MaxText's MLPerf 4.0 scripts, configs/tpu/v5p/gpt3_175b.
title: GPT-3 175B on MaxText
name: mlperf
model: gpt3-175b
framework: maxtext
hardware: [tpu-v5p]
nodes: [128, 256, 384, 512, 1024, 1536]
priority: 2
verified: validated with MaxText 0.2.7's configuration and mesh rules; never run on TPUs
include: [maxtext/mlperf]
parameters:
  steps: {default: 20}
  precision: {default: int8}
values:
  usual_batch: {by: nodes, table: {128: 4, 256: 2, 384: 2}, else: 1}
  usual_recompute:
    by: nodes
    table: {128: full, 256: save_dot_except_mlpwi, 384: save_dot_except_mlpwi}
    else: minimal
  usual_tensor_parallel: 8
  tuned_fsdp: {by: nodes, table: {256: 16, 384: 16, 1024: 32, 1536: 48}, else: 64}
  usual_fsdp: {expr: "gcd(slice_groups, max(1, floor(tuned_fsdp * 8 / tensor_parallel)))"}
env:
  LIBTPU_INIT_ARGS:
    flags:
      --xla_tpu_spmd_rng_bit_generator_unsafe: true
      --xla_tpu_enable_experimental_fusion_cost_model: false
      --xla_tpu_dot_dot_fusion_duplicated: false
      --xla_tpu_dot_dot_fusion: false
      --xla_jf_conv_input_fusion: true
      --xla_jf_conv_output_fusion: false
      --xla_tpu_rwb_fusion: false
      --xla_tpu_copy_fusion_pad_unpad_ratio: 300
      --xla_tpu_enable_aggressive_loop_fusion_layout_opt: false
      --xla_tpu_enable_copy_fusion: false
      --xla_tpu_reduce_loop_fusion_dup_with_unfusable_user: false
      --xla_tpu_scavenge_vmem_for_fusions: false
      --xla_tpu_vector_load_fusion_window: 256
      --xla_tpu_vector_store_fusion_window: 64
      --xla_tpu_decompose_all_gather_einsum: true
      --xla_tpu_enable_megacore_fusion: true
      --xla_enable_async_collective_permute: true
      --xla_always_enable_all_gather_2d_asymmetric: true
      --xla_tpu_dcn_max_overlap_estimation: 32
args:
  async_checkpointing: false
