"""The save file: a header, then one line of JSON for each entry. Lines are only ever added."""

import fcntl
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec

from core.errors import Refused
from core.game.events import Entry, Setup
from core.game.history import History
from core.play.set_up import prepare
from core.rules.phases import PHASES
from core.text import plural, printable, tidy
from saves import folders
from saves.journal.syncer import Syncer

VERSION = 1
LOCK_WAIT = 5.0
LARGEST_SAVE = 200_000_000


class Label(msgspec.Struct):
    """The part of the header that every version keeps."""

    endphase: Literal["save"]
    version: int


class Header(Label):
    setup: Setup


_ENTRY = msgspec.json.Decoder(Entry)
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class Damaged(Refused):
    """A line before the last cannot be read. The file is left as it is."""


def header_line(setup: Setup) -> bytes:
    return msgspec.json.encode(Header("save", VERSION, prepare(setup))) + b"\n"


def create(setup: Setup, path: Path | None = None) -> Path:
    if path is None:
        stem = folders.dated("game")
        return folders.write_numbered(folders.home(), stem, folders.SAVE_SUFFIX, header_line(setup))
    folders.write_new(path, header_line(setup))
    return path


@contextmanager
def locked(descriptor: int, wait: float) -> Iterator[None]:
    """The kernel frees the lock of a killed process. The time limit is for a frozen one."""
    deadline = time.monotonic() + wait
    while True:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            break
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise Refused(
                    "not entered: another seat has the save locked and may be frozen. "
                    "Try again, or close that seat"
                ) from None
            time.sleep(0.001)
    try:
        yield
    finally:
        fcntl.flock(descriptor, fcntl.LOCK_UN)


