# What the A3 scripts and their launcher, gpu_multi_process_run.sh, set in June 2024 beyond today's job.
title: The A3 scripts of June 2024
cases:
  - when: june_2024
    env:
      NCCL_DEBUG:
        value: INFO
        why: As the launcher of June 2024 had it. WARN keeps the log readable.
      NCCL_DEBUG_SUBSYS: {value: "INIT,GRAPH,ENV,TUNING,NET,VERSION", when: hardware == 'a3'}
      CUDA_VISIBLE_DEVICES: {expr: indexes(devices_per_node), when: hardware == 'a3plus'}
      TF_CPP_MAX_LOG_LEVEL: 100
      TF_CPP_VMODULE: profile_guided_latency_estimator=10
      XLA_FLAGS:
        flags:
          --xla_dump_to:
            join: [{ref: job_dir}, /output/, {ref: job_id}, /HLO_dumps/]
            why: Under the job's directory, where the scripts name a Google bucket.
    args:
      profiler: {value: xplane, when: nodes > 1 and steps > 1}
