clusters:
  lab:
    host: me@login.example.org
    ssh_config: ~/.ssh/config
    scheduler: slurm
    partition: gpu
    account: research
    qos: normal
    node: {devices: 4, device_memory_gb: 40, cpus: 64}
    checkouts: {megatron: ~/Megatron-LM}
    workdir: ~/runs
    setup: [module load cuda]
    runtime: {jaxlib: 0.10.2}
    env: {NCCL_IB_HCA: mlx5}
