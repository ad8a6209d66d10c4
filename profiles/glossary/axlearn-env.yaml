kind: env
source: AXLearn, common/launch.py
rows:
  DATA_DIR:
    help: >-
      Tells AXLearn where its TensorFlow Datasets are when --data_dir is not given; FAKE means
      synthetic text. With neither, it looks in tensorflow_datasets in the home folder, which
      compute nodes may lack.
    type: text
  DATA_SEED:
    help: >-
      Fixes the order of the training data, so that runs can be compared step by step. traindeck's
      AXLearn module and a Trainium fork of AXLearn read it. Apple's own modules and MaxText never
      do, so there it does nothing.
    type: int
    source: traindeck, files/traindeck_fuji.py; apoorvtintin/axlearn, common/input_lm.py
  DISTRIBUTED_COORDINATOR:
    help: >-
      Gives AXLearn the host:port on node 0 where its processes meet, when --distributed_coordinator
      is not given. All nodes need the same value. Leave it unset on TPUs.
    type: text
  NUM_PROCESSES:
    help: >-
      Gives AXLearn the number of nodes when --num_processes is not given. Start-up waits for that
      many processes, so too high a number ends in a timeout. Leave it unset on TPUs.
    type: int
    min: 1
  NUM_TPU_SLICES:
    help: >-
      Tells AXLearn how many TPU slices the job spans (default 1), so that it can add the compiler
      flags for traffic between slices. It matters only when TPU_TYPE names a TPU.
    type: int
    min: 1
  PROCESS_ID:
    help: >-
      Gives AXLearn this node's rank, counting from 0, when --process_id is not given. It must be
      worked out on each node, since no two may share it. Leave it unset on TPUs.
    type: int
    min: 0
  TPU_TYPE:
    help: >-
      Tells AXLearn which TPU it runs on, as in tpu-v5p-512, so that it can choose compiler flags
      for that generation. It then replaces LIBTPU_INIT_ARGS, and any flags that you exported there
      are lost.
    type: text
  XLA_OPTIONS_OVERRIDE:
    help: >-
      Changes or adds to the TPU compiler options that AXLearn derives from TPU_TYPE, as name=value
      pairs separated by commas and without dashes. Use it instead of LIBTPU_INIT_ARGS, which
      AXLearn overwrites.
    type: text
    vendors: [tpu]
    source: AXLearn, common/compiler_options.py
