kind: flag
list: NEURON_CC_FLAGS
vendors: [neuron]
source: AWS Neuron documentation, Neuron Compiler CLI Reference Guide
rows:
  --distribution-strategy:
    help: >-
      Tells the compiler how the job is spread over devices. llm-training allows optimizations for
      runs that shard weights, gradients and optimizer state over data-parallel workers. Leave it
      out for other jobs.
    type: text
  --dump:
    help: >-
      Names a folder in which to keep the compiler's working files, which help when reporting a
      failed compilation. They are large, so give each job its own folder and leave the option out
      of ordinary runs.
    type: text
    source: apple/axlearn, Trainium launch scripts
  --enable-mixed-precision-accumulation:
    help: >-
      Keeps the running sums of operations such as softmax and layer norm in 32-bit floats and
      rounds only the result. That is more accurate in bf16 training for a little speed. Current
      compilers do it by default.
    type: switch
  --framework:
    help: >-
      Tells the compiler which format the model arrives in. XLA is the only documented value, and it
      is what JAX produces, so there is no reason to change it.
    type: text
  --internal-hlo2tensorizer-options:
    help: >-
      Passes undocumented options to the stage that reads the XLA graph. --remat-rope appears to
      recompute rotary position values instead of storing them. Keep the inner quotes; a newer
      compiler may reject the option.
    type: text
    unconfirmed: true
    source: apple/axlearn, Trainium launch scripts
  --internal-max-instruction-limit:
    help: >-
      Appears to set how many instructions a compiled program may have before the compiler gives up.
      Models with unrolled layers need a high limit and then compile slowly. It is internal, and a
      newer compiler may reject it.
    type: int
    min: 0
    unconfirmed: true
    source: apple/axlearn, Trainium launch scripts
  --internal-num-neuroncores-per-sengine:
    help: >-
      Appears to set how many physical cores the compiler treats as one device, so keep it equal to
      NEURON_RT_VIRTUAL_CORE_SIZE. It is an internal option; the documented one for this is
      --logical-nc-config.
    type: int
    min: 1
    unconfirmed: true
    source: apple/axlearn, Trainium launch scripts
  --logical-nc-config:
    help: >-
      Sets how many physical NeuronCores the compiler spreads each device's program over on
      Trainium2: 1, or the default of 2. It must agree with the runtime's NEURON_LOGICAL_NC_CONFIG,
      or the program will not load.
    type: int
    min: 1
  --model-type:
    help: >-
      Lets the compiler apply optimizations meant for one kind of model: generic (the default),
      transformer or unet-inference. A language model compiled as generic still works but may run
      slower.
    type: text
  --no-internal-hlo-remat:
    help: >-
      Appears to stop the compiler from recomputing activations on its own, leaving that choice to
      the model's policy. It is an internal option with no documentation, and a newer compiler may
      reject it.
    type: switch
    unconfirmed: true
    source: apple/axlearn, Trainium launch scripts
  -O1:
    help: >-
      Applies only the core optimizations, for the shortest compile time. The default, level 2,
      compiles for longer and may give faster steps. Give only one level.
    type: switch
  -O2:
    help: >-
      Asks for the default level of optimization, which balances compile time against step time. Try
      it in place of -O1 for a long run, where faster steps repay the wait. Give only one level.
    type: switch
  -O3:
    help: >-
      Asks for the most optimization. Steps may be faster, but compiling takes longer and needs more
      host memory, which a large model can exhaust. Give only one level.
    type: switch
  --target:
    help: >-
      Names the chip family to compile for, such as trn1, trn1n or trn2. It must match the nodes
      that run the job, because the runtime refuses a program built for another family.
    type: text
  --tensorizer-options:
    help: >-
      Passes undocumented options to the tensorizer, a middle stage of the compiler.
      --enable-hoist-fsdp-collectives appears to move weight gathers earlier. Keep the inner quotes,
      which hold the nested options together.
    type: text
    unconfirmed: true
    source: apple/axlearn, Trainium launch scripts
