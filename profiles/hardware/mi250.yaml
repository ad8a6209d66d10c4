title: mi250
about: 4 AMD MI250 cards, which count as 8 devices
include: [vendors/amd]
values:
  device: MI250
  devices_per_node: 8
  device_memory_gb: 64
  peak_tflops: 181
