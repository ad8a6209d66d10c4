title: a3ultra
about: Google Cloud A3 Ultra, with 8 H200 and RoCE
aliases: [a3-ultra, a3-ultragpu-8g]
include: [vendors/nvidia, networks/gib]
values:
  device: H200
  devices_per_node: 8
  device_memory_gb: 141
  peak_tflops: 989
  machine_type: a3-ultragpu-8g
