title: a4
about: Google Cloud A4, with 8 B200 and RoCE
aliases: [a4-highgpu-8g]
include: [vendors/nvidia, networks/gib]
values:
  device: B200
  devices_per_node: 8
  device_memory_gb: 180
  peak_tflops: 2250
  machine_type: a4-highgpu-8g
