title: tpu-v5e
about: Google TPU v5e, 4 chips a host. v5e-256 is 64 nodes
aliases: [v5e, v5litepod]
include: [vendors/tpu]
values:
  device: TPU v5e
  devices_per_node: 4
  device_memory_gb: 16
  peak_tflops: 197
  slice_devices: {expr: "min(devices, 256)"}
  tpu_slice: {expr: "'v5litepod-' ~ slice_devices"}
