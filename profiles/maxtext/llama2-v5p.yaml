# Values from MaxText's configs/tpu/v5p/llama2_*.sh.
title: Llama2 on TPU v5p
include: [maxtext/tpu-data-parallel, maxtext/llama2-tpu]
env:
  LIBTPU_INIT_ARGS:
    flags:
      --xla_tpu_megacore_fusion_allow_ags: false
      --xla_enable_async_collective_permute: true
      --xla_tpu_enable_ag_backward_pipelining: true
