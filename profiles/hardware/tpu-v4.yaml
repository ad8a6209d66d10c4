title: tpu-v4
about: Google TPU v4, 4 chips a host. v4-1024 is 128 nodes
aliases: [v4]
include: [vendors/tpu]
values:
  device: TPU v4
  devices_per_node: 4
  device_memory_gb: 32
  peak_tflops: 275
  device_file: accel0
  tpu_slice: {expr: "'v4-' ~ 2 * devices"}
