"""Replays a save's lines into a game, and tells a torn last line from damage."""

import os
import re
import stat
from collections.abc import Iterator
from itertools import islice

from core.errors import Refused
from core.game.history import History
from core.game.state import Game
from core.text import plural, printable
from saves.journal import authors, disk, format, format1
from saves.journal.disk import PADDING, Prefix
from saves.journal.errors import Damaged, TooNew

LARGEST_SAVE = 200_000_000

_LINE = re.compile(rb"[^ \t\r\n\0][^\n]*\n?")


class _BadLine(Exception):
    def __init__(self, line: bytes, end: int, error: Exception) -> None:
        self.line = line
        self.end = end  # This is a position in the file.
        self.error = error


class Reader:
    """Each reading goes on from the last line that was understood."""

    history: History

    def __init__(self, name: str) -> None:
        self.name = name
        self.understood = Prefix()
        self.torn = b""
        self.notice = ""
        self._has_header = False

    @property
    def lacks_newline(self) -> bool:
        return not self.understood.ending.endswith(b"\n")

    def read(self, descriptor: int) -> None:
        for _ in self.read_in_steps(descriptor):
            pass

    def read_in_steps(self, descriptor: int) -> Iterator[None]:
        """Pauses after each block, so that a screen can go on taking keys."""
        size = self.size_of(descriptor)
        self.torn = b""
        before = self.understood
        try:
            for block in disk.blocks(descriptor, before.size, size):
                if not disk.is_padding(block):
                    self._take_block(block, before)
                all_taken = self.understood.size == before.size + len(block)
                before = self.understood if all_taken else before.plus(block)
                yield
        except _BadLine as bad:
            self._check_only_torn(bad, descriptor, size)
            self.torn = bad.line.rstrip(b"\0")
        if not self._has_header:
            raise Refused(f"{self.name} is empty: it is not an Endphase save")
        self.notice = self._about_the_end(descriptor, size)

    def size_of(self, descriptor: int) -> int:
        """Refuses a file that is not worth reading."""
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode) or status.st_size > LARGEST_SAVE:
            raise Refused(f"{self.name} is not an Endphase save")
        return status.st_size

    def _take_block(self, block: bytes, before: Prefix) -> None:
        taken = self._take_sound_entries(block)
        if taken is None:
            self.understood = before.plus(block)
            return
        matches = _LINE.finditer(block)
        last = next(islice(matches, taken - 1, None)) if taken else None
        try:
            for found in matches:
                self._take_line(found[0].rstrip(PADDING))
                last = found
        except (*format.UNREADABLE, LookupError, Refused) as error:
            raise _BadLine(found[0], before.size + found.end(), error) from None
        finally:
            if last:
                self.understood = before.plus(block[: last.start()] + _sound_part(last[0]))

    def _take_sound_entries(self, block: bytes) -> int | None:
        """None if the whole block was taken, and otherwise how many of its lines were."""
        lines = format.decode_sound_entries(block) if self._has_header else None
        if lines is None:
            return 0
        history = self.history
        for taken, line in enumerate(lines):
            try:
                history.add(line if line.format >= 4 else _migrated(line, history.game))
            except (LookupError, Refused):
                return taken
        return None

    def _take_line(self, text: bytes) -> None:
        if not self._has_header:
            header = format.decode_header(text)
            is_old = header.version < 2
            self.history = History(format1.migrate_setup(header.setup) if is_old else header.setup)
            self._has_header = True
            return
        line = format.decode_entry(text)
        self.history.add(line if line.format >= 4 else _migrated(line, self.history.game))

    def _check_only_torn(self, bad: _BadLine, descriptor: int, size: int) -> None:
        text, error = bad.line.rstrip(PADDING), bad.error
        cause = f"no {error} in this game" if isinstance(error, KeyError) else str(error)
        cause = printable(cause)[:120]
        if not self._has_header:
            if format.header_is_too_new(text, error):
                raise TooNew(f"{self.name} is from a newer release: upgrade Endphase to open it")
            raise Refused(
                f"{self.name}: line 1 is damaged, or this is not an Endphase save ({cause})"
            )
        start, is_hole = _first_mark(descriptor, self.understood.size, size)
        too_new = format.entry_is_too_new(text, error)
        is_last = all(map(disk.is_padding, disk.chunks(descriptor, bad.end, size)))
        if is_last and not too_new and not is_hole and format.is_cut_short(text):
            return
        number = 1 + sum(chunk.count(b"\n") for chunk in disk.chunks(descriptor, 0, start))
        if too_new:
            raise TooNew(
                f"{self.name}: line {number} is from a newer release: "
                "upgrade Endphase to open the whole game"
            )
        raise Damaged(f"{self.name}: line {number} is damaged ({cause})")

    def _about_the_end(self, descriptor: int, size: int) -> str:
        # A power cut can leave zero bytes where the last entry should be.
        rest = disk.chunks(descriptor, self.understood.size, size)
        if self.torn or any(b"\0" in chunk for chunk in rest):
            left_out = plural(size - self.understood.size, "byte")
            return (
                f"The save ends in a torn line ({left_out}), which is left out. "
                "Everything before it stands: check the last entry."
            )
        if self.lacks_newline:
            return "The save's last line was cut at its very end. Nothing is lost."
        return ""


def _migrated(line: format.Line, game: Game) -> format.Line:
    if line.format < 2:
        line = format1.migrate_entry(line, game)
    return authors.migrate_entry(line, game)


def _sound_part(line: bytes) -> bytes:
    """A line without any ending that a writer would have to cut off."""
    return line if line.endswith(b"\n") and b"\0" not in line else line.rstrip(PADDING)


def _first_mark(descriptor: int, start: int, end: int) -> tuple[int, bool]:
    """Where white space ends, and whether a zero byte is what ends it."""
    for chunk in disk.chunks(descriptor, start, end):
        rest = chunk.lstrip()
        start += len(chunk) - len(rest)
        if rest:
            return start, rest.startswith(b"\0")
    return start, False
