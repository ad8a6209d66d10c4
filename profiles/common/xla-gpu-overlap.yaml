# Compiler settings that the MaxText and AXLearn GPU recipes agree on.
title: Overlap of compute and communication
env:
  XLA_FLAGS:
    flags:
      --xla_gpu_enable_latency_hiding_scheduler: true
      --xla_gpu_enable_triton_gemm: false
      --xla_gpu_enable_pipelined_all_gather: true
      --xla_gpu_enable_pipelined_reduce_scatter: true
      --xla_gpu_enable_pipelined_all_reduce: true
      --xla_gpu_enable_while_loop_double_buffering: true
      --xla_gpu_enable_all_gather_combine_by_dim: false
      --xla_gpu_enable_reduce_scatter_combine_by_dim: false
      --xla_disable_hlo_passes:
        value: rematerialization
        why: The model's own policy alone then decides what is recomputed.
