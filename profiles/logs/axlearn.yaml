framework: axlearn
first_step: 1
# The first average includes compilation.
warmup_steps: 1
lines:
  - anchor: "] loss="
    kind: step
    # The average step time comes only every 100 steps; the lines' own clock fills the gaps.
    clock: true
    fields:
      rank: process
      step: step
      loss: loss=
  - anchor: "Average step time:"
    kind: timing
    fields:
      rank: process
      step: step
      seconds: "Average step time:"
  - anchor: "Serialization of "
    kind: checkpoint
    fields: {step: checkpoints/step_}
  - anchor: "max_step: "
    kind: facts
    fields: {total_steps: "max_step:"}
  - anchor: "traindeck_fuji: "
    kind: facts
    fields: {total_steps: steps=, global_batch: global_batch=, sequence: sequence=, devices: devices=}
