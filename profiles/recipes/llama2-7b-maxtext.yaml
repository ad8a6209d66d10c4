# Values from MaxText's A3 benchmark scripts, configs/gpu/a3/llama_2_7b.
title: Llama2-7B on MaxText
model: llama2-7b
framework: maxtext
hardware: [a3, a3plus]
nodes: [1, 2, 4, 8, 16]
verified: transcribed from MaxText's A3 scripts; never run on GPUs
include: [common/xla-gpu-overlap]
env:
  XLA_PYTHON_CLIENT_MEM_FRACTION:
    value: 0.85
    why: The rest is left for NCCL and its network plugin.
  CUDA_DEVICE_MAX_CONNECTIONS: 1
  NVTE_FUSED_ATTN: 1
  XLA_FLAGS:
    flags:
      --xla_gpu_enable_command_buffer:
        value: ""
        why: It stands for the --xla_gpu_graph_level=0 of older scripts, which jaxlib 0.7.2 and later reject.
      --xla_gpu_enable_highest_priority_async_stream: true
      --xla_gpu_all_reduce_combine_threshold_bytes:
        by: nodes
        table: {1: 134217728, 2: 67108864, 4: 536870912}
        else: 1073741824
        why: Tuned for each node count.
      --xla_gpu_all_gather_combine_threshold_bytes: 134217728
      --xla_gpu_reduce_scatter_combine_threshold_bytes:
        by: nodes
        table: {16: 134217728}
        else: 67108864
        why: Tuned for each node count.
args:
  dcn_data_parallelism:
    expr: nodes
    why: Each node holds a whole copy of the model, so only gradients cross the network.
  ici_fsdp_parallelism:
    expr: devices_per_node
    why: Weights are sharded over the GPUs of one node, where NVLink makes gathering them cheap.
  attention: cudnn_flash_te
  remat_policy: minimal_with_context
  use_iota_embed: true
  scan_layers: false
  async_checkpointing: false
  max_segments_per_seq:
    value: 32
    why: MaxText refuses cudnn_flash_te with packing unless this is set.
