"""Standard output and error that write everything, or fail where the program can see it."""

import errno
import io
import os
import select
import sys
from typing import Any, TextIO

from core.errors import Refused


class _Whole(io.RawIOBase):
    """Python's unbuffered streams drop the rest of a short write. Its buffered ones fail again
    at exit, when it is too late to say why."""

    def __init__(self, descriptor: int | None) -> None:
        self._descriptor = descriptor

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._descriptor is not None and os.isatty(self._descriptor)

    def fileno(self) -> int:
        if self._descriptor is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        return self._descriptor

    def write(self, data: Any) -> int:
        rest = memoryview(data)
        while rest:
            try:
                rest = rest[os.write(self.fileno(), rest) :]
            except BlockingIOError:
                select.select([], [self.fileno()], [])
        return len(data)


def _whole(stream: TextIO | None) -> TextIO:
    # A stream that was closed at launch has no descriptor: its number may now be a save's.
    raw: Any = _Whole(stream.fileno() if stream else None)
    encoding = stream.encoding if stream else "utf-8"
    return io.TextIOWrapper(raw, encoding, errors="replace", write_through=True)


def make_whole() -> None:
    """Leaves alone any stream that a caller has put in place of the process's own."""
    if sys.stdout is sys.__stdout__:
        sys.stdout = _whole(sys.stdout)
    if sys.stderr and sys.stderr is sys.__stderr__:
        sys.stderr = _whole(sys.stderr)


def need_terminal(instead: str = "'do' and 'show' work without one") -> None:
    has_screen = any(stream and stream.isatty() for stream in (sys.stdout, sys.stderr))
    if not (sys.stdin and sys.stdin.isatty() and has_screen):
        raise Refused(f"the dashboard needs a terminal: {instead}")
