title: cpu
about: Any machine, with one process on each node
values:
  vendor: cpu
  device: CPU process
  device_kind: node
  device_file: ""
  gres: ""
  jax_backend: cpu
  devices_per_node: 1
