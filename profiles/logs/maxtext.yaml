framework: maxtext
first_step: 0
# The timer measures dispatch, so the steps just after compilation are wrong too.
warmup_steps: 3
lines:
  - anchor: "completed step:"
    kind: step
    fields:
      step: "completed step:"
      seconds: "seconds:"
      loss: "loss:"
      tokens_per_second: {label: "Tokens/s/device:", scope: device}
  - anchor: "average loss after step="
    kind: eval
    fields: {loss: "eval_loss="}
  - anchor: "eval metrics after step:"
    kind: eval
    fields: {loss: "loss="}
  - anchor: "Completed eval after train step"
    kind: eval
    fields: {loss: "loss="}
  - anchor: "aved a checkpoint at step"
    kind: checkpoint
    fields: {step: "at step"}
  - anchor: "Config param "
    kind: facts
    fields:
      total_steps: "param steps:"
      sequence: "param max_target_length:"
      global_batch: "param global_batch_size_to_train_on:"
  - anchor: "Num_devices:"
    kind: facts
    fields: {devices: "Num_devices:"}
