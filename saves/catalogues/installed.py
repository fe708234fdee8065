"""The installed catalogues, and changing them so that a crash or a full disk loses nothing.

New files are written and read in a hidden folder. Renaming that folder commits them, and they are
then moved into place one by one, which whoever comes next can finish.
"""

import fcntl
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from core.errors import Refused
from saves import files
from saves.armies.battlescribe import heading

REPLACED = "replaced"
_DRAFT = ".draft"
_READY = ".ready"
_LOCK = ".lock"


def catalogues(folder: Path) -> list[heading.Listed]:
    # Whoever cannot finish an install, as a club's member cannot, still finds every file whole.
    with suppress(OSError, Refused):
        if (folder / _READY).exists():
            with locked(folder):
                pass
    return heading.catalogues_in(folder)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder / _LOCK, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refused("another install is under way: try again when it is done") from None
        _move_in(folder)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def draft(folder: Path) -> Iterator[Path]:
    """An empty folder for the new files. It is for the holder of the lock."""
    path = folder / _DRAFT
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(0o700)
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def commit(folder: Path) -> None:
    (folder / _DRAFT).rename(folder / _READY)
    _sync(folder)
    try:
        _move_in(folder)
    except OSError as error:
        raise Refused(
            f"{files.problem(folder, error)}. The new files are safe, but not all in place: "
            "'endphase catalogues' finishes that"
        ) from None


def _move_in(folder: Path) -> None:
    ready = folder / _READY
    if ready.exists():
        # A game system goes first, so that no catalogue is ever without one.
        for path in sorted(ready.iterdir(), key=lambda path: path.suffix != ".gst"):
            path.replace(folder / path.name)
        _sync(folder)
        ready.rmdir()


def _sync(folder: Path) -> None:
    with suppress(OSError):  # Not every drive can sync a folder, and each file has been synced.
        files.sync(folder)


def keep_copies(folder: Path, paths: Sequence[Path]) -> Path:
    """A player may have mended a file by hand, so none is replaced or removed without a copy."""
    (folder / REPLACED).mkdir(0o700, exist_ok=True)
    names = files.numbered(folder / REPLACED, files.dated("before"), "")
    kept = next(path for path in names if not path.exists())
    try:
        for path in paths:
            files.write_new(kept / path.name, path.read_bytes())
    except BaseException:
        shutil.rmtree(kept, ignore_errors=True)
        raise
    return kept
