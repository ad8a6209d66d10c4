title: Trainium
about: AWS trn1.32xlarge, with 16 Trainium chips as 32 cores, and EFA
aliases: [trn1.32xlarge]
include: [vendors/neuron, networks/efa]
values:
  device: Trainium
  devices_per_node: 32
  device_memory_gb: 16
  peak_tflops: 95
  machine_type: trn1.32xlarge
env:
  NEURON_RT_NUM_CORES: {expr: devices_per_node}
  NEURON_RT_ASYNC_EXEC_MAX_INFLIGHT_REQUESTS: 5
  NEURON_RT_EXEC_TIMEOUT: 100
  NEURON_WHILE_LOOP_UNROLL: 1
  NEURON_CC_FLAGS:
    flags:
      --distribution-strategy: llm-training
