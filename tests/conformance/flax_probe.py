"""Runs in the Flax environment: `flax_probe.py build|compile`, with a JSON list of argument lists
on standard input. Prints one JSON answer for each."""

import json
import math
import sys
from pathlib import Path

import jax

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "profiles/files"))
import train_mlm  # noqa: E402

WEIGHT_COUNTS = {}


def build(args):
    """The number of weights in the model that these arguments give."""
    shape = repr([getattr(args, name) for name in (*train_mlm.SHAPE, "vocab_size", "dtype")])
    shape += repr((args.max_position_embeddings, args.gradient_checkpointing))
    train_mlm.build_optimizer(args)
    if shape not in WEIGHT_COUNTS:
        leaves = jax.tree.leaves(train_mlm.build_model(args).params_shape_tree)
        WEIGHT_COUNTS[shape] = sum(math.prod(leaf.shape) for leaf in leaves)
    return WEIGHT_COUNTS[shape]


def compile_step(args):
    """The bytes that the compiled step needs on each of two devices. Nothing is allocated."""
    devices = jax.local_devices()[:2]
    model = train_mlm.build_model(args)
    _, optimizer = train_mlm.build_optimizer(args)
    state = jax.eval_shape(lambda: train_mlm.new_state(args, model, optimizer))
    batch = [array[0] for array in train_mlm.draw_batch(args, *train_mlm.load_text(args), step=1)]
    inputs = jax.tree.map(
        lambda leaf: jax.ShapeDtypeStruct((len(devices), *leaf.shape), leaf.dtype), (state, *batch)
    )
    step = train_mlm.build_step(args, model, optimizer, devices)
    used = step.lower(*inputs).compile().memory_analysis()
    passed = used.argument_size_in_bytes + used.output_size_in_bytes - used.alias_size_in_bytes
    return passed + used.temp_size_in_bytes


for words in json.load(sys.stdin):
    try:
        answer = {"build": build, "compile": compile_step}[sys.argv[1]](train_mlm.parse(words))
    except SystemExit:
        answer = "refused"
    print(json.dumps(answer), flush=True)
