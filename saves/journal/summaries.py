"""Who is playing each of some saves, and where they stand, without holding up a screen."""

import time
import zlib
from collections.abc import Generator, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.errors import Refused
from core.rules.orders import PHASES
from core.text import printable, tidy
from saves.journal import disk, format, format1
from saves.journal.errors import TooNew
from saves.journal.format import Summary
from saves.journal.reader import Reader

_AT_ONCE = 1_000_000  # So many bytes of saves are read before a list is first drawn.
_SLICE = 0.004


class Caption(NamedTuple):
    """A save in a list. The title is empty when the armies are not known."""

    title: str
    state: str


READING = Caption("", "reading...")
UNREADABLE = Caption("", "cannot be read")
TOO_NEW = Caption("", "upgrade Endphase to open it")


class Summaries:
    """Short saves are read at once. Long ones are read a slice at a time, between keys."""

    def __init__(self) -> None:
        self.has_news = False  # A caption has been found since the last look.
        self._seen: dict[Path, disk.Fingerprint | None] = {}
        self._captions: dict[Path, Caption] = {}
        self._summaries: dict[Path, Summary] = {}
        self._waiting: dict[Path, Generator[None, None, Summary | Caption]] = {}

    def caption(self, path: Path) -> Caption:
        return self._captions.get(path, READING)

    def summary(self, path: Path) -> Summary | None:
        """Without one, the caption says why."""
        return self._summaries.get(path)

    def look_at(self, paths: Iterable[Path]) -> None:
        """Starts on each save that is new or has changed."""
        allowance = _AT_ONCE
        for path in paths:
            now = disk.fingerprint(path)
            if path in self._waiting or (path in self._seen and self._seen[path] == now):
                continue
            self._seen[path] = now
            self._waiting[path] = _read(path)
            size = now.size if now else 0
            if size <= allowance:
                allowance -= size
                while path in self._waiting:
                    self._step(path)
        self.has_news = False

    def work(self) -> bool:
        """Reads for a moment. False if there was nothing to read."""
        had_work = bool(self._waiting)
        deadline = time.perf_counter() + _SLICE
        while self._waiting:
            self._step(next(iter(self._waiting)))
            if time.perf_counter() > deadline:
                break
        return had_work

    def finish(self) -> None:
        while self.work():
            pass

    def _step(self, path: Path) -> None:
        try:
            next(self._waiting[path])
        except StopIteration as stop:
            del self._waiting[path]
            found = stop.value
            self._summaries.pop(path, None)
            if isinstance(found, Summary):
                self._summaries[path], found = found, caption_of(found)
            self._captions[path], self.has_news = found, True


def _read(path: Path) -> Generator[None, None, Summary | Caption]:
    try:
        with disk.opened(path) as descriptor:
            return (yield from read_summary(descriptor))
    except TooNew:
        return TOO_NEW
    except (Refused, OSError):
        return UNREADABLE


def caption_of(summary: Summary) -> Caption:
    first, second = map(tidy, summary.scores)
    state = f"Turn {summary.turn} {PHASES[summary.phase].title}, {first}:{second}"
    if summary.winner is not None:
        state += f", {'AB'[summary.winner]} won"
    elif summary.drawn:
        state += ", drawn"
    return Caption(printable(" v ".join(summary.names)), state)


def read_summary(descriptor: int) -> Generator[None, None, Summary]:
    """Takes a short cut if the save is plainly sound, and otherwise replays it."""
    size = Reader("").size_of(descriptor)
    with suppress(*format.UNREADABLE, LookupError, Refused):
        start, last_line = _last_line(descriptor, size)
        if summary := format.decode_summary(last_line):
            is_whole = not _names_half_a_team(descriptor, size, last_line)
            if is_whole and summary.checksum == (yield from _checksum(descriptor, start)):
                return summary
        elif format.decode_entry(last_line).format == 1:
            return (yield from _skim(descriptor, size))
    return (yield from replay(descriptor))


def replay(descriptor: int) -> Generator[None, None, Summary]:
    """This has every field, whichever release wrote the save. Its refusals name no file."""
    reader = Reader("")
    yield from reader.read_in_steps(descriptor)
    return format.summary_of(reader.history)


def _names_half_a_team(descriptor: int, size: int, last_line: bytes) -> bool:
    """Format 3 called a team by its first army. An ally's cards say whose they are."""
    is_format_3 = last_line.startswith(b'{"format":3,')
    return is_format_3 and b'"army":"' in next(disk.blocks(descriptor, 0, size))


def _last_line(descriptor: int, size: int) -> tuple[int, bytes]:
    """Where it starts, and its text. A line longer than a block comes back unreadable."""
    start = max(0, size - disk.BLOCK)
    ending = b"".join(disk.chunks(descriptor, start, size)).rstrip()
    cut = ending.rfind(b"\n") + 1
    return start + cut, ending[cut:]


def _checksum(descriptor: int, size: int) -> Generator[None, None, int]:
    checksum = 0
    for chunk in disk.chunks(descriptor, 0, size):
        checksum = zlib.crc32(chunk, checksum)
        yield
    return checksum


def _skim(descriptor: int, size: int) -> Generator[None, None, Summary]:
    blocks = disk.blocks(descriptor, 0, size)
    first_line, _, rest = next(blocks).partition(b"\n")
    skim = format1.Skim(format.decode_header(first_line).setup)
    skim.take(rest)
    for block in blocks:
        skim.take(block)
        yield
    return skim.summary
