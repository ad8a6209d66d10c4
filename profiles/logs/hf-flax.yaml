framework: hf-flax
first_step: 1
warmup_steps: 1
lines:
  # files/train_mlm.py. Its rate is for all devices together.
  - anchor: "mlm step "
    kind: step
    fields:
      step: "mlm step"
      total_steps: {after: step, label: /}
      loss: loss
      seconds: seconds
      tokens_per_second: tokens/s
  - anchor: "mlm start:"
    kind: facts
    fields: {devices: devices, global_batch: batch, sequence: sequence}
  - anchor: "mlm checkpoint at step"
    kind: checkpoint
    fields: {step: "at step"}
  # transformers' example scripts, which print no time.
  - anchor: "| Eval Loss:"
    kind: eval
    fields: {loss: "Eval Loss:"}
  - anchor: ", Acc:"
    kind: eval
    fields: {loss: "| Loss:"}
  - anchor: ", Learning Rate:"
    kind: step
    fields: {step: "Step... (", loss: "| Loss:"}
  - anchor: "Total train batch size (w. parallel & distributed) ="
    kind: facts
    fields: {global_batch: "distributed) ="}
  - anchor: "Total optimization steps ="
    kind: facts
    fields: {total_steps: "steps ="}
