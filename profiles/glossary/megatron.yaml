kind: argument
framework: megatron
source: Megatron-LM, megatron/training/arguments.py
rows:
  --adam-beta1:
    help: >-
      Sets how long Adam remembers past gradients; at the default of 0.9 it averages over about ten
      steps. Higher values smooth the updates and react more slowly. It is seldom changed.
    type: number
    min: 0
    max: 1
  --adam-beta2:
    help: >-
      Sets how long Adam remembers the size of past gradients. Large language models often use 0.95
      in place of the default 0.999, because a shorter memory adapts sooner and makes loss spikes
      less likely.
    type: number
    min: 0
    max: 1
  --bf16:
    help: >-
      Trains in bfloat16, which halves activation memory and is far faster than 32-bit floats, with
      no need for loss scaling. A NaN loss then stops the job. It cannot be combined with --fp16.
    type: switch
  --clip-grad:
    help: >-
      Scales the gradient down whenever its overall norm exceeds this value, so that one bad batch
      cannot wreck the weights. 0 turns it off. Compare it with the grad norm in the log to see how
      often it acts.
    type: number
    min: 0
  --distributed-timeout-minutes:
    help: >-
      Sets how long a process waits in a collective before it aborts the job (default 10). Raise it
      when building the data index or saving takes longer. A high value also lets a hung job hold
      its nodes for that long.
    type: int
    min: 1
  --eval-interval:
    help: >-
      Sets the training steps between validation passes. Frequent passes show overfitting sooner and
      take time from training. Megatron divides by it, so keep it positive even when --eval-iters is
      0.
    type: int
    min: 1
  --eval-iters:
    help: >-
      Sets how many batches each validation pass reads (default 100). More give a steadier
      validation loss and pause training for longer. 0 skips validation, as benchmarks do.
    type: int
    min: 0
  --global-batch-size:
    help: >-
      Sets the samples in each optimizer step over the whole job. It must be a multiple of the
      micro-batch size times the number of model copies, so check it when the node count changes.
      Changing it changes how the model learns.
    type: int
    min: 1
  --hidden-size:
    help: >-
      Sets the model's width, the length of the vector that stands for each token. The parameter
      count grows with its square. It must divide by the number of attention heads, and match any
      checkpoint that is loaded.
    type: int
    min: 1
  --init-method-std:
    help: >-
      Sets the standard deviation of the random initial weights (default 0.02). Very wide models use
      less, because large starting weights can make the first steps diverge. It has no effect on a
      resumed run.
    type: number
    min: 0
  --log-interval:
    help: >-
      Sets the steps between progress lines (default 100). Each line gives the mean over its
      interval and comes from the last rank. With a long interval, a short run prints almost
      nothing.
    type: int
    min: 1
  --log-throughput:
    help: >-
      Adds TFLOP/s per GPU to each progress line. It is worked out from the model's size, by a
      formula that changed in version 0.12, so compare runs of different versions by step time
      instead.
    type: switch
  --lr:
    help: >-
      Sets the peak learning rate, reached at the end of warm-up. Too high a rate makes the loss
      spike or become NaN, and too low a rate learns slowly. Larger models generally need lower
      rates.
    type: number
    min: 0
  --lr-decay-iters:
    help: >-
      Sets the steps over which the learning rate falls to --min-lr; the default is --train-iters.
      Give the full run's length when testing only its first steps, so that they follow the real
      schedule.
    type: int
    min: 1
  --lr-decay-style:
    help: >-
      Chooses how the learning rate falls from --lr to --min-lr after warm-up, such as linear (the
      default), cosine, constant or WSD. Resuming with a different style than the checkpoint's is
      refused.
    type: text
  --lr-warmup-fraction:
    help: >-
      Sets the share of the decay steps during which the learning rate climbs to its peak. Too short
      a warm-up can make early training diverge. It cannot be combined with --lr-warmup-iters.
    type: number
    min: 0
    max: 1
  --max-position-embeddings:
    help: >-
      Sets the longest sequence that the model supports, and with learned positions the size of
      their table. It must be at least --seq-length, so raise the two together.
    type: int
    min: 1
  --micro-batch-size:
    help: >-
      Sets the samples that one copy of the model handles in a single pass. Larger uses the GPU
      better; lower it first when memory runs out. It does not change the global batch, since
      gradients add up over passes.
    type: int
    min: 1
  --min-lr:
    help: >-
      Sets the floor that the learning rate decays to and then stays at, often a tenth of the peak.
      At the default of 0 the last steps learn almost nothing. It may not exceed --lr.
    type: number
    min: 0
  --mock-data:
    help: >-
      Trains on generated tokens, so no data set is needed. It is good for measuring speed, but the
      loss means nothing. A tokenizer must still be named, and --data-path cannot be given as well.
    type: switch
  --num-attention-heads:
    help: >-
      Sets how many query heads each attention layer has. Heads are shared out whole among GPUs, so
      the number must be a multiple of the tensor parallel size, and it must divide the hidden size.
    type: int
    min: 1
  --num-layers:
    help: >-
      Sets how many transformer blocks the model has. Memory and step time grow in proportion. It
      should divide by the pipeline size: new versions refuse otherwise, and some older ones
      silently drop the remainder.
    type: int
    min: 1
  --optimizer:
    help: >-
      Chooses the rule that updates the weights. adam is usual for language models and keeps two
      extra numbers per weight. sgd needs less memory but trains transformers poorly, so it mostly
      appears in speed tests.
    type: text
  --overlap-grad-reduce:
    help: >-
      Starts averaging gradients between model copies while the backward pass is still running,
      instead of after it. That hides network time, so it gains most when the copies are on
      different nodes.
    type: switch
  --overlap-param-gather:
    help: >-
      Fetches the updated weights from their shards during the next forward pass, instead of waiting
      for them all first. Megatron refuses it without --use-distributed-optimizer and
      --overlap-grad-reduce.
    type: switch
  --pipeline-model-parallel-size:
    help: >-
      Cuts the layers into this many stages, each on its own GPUs. Little data passes between
      stages, so they can span nodes. Stages sit idle unless a step has many more micro-batches than
      stages. It should divide the layer count.
    type: int
    min: 1
  --seed:
    help: >-
      Seeds the initial weights, dropout and the order of the data. Keep it fixed to compare runs or
      to resume, and change it to see how much of a difference is chance. Megatron refuses 0.
    type: int
    min: 1
  --seq-length:
    help: >-
      Sets the tokens in each training sample. Activation memory grows with it, and the work of
      attention with its square. It may not exceed --max-position-embeddings.
    type: int
    min: 1
  --sequence-parallel:
    help: >-
      Also splits the activations of norms and dropout among the tensor-parallel GPUs, which saves
      memory at no extra traffic. The sequence length must divide by the tensor parallel size; at
      size 1 it is ignored.
    type: switch
  --split:
    help: >-
      Divides the data into training, validation and test parts by three weights, such as 949,50,1.
      Changing it later moves documents between the parts, so validation losses are no longer
      comparable.
    type: text
  --tensor-model-parallel-size:
    help: >-
      Splits each layer's matrices over this many GPUs, which saves memory but makes them talk at
      every layer, so keep it within one node. It must divide the attention heads, and with the
      pipeline size the GPU count.
    type: int
    min: 1
  --tokenizer-type:
    help: >-
      Chooses the tokenizer, which must be the one that prepared the data. NullTokenizer needs only
      --vocab-size, Llama2Tokenizer needs --tokenizer-model, and GPT2BPETokenizer needs --vocab-file
      and --merge-file.
    type: text
  --train-iters:
    help: >-
      Sets the optimizer steps of the whole run, including those before a resume. The learning rate
      schedule is derived from it, so changing it on resume can be refused unless
      --override-opt_param-scheduler is given.
    type: int
    min: 0
  --transformer-impl:
    help: >-
      Chooses whose layers build the model. transformer_engine has the fast fused kernels and FP8
      but must be installed; local uses Megatron's own, which are slower and can help to isolate a
      kernel fault.
    type: text
  --use-distributed-optimizer:
    help: >-
      Shards the optimizer's state over the data-parallel GPUs instead of copying it to each. In
      bf16 that cuts memory from 18 bytes per parameter towards 6 as copies are added, with about
      the same traffic.
    type: switch
  --vocab-size:
    help: >-
      Gives the number of distinct tokens when the tokenizer has no file to say so, as with
      NullTokenizer. Megatron pads it to a multiple of 128 times the tensor parallel size, and older
      versions add one token first.
    type: int
    min: 1
  --weight-decay:
    help: >-
      Shrinks the weights a little at each step, by this factor times the learning rate, so that
      they do not grow without limit. The default is 0.01, and 0 turns it off. Too much keeps the
      model from fitting the data.
    type: number
    min: 0
