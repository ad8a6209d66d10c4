kind: env
vendors: [amd]
source: ROCm/Megatron-LM, examples/llama/train_llama2.sh
rows:
  GPU_MAX_HW_QUEUES:
    help: >-
      Caps the hardware queues that a process opens on each AMD GPU; further streams share them.
      AMD's training scripts use 2, so that compute and communication run side by side. With 1 they
      cannot overlap.
    type: int
    min: 1
  HIP_FORCE_DEV_KERNARG:
    help: >-
      With 1, HIP puts each kernel's arguments in GPU memory instead of host memory, so that kernels
      start a little sooner. It helps most when a step is made of many short kernels.
    type: int
    min: 0
    max: 1
    source: HIP documentation, environment variables
  HSA_FORCE_FINE_GRAIN_PCIE:
    help: >-
      With 1, AMD GPUs attached by PCIe offer fine-grained memory, whose changes other devices can
      see while a kernel runs. RCCL uses it for direct transfers over PCIe; without it they may take
      a slower path.
    type: int
    min: 0
    max: 1
    source: rccl-tests README; apple/axlearn, MI300 launch script
  HSA_NO_SCRATCH_RECLAIM:
    help: >-
      With 1, the scratch memory that a kernel needs stays assigned to its queue instead of being
      handed back after large launches. That avoids repeated allocation, but the memory is lost to
      the model until the process ends.
    type: int
    min: 0
    max: 1
    source: ROCR Runtime documentation, Environment variables
  RCCL_MSCCL_ENABLE:
    help: >-
      Decides whether RCCL, AMD's counterpart of NCCL, may use the ready-made MSCCL algorithms for
      some message sizes. With 0 it keeps to its ordinary rings and trees, which is worth trying
      when collectives hang or slow down.
    type: int
    min: 0
    max: 1
  TE_HIPBLASLT_TUNING_ALGO_COUNT:
    help: >-
      Sets how many hipBLASLt kernels Transformer Engine on ROCm tries for each shape of matrix
      multiply. More candidates may find a faster one and slow the first steps, so leave those out
      of any timing.
    type: int
    min: 0
  TE_HIPBLASLT_TUNING_RUN_COUNT:
    help: >-
      Sets how many times Transformer Engine on ROCm times each candidate kernel for a matrix
      multiply before it picks one. More runs make a steadier choice and slow the first steps.
    type: int
    min: 0
