"""A save as bytes: reading it in blocks, locking it, and telling whether it has changed."""

import fcntl
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from core.errors import Refused

BLOCK = 1 << 16
PADDING = b" \t\r\n\0"


class Fingerprint(NamedTuple):
    """A copy can keep a file's size and modification time, but it cannot keep `changed`."""

    device: int
    inode: int
    size: int
    modified: int
    changed: int


def fingerprint(file: Path | int) -> Fingerprint | None:
    """None for a file that cannot be reached."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return Fingerprint(
        status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    )


class Prefix(NamedTuple):
    """Enough about a file's first bytes to tell later whether they are still there."""

    size: int = 0
    checksum: int = 0
    ending: bytes = b""

    def plus(self, data: bytes) -> "Prefix":
        ending = (self.ending + data)[-BLOCK:]
        return Prefix(self.size + len(data), zlib.crc32(data, self.checksum), ending)

    def ending_is_in(self, descriptor: int) -> bool:
        """This costs the same however long the file is."""
        return os.pread(descriptor, len(self.ending), self.size - len(self.ending)) == self.ending

    def is_in(self, descriptor: int) -> bool:
        checksum = 0
        for chunk in chunks(descriptor, 0, self.size):
            checksum = zlib.crc32(chunk, checksum)
        return checksum == self.checksum


def chunks(descriptor: int, start: int, end: int) -> Iterator[bytes]:
    while start < end and (chunk := os.pread(descriptor, min(BLOCK, end - start), start)):
        yield chunk
        start += len(chunk)


def is_padding(data: bytes) -> bool:
    return data[:1] in PADDING and not data.translate(None, PADDING)


def blocks(descriptor: int, start: int, end: int) -> Iterator[bytes]:
    """Every byte of the range, cut only after a line or in padding, which may be any length."""
    begun: list[bytes] = []
    for chunk in chunks(descriptor, start, end):
        cut = BLOCK if len(chunk) == BLOCK and is_padding(chunk) else chunk.rfind(b"\n") + 1
        if cut:
            yield b"".join([*begun, chunk[:cut]])
            begun.clear()
        begun.append(chunk[cut:])
    yield b"".join(begun)


@contextmanager
def opened(path: Path, flags: int = os.O_RDONLY) -> Iterator[int]:
    # Without O_NONBLOCK, a named pipe in the save's place would hang the program.
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


@contextmanager
def locked(descriptor: int, wait: float, refusal: Refused | None = None) -> Iterator[None]:
    """The kernel frees the lock of a killed process. The time limit is for a frozen one."""
    deadline = time.monotonic() + wait
    while True:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            break
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise refusal or Refused(
                    "not entered: another seat has the save locked and may be frozen. "
                    "Try again, or close that seat"
                ) from None
            time.sleep(0.001)
    try:
        yield
    finally:
        fcntl.flock(descriptor, fcntl.LOCK_UN)
