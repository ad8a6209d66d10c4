title: Llama 2 on Megatron
checks:
  - id: untuned
    assert: hardware == 'mi300x' and nodes == 1
    severity: note
    message: AMD gives these values for one MI300X node. For this job they are derived from those.
    fix: Expect it to start, and to gain from tuning its batch and parallelism.
