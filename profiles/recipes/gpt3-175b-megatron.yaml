# Values from Megatron-LM's examples/gpt3/train_gpt3_175b_distributed.sh.
title: GPT-3 175B on Megatron
model: gpt3-175b
framework: megatron
hardware: [h100]
nodes: [16, 32, 48, 64, 96, 128]
# One copy of the model takes 128 GPUs, and the copies share 1536 sequences evenly.
other_nodes: devices % 128 == 0 and 1536 % (devices / 128) == 0
verified: transcribed from Megatron-LM's example; never run on GPUs
values:
  sequence: 2048
args:
  --micro-batch-size: 1
  --global-batch-size: 1536
  --tensor-model-parallel-size:
    value: 8
    why: Each layer is split over the 8 GPUs of one node, where NVLink is fast.
  --pipeline-model-parallel-size:
    value: 16
    why: Six layers on each node, so one copy of the model takes 16 nodes.
  --sequence-parallel:
  --vocab-size:
    value: 50256
    why: It pads to the same size as GPT-2's 50257, whether or not this Megatron adds a token.
  --init-method-std: 0.006
  --lr: 6.0e-5
  --min-lr: 6.0e-6
  --lr-decay-iters: 430000
  --lr-warmup-fraction: 0.001
