title: Trainium2
about: AWS trn2.48xlarge, with 16 Trainium2 chips as 64 logical cores, and EFA
aliases: [trn2.48xlarge]
include: [vendors/neuron, networks/efa]
values:
  device: Trainium2
  devices_per_node: 64
  device_memory_gb: 24
  peak_tflops: 166.75
  machine_type: trn2.48xlarge
env:
  NEURON_RT_VIRTUAL_CORE_SIZE: 2
  NEURON_RT_ASYNC_EXEC_MAX_INFLIGHT_REQUESTS: 1
  NEURON_RT_LOG_LEVEL: WARNING
  NEURON_RT_ENABLE_MEMORY_METRICS: 0
  NEURON_RT_DBG_CC_DMA_PACKET_SIZE: 4096
  NEURON_RT_DBG_DMA_PACKETIZATION_SIZE: 104857
  NEURON_RT_RESET_CORES: 1
  NEURON_RT_IO_RING_CACHE_SIZE: 0
  NEURON_RT_ENABLE_INTERNODE_EXECUTION_BARRIER: 1
  OFI_NCCL_PROTOCOL: RDMA
  OFI_NCCL_MR_CACHE_DISABLE: 1
  NEURON_CC_FLAGS:
    flags:
      --target: trn2
      --internal-num-neuroncores-per-sengine: 2
      --internal-max-instruction-limit: 20000000
