title: p5
about: AWS p5.48xlarge, with 8 H100 and EFA
aliases: [p5.48xlarge]
include: [vendors/nvidia, networks/efa-nccl]
values:
  device: H100
  devices_per_node: 8
  device_memory_gb: 80
  peak_tflops: 989
  machine_type: p5.48xlarge
