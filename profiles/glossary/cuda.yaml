kind: env
vendors: [nvidia, amd]
source: MaxText, gpu_multi_process_run.sh
rows:
  CUDA_DEVICE_MAX_CONNECTIONS:
    help: >-
      Sets how many work queues the host has to each GPU. With 1, kernels start in the order issued,
      so a collective gets ahead of the compute it overlaps. Megatron demands 1 for tensor or
      context parallelism, even on AMD, and refuses 1 with FSDP.
    type: int
    min: 1
    source: Megatron-LM, megatron/training/arguments.py
  CUDA_LAUNCH_BLOCKING:
    help: >-
      With 1, the host waits for each GPU kernel to finish, so an error is reported at the call that
      caused it. It makes training much slower and does not help with hardware faults, so use it
      only while debugging.
    type: int
    min: 0
    max: 1
    source: NVIDIA CUDA programming guide, CUDA Environment Variables
  CUDA_VISIBLE_DEVICES:
    help: >-
      Lists the GPUs that a process may use, by index or UUID, and renumbers them from 0. A GPU left
      out is invisible, and an empty list hides them all. MaxText also passes the indexes to JAX as
      this process's devices.
    type: text
    source: MaxText, utils/max_utils.py
  NVTE_FUSED_ATTN:
    help: >-
      With 1, Transformer Engine may use its fused attention kernels, which never store the whole
      matrix of attention scores. With 0 it takes another path, which in JAX is slower and needs far
      more memory on long sequences.
    type: int
    min: 0
    max: 1
