"""Puts jobs through MaxText's own configuration and mesh rules. It runs in MaxText's environment.

Usage: maxtext_validate.py JOBS RESULTS. Each result is MaxText's refusal or its global batch.
"""

import json
import sys
import unittest  # noqa: F401  With this loaded, MaxText raises its errors instead of exiting.
from pathlib import Path
from unittest import mock

import jax  # type: ignore[import-not-found]
from maxtext.configs import pyconfig  # type: ignore[import-not-found]
from maxtext.utils import max_utils, train_utils  # type: ignore[import-not-found]


def validate(job):
    devices, slices = job["devices"], job["slices"]
    # Only the machine is a stand-in: its devices, its slices and the meeting of its nodes.
    chips = mock.patch.object(jax, "devices", return_value=jax.devices()[:1] * devices)
    groups = mock.patch.object(max_utils, "get_num_slices", return_value=slices)
    meeting = mock.patch.object(max_utils, "maybe_initialize_jax_distributed_system")
    with chips, groups, meeting:
        config = pyconfig.initialize(["train.py", *job["arguments"], "log_config=false"])
    train_utils.validate_train_config(config)
    max_utils.fill_unspecified_mesh_axes(list(config.ici_parallelism), devices // slices, "ICI")
    max_utils.fill_unspecified_mesh_axes(list(config.dcn_parallelism), slices, "DCN")
    return {"global_batch": config.global_batch_size_to_train_on}


def main():
    results = []
    for job in json.loads(Path(sys.argv[1]).read_text()):
        try:
            results.append(validate(job))
        except (AssertionError, ValueError) as error:
            results.append({"refusal": str(error)[:300]})
    Path(sys.argv[2]).write_text(json.dumps(results))


if __name__ == "__main__":
    main()
