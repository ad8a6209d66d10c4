"""Files saved by a released traindeck. They must keep opening, so they are never rewritten."""

import json
import shutil
from pathlib import Path

from support.plans import values

FORMAT_1 = Path(__file__).with_name("format-1")


def test_a_job_record_of_format_1(user):
    saved = json.loads((FORMAT_1 / "job.json").read_text())
    folder = user.state / "jobs" / saved["id"]
    folder.mkdir(parents=True)
    shutil.copy(FORMAT_1 / "job.json", folder)
    (job,) = user.json("jobs")
    for field in (
        "id",
        "name",
        "state",
        "scheduler_id",
        "exit_code",
        "created",
        "started",
        "ended",
    ):
        assert job[field] == saved[field]
    assert (job["cluster"], job["model"], job["nodes"]) == ("lab", "practice", 2)


def test_a_cluster_file_of_format_1(user):
    shutil.copy(FORMAT_1 / "clusters.yaml", user.config)
    choices = ["show", "llama2-7b", "--hardware", "a100", "--nodes", 2, "--cluster", "lab"]
    plan = user.json(*choices)
    got = values(plan)
    assert [got[f"--{key}"] for key in ("partition", "account", "qos")] == [
        "gpu",
        "research",
        "normal",
    ]
    assert (got["NCCL_IB_HCA"], got["--cpus-per-task"], plan["devices"]) == ("mlx5", "64", 8)
    assert (plan["runtime"]["jaxlib"], plan["memory"]["device_gb"]) == ("0.10.2", 40)
    script = user.run(*choices, "--framework", "megatron", "--script").out
    assert "module load cuda" in script and 'cd "$HOME"/Megatron-LM' in script
