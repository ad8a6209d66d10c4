title: MaxText on TPUs
include: [maxtext/layout]
env:
  LIBTPU_INIT_ARGS:
    flags:
      --xla_tpu_enable_async_collective_fusion: true
      --xla_tpu_enable_async_collective_fusion_fuse_all_gather:
        expr: hardware == 'tpu-v5e' or not released
        why: MaxText's scripts turn it on everywhere, but libtpu 0.0.55 refuses it on all chips but v5e.
      --xla_tpu_enable_async_collective_fusion_multiple_steps: true
      --xla_tpu_overlap_compute_collective_tc: true
      --xla_enable_async_all_gather: true
checks:
  - id: flag-refused
    when: released and hardware != 'tpu-v5e' and one_of(lower(flag('--xla_tpu_enable_async_collective_fusion')), 'true 1')
    assert: one_of(lower(flag('--xla_tpu_enable_async_collective_fusion_fuse_all_gather')), 'false 0')
    severity: warning
    message: On {device}, libtpu 0.0.55 refuses to compile with all-gathers in asynchronous collective fusion.
    fix: Reset --xla_tpu_enable_async_collective_fusion_fuse_all_gather, unless your libtpu is older.
