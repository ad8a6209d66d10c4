title: Megatron
runtime:
  megatron: 0.21.0
checks:
  - id: no-checkout
    assert: checkout != ''
    severity: warning
    message: "Megatron runs from its source tree, and {cluster} names none, so its script will not be found."
    fix: "In clusters.yaml, add to this cluster: checkouts: {{megatron: ~/Megatron-LM}}"
