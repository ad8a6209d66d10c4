title: mi325x
about: 8 AMD MI325X with RDMA
include: [vendors/amd, networks/roce]
values:
  device: MI325X
  devices_per_node: 8
  device_memory_gb: 256
  peak_tflops: 1307
