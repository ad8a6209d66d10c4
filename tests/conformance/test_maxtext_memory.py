"""The TPU compiler accepts the plans and their flags, and its memory is near the estimate.

MaxText compiles ahead of time for a slice that is not there. Each plan takes minutes of one CPU.
"""

import os
import re
import subprocess

import pytest
from support import frameworks
from support.plans import values

TOLERANCE = 0.15


@pytest.mark.parametrize(
    "topology, choices",
    [
        ("v5e-16", "llama2-7b --hardware v5e --nodes 4 --set batch=2"),
        ("v5p-16", "llama2-7b --hardware v5p --nodes 2 --set recompute=minimal_with_context"),
        ("v6e-16", "llama2-7b --hardware v6e --nodes 4"),
        ("v5p-1024", "gpt3 --hardware v5p --nodes 128"),
        ("v5p-64", "llama2-70b --hardware v5p --nodes 8"),
    ],
)
def test_the_estimate_is_near_the_compilers_figure(user, topology, choices):
    plan = user.json("show", *choices.split(), "--cluster", "slurm-site")
    arguments = [re.sub("<job_(dir|id)>", "job", word) for word in plan["command"][3:]]
    result = subprocess.run(
        [
            frameworks.maxtext() / "bin/python",
            *["-m", "maxtext.trainers.pre_train.train_compile", *arguments],
            *[f"compile_topology={topology}", "compile_topology_num_slices=1", "jax_cache_dir="],
        ],
        env={
            **os.environ,
            **frameworks.OFFLINE,
            "LIBTPU_INIT_ARGS": values(plan)["LIBTPU_INIT_ARGS"],
        },
        cwd=user.home,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr[-2000:]
    peak = float(re.search(r"Peak memory: ([\d.]+) GiB", result.stdout)[1])
    estimate = plan["memory"]["total_gb"]
    print(f"\n{choices}: estimate {estimate:.2f} GiB, compiler {peak} GiB")
    assert estimate == pytest.approx(peak, rel=TOLERANCE)
