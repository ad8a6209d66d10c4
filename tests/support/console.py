"""Drives the real console in a private tmux, as a person would."""

import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.user import BINARY
from support.waiting import wait_until

TMUX_SETTINGS = """
set -g status off
set -g escape-time 0
set -g set-clipboard on
set -g default-terminal tmux-256color
"""


class Console:
    def __init__(self, user, *arguments, size=(80, 24), env=None, shell=None):
        """Run traindeck, and then report its exit status. `shell` is a command to run instead."""
        self.directory = Path(tempfile.mkdtemp(prefix="traindeck-tmux-", dir="/tmp"))
        self.env = {**user.env, "SHELL": "/bin/sh"}
        (self.directory / "conf").write_text(TMUX_SETTINGS)
        settings = [f"{name}={value}" for name, value in (env or {}).items()]
        command = shell or shlex.join(["env", *settings, BINARY, *map(str, arguments)])
        command = f'trap : INT; {command}; echo "exit status $?"; exec cat'
        width, height = size
        self.tmux("new", "-d", "-x", width, "-y", height, "-c", user.home, command)

    def tmux(self, *arguments):
        base = ["tmux", "-u", "-S", self.directory / "socket", "-f", self.directory / "conf"]
        command = [*map(str, base), *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, capture_output=True, check=True
        ).stdout.decode()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.tmux("kill-server")
        shutil.rmtree(self.directory, ignore_errors=True)

    def screen(self, colours=False):
        return self.tmux("capture-pane", "-p", *(["-e", "-N"] if colours else []))

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def type(self, text):
        self.tmux("send-keys", "-H", *(f"{byte:02x}" for byte in text.encode()))

    def wait_for(self, *texts, gone=None, **options):
        def shown():
            screen = self.screen()
            ready = all(text in screen for text in texts) and not (gone and gone in screen)
            return screen if ready else None

        return wait_until(shown, lambda: f"wanted {texts}, not {gone}:\n{self.screen()}", **options)

    def position_of(self, text):
        lines = self.wait_for(text).splitlines()
        row = next(number for number, line in enumerate(lines) if text in line)
        return lines[row].index(text) + 1, row + 1

    def click(self, text):
        x, y = self.position_of(text)
        self.type(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")

    def wheel(self, text, down):
        x, y = self.position_of(text)
        self.type(f"\x1b[<{65 if down else 64};{x};{y}M")

    def choose(self, row, name):
        """On the Launch screen, pick `name` from the list of the row at this index."""
        self.press("g", *["j"] * row, "Enter")
        self.wait_for("type to narrow")
        self.type(name)
        self.press("Enter")

    def flag(self, name):
        return self.tmux("display", "-p", f"#{{{name}}}").strip()

    def clipboard(self):
        wait_until(lambda: self.tmux("list-buffers"), "the clipboard was set")
        text = self.tmux("show-buffer")
        self.tmux("delete-buffer")
        return text

    def quit(self):
        self.press("q")
        return self.wait_for("exit status 0")
