title: b200
about: Any node with 8 B200 and InfiniBand
include: [vendors/nvidia]
values:
  device: B200
  devices_per_node: 8
  device_memory_gb: 180
  peak_tflops: 2250
