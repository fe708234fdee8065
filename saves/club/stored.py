"""A small JSON file that many seats read, and change one at a time."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from core.errors import Refused
from saves import files
from saves.journal import disk

T = TypeVar("T")

_LOCK_WAIT = 5.0


class Stored(Generic[T]):
    def __init__(self, path: Path, kind: type[T], read: Callable[[], T] | None = None) -> None:
        """Without a `read` of its own, the file is of the evening only: damage empties it."""
        self.path = path
        self._kind = kind
        self._read = read or self._read_or_empty
        self._kept: tuple[disk.Fingerprint | None, T] | None = None

    def _read_or_empty(self) -> T:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=self._kind)
        except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
            return self._kind()
        except OSError as error:
            raise files.problem(self.path.name, error) from None

    def get(self) -> T:
        """It costs one system call while the file stays as it is. The value is not for changing."""
        now = disk.fingerprint(self.path)
        if self._kept is None or self._kept[0] != now or now is None:
            self._kept = now, self._read()
        return self._kept[1]

    def has_changed(self) -> bool:
        """Since the last `get`. It may be asked from any thread."""
        kept = self._kept
        return kept is None or kept[0] != disk.fingerprint(self.path)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Nobody else changes it meanwhile. The file itself is replaced, so another is locked."""
        try:
            lock = os.open(self.path.with_suffix(".lock"), os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise files.problem(self.path.name, error) from None
        try:
            with disk.locked(
                lock, _LOCK_WAIT, Refused("another seat is busy with that: try again")
            ):
                yield
        finally:
            os.close(lock)

    @contextmanager
    def changing(self) -> Iterator[T]:
        """What the block makes of the value is written, unless the block raises."""
        with self.held():
            value = self._read()
            before = msgspec.json.encode(value)
            yield value
            if (after := msgspec.json.encode(value)) != before:
                files.replace_file(self.path, after + b"\n")
                self._kept = None
