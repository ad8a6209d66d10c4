kind: argument
framework: hf-flax
source: huggingface/transformers, examples/flax/language-modeling/run_mlm_flax.py
rows:
  --adam_beta1:
    help: >-
      Sets how long Adam remembers past gradients; at the default of 0.9 it averages over about ten
      steps. Higher values smooth the updates and react more slowly. It is seldom changed.
    type: number
    min: 0
    max: 1
  --adam_beta2:
    help: >-
      Sets how long Adam remembers the size of past gradients. RoBERTa uses 0.98 in place of the
      default 0.999, since a shorter memory keeps training with large batches stable.
    type: number
    min: 0
    max: 1
  --config_name:
    help: >-
      Names the folder or Hugging Face model whose config.json gives the layers and widths. Only the
      shape is taken, so the weights start at random. A hub name needs network access from the node.
    type: text
  --dataset_config_name:
    help: >-
      Picks the variant of the data set, often a language, such as unshuffled_deduplicated_no for
      Norwegian OSCAR. Data sets with several variants refuse to load without one.
    type: text
  --dataset_name:
    help: >-
      Names the Hugging Face data set to train on. It is downloaded and tokenized at the start, so a
      node with no internet access needs it in the cache beforehand.
    type: text
  --dtype:
    help: >-
      Chooses the number format for computing: float32 (the default), float16 or bfloat16. bfloat16
      is much faster on recent GPUs and TPUs, while float16 overflows easily and can give a NaN
      loss.
    type: text
  --eval_steps:
    help: >-
      Sets the training steps between evaluations, not their length as in MaxText. Each one reads
      the whole validation set and pauses training, so a small value slows the run.
    type: int
    min: 1
  --gradient_checkpointing:
    help: >-
      Computes each layer's activations again in the backward pass instead of storing them. That
      costs about a third more compute, so use it only when the batch or sequence does not otherwise
      fit.
    type: switch
  --learning_rate:
    help: >-
      Sets the peak learning rate, reached after warm-up and then lowered steadily to 0. Too high a
      rate makes the loss spike or become NaN, and too low a rate learns slowly.
    type: number
    min: 0
  --logging_steps:
    help: >-
      Sets the steps between lines that report the loss and the learning rate (default 500). None is
      printed at step 0, so a run shorter than this shows no loss at all.
    type: int
    min: 1
  --max_seq_length:
    help: >-
      Sets the tokens in each training sequence; longer text is cut. Memory grows with it, and it
      cannot exceed what the tokenizer and the model's positions allow.
    type: int
    min: 1
  --model_type:
    help: >-
      Picks the architecture, such as roberta, when training from scratch. Its default size is used
      unless --config_name gives another, and it must be one that the script's task supports.
    type: text
  --num_train_epochs:
    help: >-
      Sets how many times training goes through the data. With the data's size and the global batch
      it fixes the step count, and so how quickly the learning rate decays.
    type: number
    min: 0
  --output_dir:
    help: >-
      Names the folder for the saved model and its TensorBoard files. Each save replaces the one
      before, so give every run its own folder if you want to keep the results.
    type: text
  --overwrite_output_dir:
    help: >-
      Lets training go ahead in an output folder that already has files, which the script can
      otherwise refuse. A model saved there earlier is replaced at the next save.
    type: switch
  --per_device_eval_batch_size:
    help: >-
      Sets the sequences that each device handles at once in evaluation. It affects speed and
      memory, not learning, and can usually exceed the training batch since no gradients are kept.
    type: int
    min: 1
  --per_device_train_batch_size:
    help: >-
      Sets the sequences that each device trains on in a step; times the host's devices it gives the
      global batch. Lower it first when memory runs out.
    type: int
    min: 1
  --save_steps:
    help: >-
      Sets the steps between saves of the model's weights (default 500). The optimizer's state is
      not saved, so a stopped run cannot carry on exactly where it was.
    type: int
    min: 1
  --seed:
    help: >-
      Seeds the initial weights and the run's other random choices, such as dropout (default 42).
      Keep it fixed to compare runs, and change it to see how much of a difference is chance.
    type: int
  --warmup_steps:
    help: >-
      Sets the steps over which the learning rate climbs from 0 to its peak. With too few, a model
      trained from scratch can diverge at once; with more than the run has, it never reaches the
      peak.
    type: int
    min: 0
  --weight_decay:
    help: >-
      Shrinks the weights a little at each step, by this factor times the learning rate, to
      discourage overfitting. The default of 0 turns it off; too much keeps the model from fitting
      the data.
    type: number
    min: 0
