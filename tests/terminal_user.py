"""A person at the real program, through a pseudo-terminal and a screen emulator."""

import os
import time

import pexpect
import pyte
from platformdirs import user_cache_path

from running import COMMAND


class User:
    def __init__(self, *arguments, home, rows=60, env=None):
        settings = {"TERM": "xterm", "LANG": "C.UTF-8", "LC_ALL": "C.UTF-8", "NO_COLOR": ""}
        settings |= {"HOME": str(home), "XDG_DATA_HOME": str(home), "COLUMNS": "80", "LINES": str(rows)}
        settings["XDG_CACHE_HOME"] = str(user_cache_path())
        self.screen = pyte.Screen(80, rows)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self._child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *map(str, arguments)],
            env=os.environ | settings | (env or {}),
            cwd=home,
            dimensions=(rows, 80),
        )
        self._child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def _read(self):
        """Whether the program is still running."""
        try:
            data = self._child.read_nonblocking(65536, timeout=0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def waits_at(self, prompt):
        """Returns the screen once the last line on it is this prompt."""
        deadline = time.monotonic() + 60
        while self._read() and time.monotonic() < deadline:
            if self.text.endswith(prompt) and self.raw.rfind(b"\x1b[?2004h") > self.raw.rfind(b"\x1b[?2004l"):
                return self.text
        raise AssertionError(f"No prompt {prompt!r} on:\n{self.text}")

    def types(self, line):
        ended = self.raw.count(b"\x1b[?2004l")
        self.presses(line + "\r")
        deadline = time.monotonic() + 60
        while self.raw.count(b"\x1b[?2004l") == ended and self._read() and time.monotonic() < deadline:
            pass
        return self

    def presses(self, keys):
        self._child.send(keys)
        return self

    def exit_status(self):
        deadline = time.monotonic() + 60
        while self._read() and time.monotonic() < deadline:
            pass
        self._child.close()
        return self._child.exitstatus
