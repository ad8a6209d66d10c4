title: a3plus
about: Google Cloud A3 Mega, with 8 H100 and FasTrak
aliases: [a3mega, a3-mega, a3-megagpu-8g]
include: [vendors/nvidia, networks/fastrak]
values:
  device: H100
  devices_per_node: 8
  device_memory_gb: 80
  peak_tflops: 989
  machine_type: a3-megagpu-8g
