title: GPT-3 52k on MaxText
model: gpt3-52k
framework: maxtext
hardware: [cpu]
nodes: [1, 2, 4]
verified: trained on 2 CPU nodes with MaxText 0.2.7
parameters:
  sequence: {default: 256, max: 2048}
args:
  learning_rate:
    value: 0.01
    why: High enough that the loss of so small a model moves within 30 steps.
  metrics_file:
    join: [{ref: job_dir}, /metrics-, {ref: rank}, .jsonl]
    why: Each node writes its own.
