"""Real jaxlibs accept the XLA_FLAGS of every recipe: the oldest supported, and the recipe's own."""

import os
import re
import subprocess

from support import frameworks
from support.plans import check_ids, values

OLDEST = "0.4.28"
# XLA reads its flags when the first backend starts, and ends the process at one that it rejects.
START_BACKEND = "import jax; jax.devices()"


def start_jax(version, flags, folder):
    numpy = ["numpy<2"] if version == OLDEST else []
    packages = [f"jax=={version}", f"jaxlib=={version}", *numpy]
    return subprocess.run(
        [frameworks.environment("jaxlib", *packages) / "bin/python", "-c", START_BACKEND],
        env={**os.environ, **frameworks.OFFLINE, "XLA_FLAGS": re.sub("<[a-z_]+>", "job", flags)},
        cwd=folder,
        capture_output=True,
        text=True,
    )


def claims(user):
    """Each distinct pair of a jaxlib and XLA_FLAGS, with one plan that has it."""
    found = {}
    for recipe in user.json("list", "recipes"):
        for nodes in reversed(recipe["nodes"]):
            line = "{model} --hardware {hardware} --recipe {recipe}".format(**recipe)
            line += f" --nodes {nodes} --cluster slurm-site"
            newest = user.json("show", *line.split())
            if "XLA_FLAGS" not in values(newest):
                break
            oldest = user.json("show", *line.split(), "--runtime", f"jaxlib={OLDEST}", status=None)
            assert "jaxlib" in newest["runtime"], f"{line} sets XLA_FLAGS and names no jaxlib"
            for plan in (newest, oldest):
                if not check_ids(plan, "error"):
                    flags = values(plan).get("XLA_FLAGS", "")
                    found.setdefault((plan["runtime"]["jaxlib"], flags), line)
    return found


def test_every_recipes_flags_are_accepted(user, tmp_path):
    found = claims(user)
    versions = sorted({version for version, _ in found})
    assert OLDEST in versions and len(versions) > 1
    for version in versions:
        control = start_jax(version, "--xla_no_such_flag=true", tmp_path)
        assert control.returncode != 0 and "Unknown flag" in control.stderr, version

    refusals = []
    for (version, flags), line in found.items():
        result = start_jax(version, flags, tmp_path)
        if result.returncode != 0:
            refusals.append(f"jaxlib {version}, {line}: {result.stderr[-400:]}")
    print(f"\n{len(found)} sets of flags on jaxlib {', '.join(versions)}")
    assert not refusals, "\n".join(refusals)
