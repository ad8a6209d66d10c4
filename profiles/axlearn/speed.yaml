title: AXLearn's published speeds
values:
  # Step times hold only for the config's own batch, mesh and precision.
  as_published:
    expr: >-
      global_batch == config_batch and not config_single_host and final_sequence == config_sequence
      and mesh_fsdp == rule_fsdp and mesh_model == 1 and final_precision == 'bf16'
      and final_recompute == rule_recompute and config_flash
  published_seconds:
    expr: >-
      if config_base == 'fuji-7B-v2' then (
      if hardware == 'p5' and devices == 256 then 1.78
      else if hardware == 'tpu-v5e' and devices == 1024 then 2.21 else 0)
      else if config_base == 'fuji-70B-v2' then (
      if hardware == 'p5' and devices == 512 then 12.9
      else if hardware == 'tpu-v6e' and devices == 256 then 19.5
      else if hardware == 'tpu-v6e' and devices == 1024 then 4.9 else 0)
      else 0
cases:
  - when: as_published and published_seconds > 0
    values:
      expected_step_seconds: {expr: published_seconds}
      expected_source: the comments in AXLearn's experiments/text/gpt/fuji.py
