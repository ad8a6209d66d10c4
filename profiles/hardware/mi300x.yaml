title: mi300x
about: 8 AMD MI300X with RDMA
include: [vendors/amd, networks/roce]
values:
  device: MI300X
  devices_per_node: 8
  device_memory_gb: 192
  peak_tflops: 1307
