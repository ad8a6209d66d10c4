title: Overlap of gradient sums on TPUs
include: [maxtext/tpu]
env:
  LIBTPU_INIT_ARGS:
    flags:
      --xla_tpu_enable_data_parallel_all_reduce_opt: true
      --xla_tpu_data_parallel_opt_different_sized_ops: true
