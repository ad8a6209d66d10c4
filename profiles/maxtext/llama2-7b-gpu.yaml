title: Llama2-7B on GPUs
include: [maxtext/gpu]
cases:
  # As much memory as the A3 scripts had, on each GPU and on the node.
  - when: device_memory_gb >= 80 and device_memory_gb * devices_per_node >= 640
    values:
      usual_batch: 4
      usual_recompute: minimal_with_context
    args:
      scan_layers: false
