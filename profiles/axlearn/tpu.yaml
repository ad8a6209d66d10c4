title: AXLearn on TPUs
env:
  TPU_TYPE:
    expr: "'tpu-' ~ tpu_slice"
    why: The launcher picks its compiler flags by this, and overwrites LIBTPU_INIT_ARGS with them.
  NUM_TPU_SLICES: {expr: slices}
args:
  --mesh_selector:
    expr: "'tpu-' ~ tpu_slice ~ (if slices > 1 then '-' ~ slices else '')"
    why: The slice's name, and then the number of slices if there are several.
