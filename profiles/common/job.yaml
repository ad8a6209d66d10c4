# The lowest layer of every plan.
title: Every job
values:
  devices: {expr: nodes * devices_per_node}
  tokens_per_step: {expr: global_batch * sequence}
  one_machine: {expr: scheduler == 'local'}
env:
  PYTHONUNBUFFERED:
    value: 1
    why: The monitor reads the log, so step lines must reach it as they are printed.
checks:
  - id: cluster-lacks-hardware
    when: one_machine and device_file != ''
    assert: contains(site_devices, ' ' ~ device_file ~ ' ')
    severity: warning
    stops_submit: true
    message: "{cluster} has no {device}: /dev/{device_file} does not exist there."
    fix: Choose a cluster that has this hardware, or try the practice model on cpu.
  - id: one-machine
    when: one_machine and device_file != ''
    assert: nodes == 1
    severity: warning
    stops_submit: true
    message: "{cluster} is one machine, so {nodes} nodes would compete for the same devices."
    fix: Use one node, or choose a Slurm cluster.
