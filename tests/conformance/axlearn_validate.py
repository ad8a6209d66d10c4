"""Builds plans with AXLearn's own code, and writes what it made of each.

Usage, in AXLearn's environment: axlearn_validate.py CASES.json RESULTS.json
"""

import functools
import json
import math
import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import jax
import numpy
from absl import flags
from axlearn.common import compiler_options, launch_trainer, launch_trainer_main, trainer, utils
from axlearn.experiments.text.gpt import c4_trainer

# Building all the named configs takes seconds.
c4_trainer.named_trainer_configs = functools.cache(c4_trainer.named_trainer_configs)
SPECS = {}


def stand_in_devices(case):
    per_node = case["devices"] // case["nodes"]
    per_slice = case["devices"] // int(os.environ.get("NUM_TPU_SLICES", 1))
    platform = flags.FLAGS.jax_backend
    return [
        SimpleNamespace(platform=platform, process_index=i // per_node, slice_index=i // per_slice)
        for i in range(case["devices"])
    ]


def build_mesh(cfg, devices):
    """AXLearn's own rules, short of placing the axes on a physical network."""

    def in_order(mesh_shape, *, devices):
        return devices.reshape(mesh_shape)

    with mock.patch.object(utils, "build_standard_mesh", in_order):
        shape = utils.create_device_mesh(cfg.mesh_shape, devices=devices).shape
    cpus = numpy.array(jax.devices()[: len(devices)])
    return jax.sharding.Mesh(cpus.reshape(shape), cfg.mesh_axis_names)


def on_the_plans_backend():
    """FP8 layers refuse to be built on anything but a GPU."""
    return mock.patch("jax.default_backend", lambda: flags.FLAGS.jax_backend)


def held_weights(cfg, mesh):
    """The weights on one device. JAX raises an error if an axis does not divide its dimension."""
    key = cfg.model.debug_string()
    if key not in SPECS:
        with on_the_plans_backend():
            model = cfg.model.clone(name="model").instantiate(parent=None)
        SPECS[key] = utils.flatten_items(model.create_parameter_specs_recursively())
    return sum(
        math.prod(jax.NamedSharding(mesh, spec.mesh_axes).shard_shape(tuple(spec.shape)))
        for _, spec in SPECS[key]
    )


def compiled_bytes(cfg, mesh):
    with on_the_plans_backend():
        built = cfg.instantiate(parent=None, devices=mesh.devices)
    memory = built.compile_train_step().memory_analysis()
    return memory.argument_size_in_bytes + memory.temp_size_in_bytes


def judge(case):
    flags.FLAGS.unparse_flags()
    assert flags.FLAGS(["trainer", *case["args"]]) == ["trainer"]
    os.environ["DATA_DIR"] = flags.FLAGS.data_dir
    if "TPU_TYPE" in os.environ:
        compiler_options.default_xla_options(
            instance_type=os.environ["TPU_TYPE"],
            num_slices=int(os.environ["NUM_TPU_SLICES"]),
            backend="tpu",
        )

    devices = stand_in_devices(case)
    info = mock.Mock()
    with mock.patch("jax.devices", lambda: devices), mock.patch("absl.logging.info", info):
        cfg = launch_trainer.get_trainer_config()
    rules = [call.args[2] for call in info.call_args_list if "mesh rule" in str(call.args[0])]
    mesh = build_mesh(cfg, devices)
    with mesh:
        cfg.input.input_dispatcher.clone(name="dispatcher").instantiate(parent=None)
    accumulation = cfg.learner.forward_fn_transformation
    return {
        "mesh": {axis: size for axis, size in mesh.shape.items() if size > 1},
        "rule_matches": any(rule is not trainer.REQUIRED for rule in rules),
        "accumulation": accumulation.steps if accumulation else 1,
        "global_batch": cfg.input.input_dispatcher.global_logical_batch_size,
        "sequence": cfg.input.source.max_sequence_length,
        "steps": cfg.max_step,
        "fp8": "FP_8" in cfg.model.debug_string(),
        "held_weights": held_weights(cfg, mesh),
        "compiled_bytes": compiled_bytes(cfg, mesh) if case["compile"] else None,
    }


def main(cases_path, results_path):
    cases = json.loads(Path(cases_path).read_text())
    jax.config.update("jax_num_cpu_devices", max(case["devices"] for case in cases))
    jax.config.update("jax_default_prng_impl", "rbg")
    launch_trainer_main.measurement.define_flags()
    results = []
    for case in cases:
        with mock.patch.dict(os.environ, case["env"]):
            try:
                results.append(judge(case))
            except (ValueError, KeyError, ImportError, flags.Error) as error:
                results.append({"error": repr(error)})
    Path(results_path).write_text(json.dumps(results))


if __name__ == "__main__":
    main(*sys.argv[1:])
