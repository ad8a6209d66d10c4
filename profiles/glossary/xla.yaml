kind: flag
list: XLA_FLAGS
source: jaxlib's XLA flag parser
rows:
  --xla_disable_hlo_passes:
    help: >-
      Names compiler passes to skip, separated by commas with no spaces. Skipping rematerialization
      stops XLA from recomputing values to save memory, so a model that only just fitted may no
      longer fit. A misspelt name skips nothing.
    type: text
  --xla_gpu_all_gather_combine_threshold_bytes:
    help: >-
      Merges small all-gathers into one until it reaches this many bytes. About one layer's weights
      is a good start for sharded training; far more takes memory and spoils overlap. Write plain
      digits with no unit.
    type: int
    vendors: [nvidia, amd]
  --xla_gpu_all_reduce_combine_threshold_bytes:
    help: >-
      Merges small all-reduces into one until it reaches this many bytes. Larger transfers use the
      network better but start later, which leaves less compute to hide them. Tune it for the node
      count, and write plain digits with no unit.
    type: int
    vendors: [nvidia, amd]
  --xla_gpu_enable_all_gather_combine_by_dim:
    help: >-
      When true, XLA merges only all-gathers that run along the same dimension; when false, any of
      them, which gives fewer and larger transfers. The default differs between jaxlib versions, so
      set it to compare runs fairly.
    type: bool
    vendors: [nvidia, amd]
  --xla_gpu_enable_command_buffer:
    help: >-
      Lists the kinds of operation, such as FUSION or CUBLAS, that XLA records into CUDA graphs and
      replays to save launch time. An empty value records none, which is worth trying when graphs
      take too much memory or a run hangs.
    type: text
    vendors: [nvidia, amd]
  --xla_gpu_enable_highest_priority_async_stream:
    help: >-
      Runs collectives on a GPU stream of top priority, so that they do not queue behind compute
      kernels while other GPUs wait for them. Recent jaxlib has it on by default.
    type: bool
    vendors: [nvidia, amd]
  --xla_gpu_enable_latency_hiding_scheduler:
    help: >-
      Orders the program so that collectives start early and run while the GPU computes. It is the
      main switch for overlap in jobs with many GPUs. Buffers live longer, so it can push a tight
      model out of memory.
    type: bool
    vendors: [nvidia, amd]
  --xla_gpu_enable_pipelined_all_gather:
    help: >-
      In a loop over layers, gathers the next layer's sharded weights while this layer computes, at
      the cost of holding both in memory. It needs a loop, so it does nothing for unrolled layers.
      Newer jaxlib also has --xla_gpu_pipeline_all_gather.
    type: bool
    vendors: [nvidia, amd]
  --xla_gpu_enable_pipelined_all_reduce:
    help: >-
      In a loop over layers, moves one layer's all-reduce into the next pass, where compute can hide
      it. It helps data parallelism and costs some memory. Newer jaxlib also has
      --xla_gpu_pipeline_all_reduce.
    type: bool
    vendors: [nvidia, amd]
  --xla_gpu_enable_pipelined_reduce_scatter:
    help: >-
      In a loop over layers, moves one layer's gradient reduce-scatter into the next pass, where
      compute can hide it. The gradients stay in memory longer. Newer jaxlib also has
      --xla_gpu_pipeline_reduce_scatter.
    type: bool
    vendors: [nvidia, amd]
  --xla_gpu_enable_reduce_scatter_combine_by_dim:
    help: >-
      When true, XLA merges only reduce-scatters that run along the same dimension; when false, any
      of them, which gives fewer and larger transfers. The default differs between jaxlib versions,
      so set it to compare runs fairly.
    type: bool
    vendors: [nvidia, amd]
  --xla_gpu_enable_triton_gemm:
    help: >-
      Lets XLA generate matrix multiplies with Triton, fused with the work around them. When it is
      false they all go to the vendor's BLAS library, which shortens compilation and is often as
      fast for large models.
    type: bool
    vendors: [nvidia, amd]
  --xla_gpu_enable_while_loop_double_buffering:
    help: >-
      Unrolls loops by two, so that neighbouring passes have separate buffers and one's transfers
      can overlap the other's compute without copies. It costs memory and compile time, so try
      turning it off when memory is short.
    type: bool
    vendors: [nvidia, amd]
  --xla_gpu_reduce_scatter_combine_threshold_bytes:
    help: >-
      Merges small reduce-scatters of gradients into one until it reaches this many bytes. Too low
      pays the start-up delay many times; too high keeps gradients waiting in memory. Write plain
      digits with no unit.
    type: int
    vendors: [nvidia, amd]
