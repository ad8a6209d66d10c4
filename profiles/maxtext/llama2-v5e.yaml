# Values from MaxText's configs/tpu/v5e/llama2_*.sh.
title: Llama2 on TPU v5e
include: [maxtext/tpu-data-parallel, maxtext/llama2-tpu]
values:
  tuned_nodes: 64
  usual_sequence: 2048
