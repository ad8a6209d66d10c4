# Values from MaxText's configs/tpu/v6e/llama2_7b_4096.sh.
title: Llama2 on TPU v6e
include: [maxtext/llama2-tpu]
env:
  LIBTPU_INIT_ARGS:
    flags:
      --xla_tpu_scoped_vmem_limit_kib: 98304
args:
  attention: flash
cases:
  - when: at_least(runtime('maxtext'), '0.0.202410')
    args:
      sa_block_q: 1024
      sa_block_q_dkv: 2048
      sa_block_q_dq: 2048
