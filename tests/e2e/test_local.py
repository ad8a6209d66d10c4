"""Jobs on the `local` cluster."""

import json
import os
import re
import signal
from pathlib import Path

from support.plans import add_script_recipe
from support.waiting import wait_until


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and ") Z " not in status.read_text()


def sleeper_pids(user, job):
    def both():
        pids = re.findall(r"sleeper (\d+)", user.log(job))
        return pids if len(pids) == 2 else None

    return wait_until(both, "both nodes started")


def test_practice_learns_and_repeats_itself(user):
    def last_loss(*choices):
        job = user.submit("practice", "--set", "steps=20", *choices)
        log = user.run("logs", job, "--follow").out
        assert "practice step 1/20: loss 3.3" in log
        assert user.job(job)["exit_code"] == 0
        report = user.json("report", job)
        assert (report["steps"], report["last_step"]) == (20, 20)
        assert report["tokens_per_second"] > 0
        return report["last_loss"]

    loss = last_loss("--nodes", 3)
    assert loss < 3.1
    assert last_loss("--nodes", 3) == loss
    assert last_loss("--nodes", 3, "--set", "seed=1") != loss
    assert last_loss("--nodes", 1) != loss


def test_cancel_leaves_no_process(user):
    model = add_script_recipe(user, 'sleep 600 & echo "sleeper $!"; wait')
    job = user.submit(model, "--nodes", 2)
    pids = sleeper_pids(user, job)
    assert user.job(job)["state"] == "running"
    user.run("cancel", job, status=2)
    user.run("cancel", job, "--yes", "--read-only", status=1)
    user.run("cancel", job, "--yes")
    assert user.job(job)["state"] == "cancelled"
    assert not any(map(is_running, pids))
    assert "already ended" in user.run("cancel", job, "--yes").err


def test_one_failed_node_stops_the_rest(user):
    model = add_script_recipe(user, "((TRAINDECK_RANK == 1)) && exit 3; sleep 600")
    job = user.wait_for_job(user.submit(model, "--nodes", 2), "failed")
    assert (job["exit_code"], job["reason"]) == (3, "exit status 3")


def test_the_time_limit_is_a_failure(user):
    job = user.submit(add_script_recipe(user, "sleep 600"), "--set", "time_limit=0:01")
    assert user.wait_for_job(job, "failed")["reason"] == "time limit"


def test_a_job_that_vanished_is_not_completed(user):
    job = user.submit(add_script_recipe(user, 'echo "sleeper $$"; exec sleep 600'), "--nodes", 2)
    for pid in [user.job(job)["scheduler_id"], *sleeper_pids(user, job)]:
        os.kill(int(pid), signal.SIGKILL)
    assert "no exit status" in user.wait_for_job(job, "failed")["reason"]


def test_a_job_on_another_login_node_is_not_given_up(user):
    job = user.job(
        user.submit(add_script_recipe(user, 'echo "sleeper $$"; exec sleep 600'), "--nodes", 2)
    )
    Path(job["directory"], "host").write_text("login2\n")
    for pid in [job["scheduler_id"], *sleeper_pids(user, job["id"])]:
        os.kill(int(pid), signal.SIGKILL)
    assert "on login2" in user.wait_for_job(job["id"], "unknown")["reason"]
    assert "not found to cancel" in user.run("cancel", job["id"], "--yes", status=1).err


def test_hardware_that_this_machine_lacks_stops_the_submit(user):
    error = user.run("submit", "fuji", "--hardware", "trn2", "--yes", status=1).err
    assert "local has no Trainium2" in error
    assert "--force" in error
    assert user.json("jobs") == []


def test_logs_holds_no_escape_sequence(user):
    job = user.submit(add_script_recipe(user, r"printf 'a\033[31mb\033]0;title\007c\n'"))
    assert user.run("logs", job, "--follow").out == "0: abc\n"
    assert user.run("logs", job, "--raw").out == "0: a\x1b[31mb\x1b]0;title\x07c\n"


def test_a_log_that_was_deleted_is_reported(user):
    job = user.wait_for_job(user.submit(add_script_recipe(user, "true")), "completed")
    Path(job["directory"], "job.log").unlink()
    for command in (["logs"], ["logs", "--follow"], ["report"]):
        assert "no longer in" in user.run(*command, job["id"], status=1).err


def test_a_job_is_found_by_its_name_or_the_start_of_its_id(user):
    model = add_script_recipe(user, "echo hello")
    first, _ = user.submit(model, "--name", "my run"), user.submit(model)
    assert user.run("logs", "my run", "--follow").out == "0: hello\n"
    assert user.log(first[:-1]) == "0: hello\n"
    assert "2 jobs fit" in user.run("logs", model, status=2).err
    assert f"Did you mean {first}?" in user.run("logs", first + "x", status=1).err


def test_a_damaged_record_hides_no_other_job(user):
    model = add_script_recipe(user, "true")
    cut, newer, whole = (user.submit(model) for _ in range(3))
    (user.state / "jobs" / cut / "job.json").write_text('{"format": 1, "id"')
    record = user.state / "jobs" / newer / "job.json"
    record.write_text(json.dumps({**json.loads(record.read_text()), "format": 99}))
    result = user.run("jobs", "--json")
    assert [job["id"] for job in json.loads(result.out)] == [whole]
    assert f"{cut}/job.json:1" in result.err
    assert "newer traindeck" in result.err
