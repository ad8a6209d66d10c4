title: "Network: EFA"
env:
  LD_LIBRARY_PATH:
    prepend: /opt/amazon/efa/lib
    why: AWS's own libfabric must be found before the system's.
  FI_PROVIDER: efa
  FI_EFA_USE_DEVICE_RDMA: 1
  FI_EFA_FORK_SAFE: 1
  FI_LOG_LEVEL: warn
