"""Retakes screenshots/ from the running program, with real jobs on a private Slurm."""

from __future__ import annotations

import tempfile
from pathlib import Path

from render import render
from support.bed import Bed
from support.console import Console
from support.user import User

FOLDER = Path(__file__).resolve().parents[1] / "screenshots"
SMALL, WIDE = (80, 24), (124, 34)
MODEL, HARDWARE, NODES, CLUSTER = 0, 1, 2, 4


def capture(console: Console, size: tuple[int, int], name: str) -> None:
    render(console.screen(colours=True), size, FOLDER / f"{name}.png")


def take_launch(user: User, size: tuple[int, int], name: str) -> None:
    with Console(user, size=size) as console:
        console.wait_for("Model")
        console.choose(CLUSTER, "lab")
        console.choose(MODEL, "llama2-7b")
        console.choose(HARDWARE, "a3")
        console.press("j", "Enter", "4", "Enter")
        console.choose(HARDWARE, "a3plus")
        console.press("Tab", "j")
        console.wait_for("lab: connected", "Before the last change", "d unset")
        capture(console, size, name)
        console.quit()


def take_jobs(user: User) -> None:
    practice = ["practice", "--cluster", "lab", "--nodes", "2"]
    user.wait_for_job(user.submit(*practice, "--set", "steps=20"), "completed")
    user.wait_for_job(user.submit("gpt3-52k", "--cluster", "lab"), "failed")
    job = user.submit(*practice, "--set", "steps=400")
    user.submit("llama2-7b", "--hardware", "a3plus", "--nodes", "4", "--cluster", "lab")
    with Console(user, "watch", job, size=WIDE) as console:
        console.wait_for("step 260/", patience=300)
        capture(console, WIDE, "monitor")
    with Console(user, size=SMALL) as console:
        console.wait_for("Model")
        console.press("2")
        console.wait_for("Resources", "running", "lab: connected")
        capture(console, SMALL, "jobs")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Bed() as bed:
        user = User(Path(folder) / "home")
        user.add_cluster(bed)
        take_jobs(user)
        user.cancel_everything()
        take_launch(user, WIDE, "launch")
        take_launch(user, SMALL, "launch-80x24")


if __name__ == "__main__":
    main()
