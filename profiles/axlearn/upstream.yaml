# What AXLearn's experiments/text/gpt/fuji.py makes of the final --config and --mesh_selector.
title: AXLearn's fuji configs
values:
  config: {expr: "default(arg('--config'), '')"}
  config_size:
    expr: >-
      if contains(config, '-1B-') then '1B' else if contains(config, '-3B-') then '3B'
      else if contains(config, '-7B-') then '7B' else if contains(config, '-8B-') then '8B'
      else if contains(config, '-70B-') then '70B' else if contains(config, '-405B-') then '405B'
      else 'test'
  config_version:
    expr: >-
      if contains(config, '-v1') then 'v1' else if contains(config, '-v3-tiktoken') then 'v3-tiktoken'
      else if contains(config, '-v3') then 'v3' else 'v2'
  config_base: {expr: "'fuji-' ~ config_size ~ '-' ~ config_version"}
  config_flash: {expr: "contains(config, '-flash')"}
  config_fp8: {expr: "contains(config, '-fp8') and config_size != 'test'"}
  config_single_host: {expr: "contains(config, '-single-host') and one_of(config_size, '1B 3B 7B 8B')"}
  config_golden: {expr: "config == 'fuji-golden-run-test-' ~ config_version"}
  config_exists:
    expr: >-
      config_golden or (
      one_of(config_size, if one_of(config_version, 'v1 v2') then 'test 7B 70B'
      else if config_version == 'v3' then 'test 1B 3B 7B 70B 405B' else 'test 1B 3B 8B 70B 405B')
      and config == config_base ~ (if config_flash then '-flash' else '')
      ~ (if config_fp8 then '-fp8' else '') ~ (if config_single_host then '-single-host' else ''))
  config_sequence:
    expr: >-
      if config_size == 'test' then 64 else if config_version == 'v1' then 2048
      else if config_version == 'v2' then 4096 else 8192
  config_batch:
    expr: >-
      if config_size == 'test' then 32
      else (if config_single_host then 16 else 2048) / (if config_version == 'v2' then 2 else 1)
  config_steps:
    expr: >-
      if config_golden then 5 else if config_size == 'test' then 3000
      else if config_version == 'v2' then 524288 else if config_version != 'v1' then 983040
      else if config_size == '70B' then 367001 else 262144

  selector: {expr: "default(arg('--mesh_selector'), '')"}
  selector_gpus:
    expr: if matches(selector, '*-512') then 512 else if matches(selector, '*-1024') then 1024 else 256
  selects_p5:
    expr: >-
      selector == 'gpu-p5.48xlarge-' ~ selector_gpus or selector == 'gpu-p4de.24xlarge-' ~ selector_gpus
  selects_a3:
    expr: >-
      selector == 'gpu-a3-highgpu-8g-' ~ selector_gpus or selector == 'gpu-a3-megagpu-8g-' ~ selector_gpus
      or selector == 'gpu-a3-ultragpu-8g-' ~ selector_gpus
  selects_a4: {expr: "selector == 'gpu-a4-highgpu-8g-' ~ selector_gpus"}
  selects_v5p: {expr: "matches(selector, 'tpu-v5p-*')"}
  neuron_rule:
    expr: >-
      one_of(selector, 'neuron-trn2.48xlarge-64 neuron-trn2n.48xlarge-64')
      and not one_of(config_size, 'test 405B')
  # The fsdp axis of the rule that matches: -1 for all the devices left, and 0 if no rule does.
  rule_fsdp:
    expr: >-
      if neuron_rule then -1
      else if one_of(config_size, '7B 8B') then (
      if selects_p5 or selects_a3 or selects_a4 then 8
      else if one_of(selector, 'tpu-v4-1024 tpu-v4-2048') then 16
      else if one_of(selector, 'tpu-v5litepod-256 tpu-v5litepod-256-2 tpu-v5litepod-256-4') then 256
      else if selects_v5p then (if config_size == '7B' then 64 else 8)
      else if config_size == '7B' and one_of(selector, 'tpu-v6e-256-2 tpu-v6e-256-4 tpu-v6e-256-8') then 256
      else 0)
      else if config_size == '70B' then (
      if selects_p5 and selector_gpus > 256 then 128 else if selects_a3 then 64 else if selects_a4 then 16
      else if selects_v5p then -1
      else if one_of(selector, 'tpu-v5litepod-256-4 tpu-v6e-256 tpu-v6e-256-4 tpu-v6e-256-8') then 256
      else if one_of(selector, 'tpu-7x-128 tpu-7x-256') then 128 else 0)
      else if config_size == '405B' then (
      if selects_v5p then -1 else if matches(selector, 'tpu-7x-*') then 256 else 0)
      else 0
  rule_matches: {expr: rule_fsdp != 0}
  rule_fp8:
    expr: config_fp8 and one_of(config_size, '7B 70B') and (selects_a3 or selects_a4)
  accumulation:
    expr: >-
      if rule_matches and ((neuron_rule and config_size == '3B') or one_of(selector, 'tpu-v5litepod-256 tpu-v6e-256'))
      then 4 else 1
  # Named by what stays on the device, so a rule that offloads all but a layer's input counts as full.
  rule_recompute:
    expr: >-
      if not rule_matches or matches(selector, 'gpu-*') or matches(selector, 'tpu-v4-*') then 'attention'
      else if neuron_rule then (if config_size == '70B' then 'qkv-mlp' else 'attention')
      else if one_of(config_size, '7B 8B') then (
      if selects_v5p and config_size == '8B' then 'attention'
      else if selects_v5p or selector == 'tpu-v5litepod-256-4' then 'dots' else 'full')
      else if config_size == '405B' then 'offload'
      else if selects_v5p then 'qkv'
      else if one_of(selector, 'tpu-v5litepod-256-4 tpu-v6e-256') then 'full' else 'offload'
  config_tensor: {expr: if neuron_rule then 4 else 1}
  config_fsdp:
    expr: >-
      if rule_matches then rule_fsdp else if config_size == 'test' then 1
      else if one_of(config_size, '70B 405B') then -1 else 8
