# Values from AXLearn's cloud/gcp/jobset_utils.py. Other node types take those of the nearest there.
title: AXLearn on NVIDIA GPUs
include: [common/xla-gpu-overlap]
env:
  XLA_PYTHON_CLIENT_MEM_FRACTION:
    by: device
    table: {B200: 0.92}
    else: 0.85
    why: JAX's own 0.75 leaves more than NCCL and its network plugin need.
  CUDA_DEVICE_MAX_CONNECTIONS: {value: 1, when: "one_of(hardware, 'a3plus a3ultra a4 b200')"}
  XLA_FLAGS:
    flags:
      --xla_gpu_all_reduce_combine_threshold_bytes:
        by: hardware
        table: {a3plus: 134217728, a3ultra: 2147483648, a4: 2147483648, b200: 2147483648}
        else: 1073741824
      --xla_gpu_all_gather_combine_threshold_bytes:
        by: hardware
        table: {a3ultra: 2147483648, a4: 2147483648, b200: 2147483648}
        else: 1073741824
      --xla_gpu_reduce_scatter_combine_threshold_bytes:
        by: hardware
        table: {a3plus: 33554432, a3ultra: 16777216, a4: 2147483648, b200: 2147483648}
        else: 1073741824
      --xla_gpu_enable_highest_priority_async_stream: {value: true, when: hardware == 'a3plus'}
      --xla_gpu_enable_command_buffer:
        value: ""
        when: hardware == 'a3ultra'
        why: It stands for AXLearn's --xla_gpu_graph_level=0, which jaxlib 0.7.2 and later reject.
args:
  --mesh_selector:
    expr: "'gpu-' ~ (if defined('machine_type') then machine_type else hardware) ~ '-' ~ devices"
    why: The machine type and the GPU count. AXLearn has rules only for 256, 512 or 1024 GPUs of some cloud types.
cases:
  - when: device == 'B200'
    env:
      FUJI_GPU_BLOCK_SIZE:
        value: 64
        why: AXLearn's A4 rules choose this for Blackwell, but match only some models and GPU counts.
      XLA_FLAGS:
        flags:
          --xla_gpu_cudnn_gemm_fusion_level: 3
          --xla_gpu_enable_command_buffer: FUSION,CUSTOM_CALL
