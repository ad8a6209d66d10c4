kind: env
source: ROCm/Megatron-LM, examples/llama/train_llama2.sh
rows:
  GLOO_SOCKET_IFNAME:
    help: >-
      Names the network interface for Gloo, which PyTorch uses for collectives on the CPU. Set it
      when several nodes fail to connect because a host name resolves to the wrong address. It takes
      full names, which differ by site.
    type: text
  MASTER_ADDR:
    help: >-
      Names node 0, where PyTorch processes meet. torchrun sets it for its workers from its own
      options, so export it only for a launch script that reads it. Every node must be able to reach
      that name.
    type: text
  MASTER_PORT:
    help: >-
      Gives the TCP port on node 0 where PyTorch processes meet. torchrun sets it for its workers
      from its own options, so export it only for a launch script that reads it. The port must be
      free there.
    type: int
    min: 0
    max: 65535
  TOKENIZERS_PARALLELISM:
    help: >-
      Decides whether Hugging Face tokenizers use several threads. Set it to false when data loaders
      fork worker processes; otherwise the library turns the threads off itself to avoid a deadlock,
      and warns in every worker.
    type: bool
  TORCH_NCCL_HIGH_PRIORITY:
    help: >-
      With 1, PyTorch runs collectives on a high-priority GPU stream, so that they start promptly
      while compute kernels are queued. It can improve overlap in sharded training. JAX does not
      read it.
    type: bool
    vendors: [nvidia, amd]
