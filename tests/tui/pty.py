"""A real program on a real pty, with a terminal emulator to read its screen."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time

import pyte

from tests.support import PROGRAM

PATIENCE = 20


class Terminal:
    def __init__(self, *arguments, program=PROGRAM, size=(80, 24), env=None, emulate=True):
        self.master, self.slave = os.openpty()
        self.modes = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen) if emulate else None
        self.raw = bytearray()
        self._set_size(*size)
        dropped = ("COLUMNS", "LINES", "NO_COLOR", "COLORTERM", "LC_ALL", "LC_CTYPE")
        base = {key: value for key, value in os.environ.items() if key not in dropped}
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=base | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    def _set_size(self, width, height):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def resize(self, width, height):
        self.screen.resize(height, width)
        self._set_size(width, height)
        self.process.send_signal(signal.SIGWINCH)

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, wait):
        if not select.select([self.master], [], [], wait)[0]:
            return b""
        data = os.read(self.master, 1 << 16)
        self.raw += data
        if self.stream:
            self.stream.feed(data)
        return data

    def drain(self, quiet=0.15):
        while self.read(quiet):
            pass

    @property
    def text(self):
        """pyte's own `display` fails on a frame that has so far covered half of a wide letter."""
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def expect(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in self.text:
            assert time.monotonic() < deadline, f"{text!r} never showed:\n{self.text}"
            self.read(0.05)
        self.drain(0.05)
        return self.text

    def finish(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
            self.read(0.05)
        self.drain(0.05)
        return self.process.returncode

    @property
    def restored(self):
        cooked = termios.tcgetattr(self.slave) == self.modes
        return cooked and self.raw.rfind(b"\x1b[?1049l") > self.raw.rfind(b"\x1b[?1049h")
