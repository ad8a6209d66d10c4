kind: env
source: MaxText, gpu_multi_process_run.sh
rows:
  BASE_OUTPUT_PATH:
    help: >-
      Names the output folder in some of MaxText's test scripts. One of them dumps compiler files
      under it without ever setting it. The trainer itself takes base_output_directory instead.
    type: text
    source: MaxText, A3 benchmark and test scripts
  COMMAND:
    help: >-
      Holds the command line that MaxText's GPU launch script runs once on each node. If that
      command is not found, the script waits forever instead of failing. The trainer itself does not
      read it.
    type: text
  CONTI_PARAMS:
    help: >-
      With 1, AMD's Llama script adds --use-contiguous-parameters-in-local-ddp, which Megatron does
      not know, so the job stops at start-up. Only that script reads it; leave it unset.
    type: int
    source: ROCm/Megatron-LM, Llama training scripts
  GPUS_PER_NODE:
    help: >-
      Tells a launch script how many GPUs each node has. Megatron's examples turn it into a worker
      count, while MaxText's script demands it and never uses it. The trainers themselves do not
      read it.
    type: int
    min: 1
  OUTPUT_PATH:
    help: >-
      Tells MaxText's benchmark scripts where to write results and compiler dumps; by default they
      use a Google bucket that you probably cannot write to. The trainer itself takes
      base_output_directory instead.
    type: text
    source: MaxText, A3 benchmark and test scripts
  REPLICATED_JOB_NAME:
    help: >-
      Holds the name of a pod's group of jobs within a Kubernetes JobSet. Google's XPK launcher sets
      it as part of the coordinator's host name. Outside Kubernetes there is no reason to set it.
    type: text
    source: AI-Hypercomputer/xpk, workload templates
  RESUME_JOB_ID:
    help: >-
      Makes the launch script of a Trainium fork of AXLearn reuse an earlier Slurm job's folder, and
      so its checkpoints. AXLearn itself does not read it: to resume, give the old --trainer_dir.
    type: text
    source: apoorvtintin/axlearn, run_trainer.sh
  RUN_NAME:
    help: >-
      Names the run in MaxText's benchmark scripts, which by default take it from each host's clock,
      so that hosts can disagree. The trainer itself does not read it and takes run_name instead.
    type: text
    source: MaxText, A3 benchmark and test scripts
  TE_BF16:
    help: >-
      This is the later name of TE_FP16 in AMD's Llama script for Megatron, where 1 selects
      Transformer Engine layers. Only that script reads it; when running Megatron directly, use
      --transformer-impl and --bf16.
    type: int
    source: ROCm/Megatron-LM, Llama training scripts
  TE_FP16:
    help: >-
      With 1, an early AMD Llama script for Megatron uses Transformer Engine layers. Despite the
      name, training stays in bf16. Only that script reads it; when running Megatron directly, use
      --transformer-impl.
    type: int
    source: ROCm/Megatron-LM, Llama training scripts
  TE_FP8:
    help: >-
      With 1, AMD's Llama script for Megatron adds the arguments for 8-bit matrix multiplies; with 0
      it trains in bf16. Only that script reads it. When running Megatron directly, use
      --fp8-format.
    type: int
    source: ROCm/Megatron-LM, Llama training scripts
  USE_GPUDIRECT:
    help: >-
      Tells MaxText's GPU launch script which set of network variables to export: tcpx or fastrak.
      Any other value, even tcpxo, silently exports none. The trainer itself does not read it.
    type: text
