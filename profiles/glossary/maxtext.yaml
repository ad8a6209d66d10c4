kind: argument
framework: maxtext
source: MaxText 0.2.7, configs/base.yml and configs/types.py
rows:
  async_checkpointing:
    help: >-
      Writes checkpoints in the background while training goes on, which takes host memory for a
      copy of the state. When it is false each save stops training until it is done, which makes a
      failing save easier to diagnose.
    type: bool
  attention:
    help: >-
      Chooses the attention kernel. dot_product runs anywhere but stores every score, flash saves
      that memory, cudnn_flash_te is the fused GPU kernel and needs Transformer Engine, and
      autoselected lets MaxText decide.
    type: text
  base_output_directory:
    help: >-
      Sets the folder or gs:// bucket under which each run keeps its checkpoints, metrics and
      TensorBoard files. Every node must be able to write to it, so on a cluster use shared storage
      and an absolute path.
    type: text
  data_shuffle_seed:
    help: >-
      Seeds the order in which training examples are read while enable_data_shuffling is on. Keep it
      the same when resuming or comparing runs, or they will see different data.
    type: int
  dataset_type:
    help: >-
      Chooses the input pipeline, such as synthetic, tfds, grain, hf or c4_mlperf. Synthetic data
      needs no files and is good for measuring speed, but its loss means nothing. The others each
      need their own path settings.
    type: text
  dcn_data_parallelism:
    help: >-
      Sets how many copies of the model are spread across slices, which on GPUs are usually nodes.
      Only gradients cross the network, so this suits slow links. All dcn values must multiply to
      the slice count; one may be -1 to take the rest.
    type: int
    min: -1
  enable_checkpointing:
    help: >-
      Turns the saving and loading of checkpoints on or off. Benchmarks turn it off to avoid the
      pauses and disk use. Without it a stopped job loses all its progress, and load_parameters_path
      cannot be used.
    type: bool
  enable_goodput_recording:
    help: >-
      Sends the times of start-up and of each step to Google Cloud Logging, to work out how much of
      the job was useful training. It is on by default and needs Google Cloud credentials, so turn
      it off elsewhere.
    type: bool
  hardware:
    help: >-
      Tells MaxText what it runs on, and so how its processes find each other. gpu means one process
      per node and gpu_multiprocess one per GPU. The default is tpu, so any other machine has to set
      it.
    type: choice
    choices: [tpu, gpu, gpu_multiprocess, cpu]
  ici_fsdp_parallelism:
    help: >-
      Shards weights and optimizer state over this many devices of a slice or GPU node, gathering
      each layer when needed. That saves memory and needs fast links. All ici values must multiply
      to the devices in a slice; one may be -1 to take the rest.
    type: int
    min: -1
  init_weights_seed:
    help: >-
      Seeds the random initial weights. Keep it and data_shuffle_seed fixed to compare the loss
      curves of two runs, and change it to see how much of a difference is chance.
    type: int
  learning_rate:
    help: >-
      Sets the peak learning rate, which is reached after warm-up and then decays. Too high a rate
      makes the loss spike or become NaN; too low a rate learns slowly. Revisit it when the global
      batch changes a lot.
    type: number
    min: 0
  max_segments_per_seq:
    help: >-
      Sets the most documents that may be packed into one sequence. cudnn_flash_te with packing on
      GPUs refuses to start without a positive value. Keep it above what the data really packs, or
      attention can silently go wrong.
    type: int
    min: -1
  max_target_length:
    help: >-
      Sets the tokens in each training sequence. Activation memory grows in step with it and the
      work of attention with its square, so a longer sequence often needs a smaller
      per_device_batch_size.
    type: int
    min: 1
  metrics_file:
    help: >-
      Names a local file that receives one JSON object per step, with the loss, the step time and
      other figures. It is easier for scripts to read than the log. When it is empty, no file is
      written.
    type: text
  model_name:
    help: >-
      Picks one of MaxText's model files, such as llama2-7b, which fixes the layers, widths and
      vocabulary. Passing a different value for a key that the file fixes is refused unless
      override_model_config is true.
    type: text
  monitor_goodput:
    help: >-
      Runs a background task that works out the useful share of the job's time from the records in
      Google Cloud Logging and uploads it. It is on by default and needs Google Cloud credentials,
      so turn it off elsewhere.
    type: bool
  per_device_batch_size:
    help: >-
      Sets the sequences per device in each step; times all the devices it gives the global batch,
      whatever the parallelism. It may be a fraction when devices share a sequence. Lower it first
      when memory runs out.
    type: number
    min: 0
  remat_policy:
    help: >-
      Chooses which activations are kept for the backward pass and which are computed again. full
      keeps the least and is slowest; minimal and minimal_with_context keep much more and are
      faster. Move towards full when memory runs out.
    type: text
  run_name:
    help: >-
      Names the run's folder under base_output_directory, and must be the same on every node. With
      checkpointing on, reusing a name resumes from that run's latest checkpoint, whether or not you
      meant to.
    type: text
  scan_layers:
    help: >-
      When true, one layer is compiled and run in a loop, which keeps compilation short. When false,
      every layer is compiled separately, which is slow but can give faster steps. The two lay out
      checkpoints differently.
    type: bool
  steps:
    help: >-
      Sets the step at which training ends, counted from the start of the run, so a resumed run does
      only what is left. By default the learning rate schedule stretches to the same length; -1
      takes the length from the schedule instead.
    type: int
    min: -1
  use_iota_embed:
    help: >-
      Looks up token embeddings by multiplying with a one-hot matrix instead of by indexing. The
      result is the same. It does more arithmetic but shards better when the embedding table is
      split over devices.
    type: bool
