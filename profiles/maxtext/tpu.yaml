title: MaxText on TPUs
include: [maxtext/layout]
env:
  LIBTPU_INIT_ARGS:
    flags:
      --xla_tpu_enable_async_collective_fusion: true
      --xla_tpu_enable_async_collective_fusion_fuse_all_gather:
        expr: not (released and hardware == 'tpu-v5p')
        why: MaxText's scripts turn it on everywhere, but on v5p the compiler of libtpu 0.0.55 refuses it.
      --xla_tpu_enable_async_collective_fusion_multiple_steps: true
      --xla_tpu_overlap_compute_collective_tc: true
      --xla_enable_async_all_gather: true