class Journal:
    """A save and the game that it holds. Any number of processes may have one file open."""

    history: History

    def __init__(self, path: Path, lock_wait: float = LOCK_WAIT) -> None:
        self.path = path
        self.name = printable(str(path))
        self.notice = ""  # about a torn last line
        self._lock_wait = lock_wait
        self._syncer = Syncer(path)
        self._offset = 0  # the end of what has been understood
        self._lines = 0
        self._tail = b""
        self._unended = False
        self._seen = (0, 0, 0)

    @classmethod
    def open(cls, path: Path, lock_wait: float = LOCK_WAIT) -> "Journal":
        journal = cls(path, lock_wait)
        journal.refresh()
        return journal

    def close(self) -> None:
        self._syncer.close()
        self._report_sync_failure()

    def changed(self) -> bool:
        """One system call, so it may be asked often, and from any thread."""
        try:
            return _fingerprint(os.stat(self.path)) != self._seen
        except OSError:
            return False

    def refresh(self) -> None:
        """Reads what other seats have added. Takes no lock, so a frozen writer cannot stop it."""
        try:
            with self._opened(os.O_RDONLY) as descriptor:
                try:
                    self._catch_up(descriptor)
                except Damaged:
                    # It may have been a writer cutting off a torn line just as we read.
                    self._catch_up(descriptor)
        except OSError as error:
            raise folders.problem(self.path, error) from None

    def append(self, judge: Callable[[], Entry]) -> Entry:
        """Judges against the latest state and saves the entry, or changes nothing."""
        self._report_sync_failure()
        try:
            with self._opened(os.O_RDWR | os.O_APPEND) as file, locked(file, self._lock_wait):
                self._catch_up(file)
                entry = judge()
                line = msgspec.json.encode(entry) + b"\n"
                _check_reads_back(line)
                self._write(file, b"\n" * self._unended + line)
                self._seen = _fingerprint(os.fstat(file))
        except OSError as error:
            raise Refused(
                f"not saved, so not played: {folders.problem(self.path, error)}"
            ) from None
        self._syncer.request()
        self.history.add(entry)
        return entry

    def contents(self) -> bytes:
        """The part of the file that has been understood, as a whole save."""
        try:
            with self.path.open("rb") as file:
                return file.read(self._offset) + b"\n" * self._unended
        except OSError as error:
            raise folders.problem(self.path, error) from None

    @contextmanager
    def _opened(self, flags: int) -> Iterator[int]:
        descriptor = os.open(self.path, flags | os.O_NONBLOCK)
        try:
            yield descriptor
        finally:
            os.close(descriptor)

    def _report_sync_failure(self) -> None:
        if error := self._syncer.take_error():
            raise Refused(
                f"the disk may not hold the last entry: {folders.problem(self.path, error)}"
            )

    def _write(self, descriptor: int, data: bytes) -> None:
        if self._tail:
            if torn := self._tail.strip(b"\0"):
                folders.write_numbered(self.path.parent, self.path.name, ".torn", torn)
            os.ftruncate(descriptor, self._offset)
            self._tail = b""
        try:
            folders.write_all(descriptor, data)
        except OSError:
            with suppress(OSError):  # a part left behind is a torn line, which readers skip
                os.ftruncate(descriptor, self._offset)
            raise
        self._offset += len(data)
        self._lines += 1
        self._unended = False
        self.notice = ""

    def _catch_up(self, descriptor: int) -> None:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode) or status.st_size > LARGEST_SAVE:
            raise Refused(f"{self.name} is not an Endphase save")
        if status.st_ino != self._seen[0] or status.st_size < self._offset:
            self._offset = self._lines = 0  # replaced or cut back: start again
            self._unended = False
        self._seen = _fingerprint(status)
        data = os.pread(descriptor, status.st_size - self._offset, self._offset)
        if self._unended and data.startswith(b"\n"):
            data, self._offset, self._unended = data[1:], self._offset + 1, False
        body = data.rstrip(b"\0")
        lines = body.split(b"\n")
        last = max(
            (place for place, line in enumerate(lines) if line.strip(b"\0\r\t ")), default=-1
        )
        used = 0
        for place, line in enumerate(lines[: last + 1]):
            if not self._take(line, may_be_torn=place == last):
                break
            self._unended = place == len(lines) - 1
            size = len(line) + (not self._unended)
            used, self._offset, self._lines = used + size, self._offset + size, self._lines + 1
        if not self._lines:
            raise Refused(f"{self.name} is empty: it is not an Endphase save")
        self._tail = data[used:]
        self.notice = ""
        if self._tail.strip():
            self.notice = (
                f"The save ends in a torn line ({plural(len(self._tail), 'byte')}), which is "
                "left out. Everything before it stands: check the last entry."
            )
        elif self._unended:
            self.notice = "The save's last line was cut at its very end. Nothing is lost."

    def _take(self, line: bytes, may_be_torn: bool) -> bool:
        if not self._lines:
            self.history = self._read_header(line.removeprefix(b"\xef\xbb\xbf"))
            return True
        if not line.strip():
            return True
        try:
            self.history.add(_ENTRY.decode(line))
        except (*_UNREADABLE, LookupError, Refused) as error:
            if may_be_torn and _is_cut_short(line):
                return False
            cause = f"no {error} in this game" if isinstance(error, KeyError) else str(error)
            raise Damaged(
                f"{self.name}: line {self._lines + 1} is damaged ({printable(cause)[:120]}). "
                "The file is untouched: 'endphase repair' copies what can be read to a new save"
            ) from None
        return True

    def _read_header(self, line: bytes) -> History:
        try:
            version = msgspec.json.decode(line, type=Label).version
            if version <= VERSION:
                return History(msgspec.json.decode(line, type=Header).setup)
        except (*_UNREADABLE, Refused) as error:
            raise Refused(
                f"{self.name}: line 1 is damaged, or this is not an Endphase save "
                f"({printable(str(error))[:120]})"
            ) from None
        raise Refused(
            f"{self.name} has format version {version}, from a newer Endphase; this one reads "
            f"up to {VERSION}. Upgrade Endphase to open it"
        )


def _fingerprint(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def _is_cut_short(line: bytes) -> bool:
    """The start of one entry. A hole, or a second entry in the line, would hide more than that."""
    if b"\0" in line.rstrip(b"\0") or line.count(b'"verb":') > 1:
        return False
    try:
        msgspec.json.decode(line)
    except _UNREADABLE:
        return True
    return False


def _check_reads_back(line: bytes) -> None:
    """An entry past the format's limits would lock the players out of their own save."""
    try:
        _ENTRY.decode(line)
    except msgspec.ValidationError as error:
        raise Refused(f"that is more than a save can hold ({error})") from None


def repair(path: Path, output: Path | None = None) -> tuple[Path, int, str]:
    """Copies the readable part. Gives the new file, its entries, and what was wrong."""
    journal = Journal(path)
    try:
        journal.refresh()
        trouble = journal.notice
    except Damaged as damage:
        trouble = str(damage).partition(". The file")[0] + "."
    if output is None:
        stem = f"{path.stem}-repaired"
        output = folders.write_numbered(path.parent, stem, path.suffix, journal.contents())
    else:
        folders.write_new(output, journal.contents())
    return output, len(journal.history.entries), trouble


def summary(path: Path) -> tuple[str, str]:
    """Who is playing a saved game, and where it stands."""
    game = Journal.open(path).history.game
    first, second = game.sides
    state = f"Turn {game.turn} {PHASES[game.phase].title}, {tidy(first.score)}:{tidy(second.score)}"
    return printable(f"{first.name} v {second.name}"), state + ", won" * (game.winner is not None)
