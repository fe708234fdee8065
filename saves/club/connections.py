"""A member has one screen at a time, so a new connection replaces one whose link has died."""

import fcntl
import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

REPLACED = signal.SIGUSR1  # The earlier connection's process is sent this.


@contextmanager
def only_connection(folder: Path, file_name: str) -> Iterator[None]:
    """Each process holds a lock on a file with its id, so an id that is reused is never hit."""
    with ExitStack() as held:
        with suppress(OSError):  # On a full disk, the game matters more.
            for path in list(folder.glob("link.*")):
                whose, _, process = path.name.rpartition(".")
                if whose == f"link.{file_name}" and process.isdecimal():
                    _end(path, int(process))
            own = folder / f"link.{file_name}.{os.getpid()}"
            fcntl.flock(held.enter_context(own.open("w")), fcntl.LOCK_EX)
            held.callback(own.unlink, missing_ok=True)
        yield


def follow_renaming(folder: Path, old: str, new: str) -> None:
    """Otherwise the next to take the old name would close this member's screen."""
    for path in list(folder.glob("link.*")):
        whose, _, process = path.name.rpartition(".")
        if whose == f"link.{old}":
            with suppress(OSError):
                path.rename(folder / f"link.{new}.{process}")


def _end(path: Path, process: int) -> None:
    with suppress(OSError), path.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            os.kill(process, REPLACED)
        else:
            path.unlink()
