title: Megatron
about: NVIDIA's Megatron-LM, on PyTorch. It runs from its source tree
aliases: [megatron-lm]
parameters:
  steps:
    default: 50
    type: int
    min: 1
    help: How many optimizer steps to run.
  seed:
    default: 1234
    type: int
    min: 1
    help: Seeds the weights, dropout and the order of the data. Megatron refuses 0.
values:
  total_steps: {expr: arg('--train-iters')}
  global_batch: {expr: arg('--global-batch-size')}
  tokens_per_step: {expr: global_batch * arg('--seq-length')}
env:
  CUDA_DEVICE_MAX_CONNECTIONS:
    value: 1
    why: With tensor parallelism Megatron refuses to start unless this is 1.
launcher:
  run: [torchrun]
  help: >-
    PyTorch's launcher. It runs once on each node, starts one worker for each GPU and tells every
    worker its rank and where to meet the others.
launcher_args:
  --nproc_per_node: {expr: devices_per_node}
  --nnodes: {expr: nodes}
  --node_rank: {ref: rank}
  --master_addr: {ref: coordinator}
  --master_port: {ref: port}
program:
  run: [pretrain_gpt.py]
  help: Megatron's training script for decoder-only models, at the top of the Megatron-LM checkout.
args:
  --num-layers: {expr: layers}
  --hidden-size: {expr: hidden}
  --num-attention-heads: {expr: heads}
  --seq-length: {expr: sequence}
  --max-position-embeddings: {expr: arg('--seq-length')}
  --train-iters: {expr: steps}
  --seed: {expr: seed}
  --bf16:
  --transformer-impl: transformer_engine
  --optimizer: adam
  --adam-beta1: 0.9
  --adam-beta2: 0.95
  --weight-decay: 0.1
  --clip-grad: 1.0
  --lr-decay-style: cosine
  --use-distributed-optimizer:
  --overlap-grad-reduce:
  --overlap-param-gather:
  --distributed-timeout-minutes: 120
  --mock-data:
  --tokenizer-type: NullTokenizer
  --split: 949,50,1
  --log-interval:
    value: 1
    why: The monitor gets one point for each line.
  --log-throughput:
  --eval-iters: 0
  --eval-interval: 1000
checks:
  - id: no-checkout
    assert: checkout != ''
    severity: warning
    message: "Megatron runs from its source tree, and {cluster} names none, so pretrain_gpt.py will not be found."
    fix: "In clusters.yaml, add to this cluster: checkouts: {{megatron: ~/Megatron-LM}}"
