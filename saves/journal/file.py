"""An open save. Lines are only ever added, and only after bytes that this process has read."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from core.errors import Refused
from core.game.events import Entry, Setup
from core.game.history import History
from core.text import printable
from saves import files
from saves.journal import disk, entry_bar, format, rescue
from saves.journal.errors import Damaged, Disturbed, TooNew
from saves.journal.reader import LARGEST_SAVE, Reader
from saves.journal.syncer import Syncer

T = TypeVar("T")

LOCK_WAIT = 5.0

_DELETED = "was deleted or moved while it was open. A player's next entry writes it again"
_SWAPPED = "was overwritten or replaced while it was open. Play goes on from what it holds now"
_SPOILED = "was overwritten or replaced while it was open. It takes no entries while {}"


def create(setup: Setup, path: Path | None = None) -> Path:
    from core.controller.set_up import prepare

    entry_bar.check()
    header = format.encode_header(prepare(setup))
    _check_fits(len(header))
    _read_back(format.decode_header, header)
    if path is None:
        stem = files.dated("game")
        return files.write_numbered(files.home(), stem, files.SAVE_SUFFIX, header)
    files.write_new(path, header)
    return path


class Journal:
    """A save and the game that it holds. Any number of processes may have one file open.

    When the file stops holding that game, the game goes to a rescue save, and `refresh`, `append`
    or `close` raises Disturbed. If the file holds another game, that becomes `history`.
    """

    def __init__(self, path: Path, lock_wait: float = LOCK_WAIT) -> None:
        self.path = path
        self.name = printable(str(path))
        self.rescue_advice = "To go back to it, quit and run: endphase play {}"
        self._lock_wait = lock_wait
        self._syncer = Syncer(path)
        self._reader = Reader(self.name)
        self._seen: disk.Fingerprint | None = None
        self._check_owed = False  # A key has left the comparison of the whole file for later.
        self._loss = ""  # This says why the file does not hold the game, for as long as that lasts.
        self._rescue: Path | None = None
        self._may_be_arriving = False  # A copy into the file may be unfinished.

    @classmethod
    def open(cls, path: Path, lock_wait: float = LOCK_WAIT) -> "Journal":
        journal = cls(path, lock_wait)
        try:
            with disk.opened(path) as descriptor:
                journal._seen = disk.fingerprint(descriptor)
                journal._read_on(descriptor)
        except OSError as error:
            raise files.problem(path, error) from None
        return journal

    @property
    def history(self) -> History:
        return self._reader.history

    @property
    def notice(self) -> str:
        """What the players should know about a torn last line."""
        return self._reader.notice

    def close(self) -> None:
        self._syncer.close()
        # This is the last chance to rescue the game, so file times are not taken on trust.
        self._check_owed = True
        with suppress(Damaged, TooNew):  # Such lines come after ours, and take nothing away.
            self.refresh()
        self._report_sync_failure()

    def changed(self) -> bool:
        """One system call, so it may be asked often, and from any thread."""
        return self._check_owed or disk.fingerprint(self.path) != self._seen

    def refresh(self) -> None:
        """Reads what other seats have added. Takes no lock, so a frozen writer cannot stop it."""
        before = disk.fingerprint(self.path)
        try:
            with disk.opened(self.path) as descriptor:
                self._catch_up(descriptor, hurried=False)
        except OSError as error:
            self._seen, self._check_owed = before, False
            if isinstance(error, FileNotFoundError):
                self._lose(_DELETED)
            else:
                self._lose(f"can no longer be read ({error.strerror})")

    def append(self, judge: Callable[[], Entry]) -> Entry:
        """Judges against the latest state and saves the entry, or changes nothing."""
        entry_bar.check()
        self._report_sync_failure()
        try:
            return self._append(judge)
        except Disturbed as disturbed:
            raise Disturbed(f"not entered: {disturbed}") from None

    def _append(self, judge: Callable[[], Entry]) -> Entry:
        if self._loss == _DELETED and self._rescue:
            with suppress(files.Exists):  # Another seat may have put it back.
                files.write_new(self.path, format.encode_game(self.history))
        try:
            with (
                disk.opened(self.path, os.O_RDWR | os.O_APPEND) as descriptor,
                disk.locked(descriptor, self._lock_wait),
            ):
                self._catch_up(descriptor, hurried=True)
                self._check_takes_entries()
                entry = self._write(descriptor, judge())
        except OSError as error:
            self.refresh()  # If the file has gone, that is the thing to say.
            problem = files.problem(self.path, error)
            raise Refused(f"not saved, so not played: {problem}") from None
        self._syncer.request()
        self.history.add(entry)
        return entry

    def _check_takes_entries(self) -> None:
        if self._loss:
            raise self._disturbed(self._loss)
        if self._may_be_arriving and self._reader.torn:
            raise Refused(
                f"not entered: {self.name} ends in the middle of a line, and may still be being "
                "copied. Wait for the copy, or quit and open it again"
            )

    def _write(self, descriptor: int, entry: Entry) -> Entry:
        """Gives the entry as a reader will find it."""
        reader = self._reader
        newline = b"\n" if reader.lacks_newline else b""
        before = reader.understood.plus(newline)
        with self.history.after(entry):
            line = format.encode_entry(entry, format.summary_of(self.history, before.checksum))
        _check_fits(before.size + len(line))
        stored = _read_back(format.decode_entry, line)
        self._check_unchanged(descriptor)
        if os.fstat(descriptor).st_size > reader.understood.size:
            if reader.torn:
                files.write_numbered(self.path.parent, self.path.name, ".torn", reader.torn)
            os.ftruncate(descriptor, reader.understood.size)
        try:
            files.write_all(descriptor, newline + line)
        except OSError:
            with suppress(OSError):  # A part left behind is a torn line, which readers skip.
                os.ftruncate(descriptor, reader.understood.size)
            raise
        reader.understood, reader.notice = before.plus(line), ""
        self._seen, self._may_be_arriving = disk.fingerprint(descriptor), False
        if self._seen is None or self._seen.size != reader.understood.size:
            self._check_owed = True
        return stored

    def _check_unchanged(self, descriptor: int) -> None:
        """Other programs ignore the lock, and may have been at the file while we judged."""
        before, now = self._seen, disk.fingerprint(self.path)
        if now == before:
            return
        # A network share may set a file's times late, so those alone are no reason to refuse.
        is_alike = before and now and (now.inode, now.size) == (before.inode, before.size)
        if not (is_alike and self._reader.understood.is_in(descriptor)):
            self.refresh()
            raise Refused("not entered: another program changed the save just then. Try again")

    def _report_sync_failure(self) -> None:
        error = self._syncer.take_error()
        if error and not self._loss:  # After a loss, the rescue save holds that entry.
            raise Refused(
                f"the disk may not hold the last entry: {files.problem(self.path, error)}"
            )

    def _catch_up(self, descriptor: int, hurried: bool) -> None:
        if self._still_there(descriptor, hurried):
            self._read_on(descriptor)
        else:
            self._check_owed = False
            self._read_afresh(descriptor)

    def _still_there(self, descriptor: int, hurried: bool) -> bool:
        """Whether the file still begins with the bytes that have been read."""
        before, now = self._seen, disk.fingerprint(descriptor)
        self._seen = now
        understood = self._reader.understood
        if self._loss or not (before and now and understood.ending_is_in(descriptor)):
            return False
        if now == before and (hurried or not self._check_owed):
            return True
        # This is how another seat's entry looks. A key must not wait for a long game to be read.
        self._check_owed = hurried and now.inode == before.inode and now.size > before.size
        return self._check_owed or understood.is_in(descriptor)

    def _read_on(self, descriptor: int) -> None:
        try:
            self._reader.read(descriptor)
        except Damaged:
            # A writer may have been cutting off a torn line just as we read.
            self._reader.read(descriptor)

    def _read_afresh(self, descriptor: int) -> None:
        fresh = Reader(self.name)
        try:
            fresh.read(descriptor)
        except TooNew:
            self._lose(_SPOILED.format("it is too new: upgrade Endphase"))
            return
        except Refused:
            self._lose(_SPOILED.format("it is not a whole save"))
            return
        news = None
        if format.encode_game(fresh.history).startswith(format.encode_game(self.history)):
            # Nothing is lost, so the screen keeps its game and the prompts that are open on it.
            for entry in fresh.history.entries[len(self.history.entries) :]:
                self.history.add(entry)
            fresh.history = self.history
        else:
            self._keep_game(_SPOILED.format("it holds another game"))
            news = self._disturbed(_SWAPPED)
        self._reader, self._loss, self._rescue, self._may_be_arriving = fresh, "", None, True
        if news:
            raise news

    def _lose(self, loss: str) -> None:
        """Rescues the game and says so, but only once for one loss."""
        is_news = self._rescue is None
        self._keep_game(loss)
        if is_news:
            raise self._disturbed(loss)

    def _keep_game(self, loss: str) -> None:
        self._loss = loss
        try:
            self._rescue = self._rescue or rescue.write(self.path, format.encode_game(self.history))
        except Refused as problem:
            raise Disturbed(
                f"{self.name} no longer holds this game, and no rescue save could be written "
                f"({problem}). Only this screen has it: mend that, and the next entry or "
                "quitting tries again"
            ) from None

    def _disturbed(self, loss: str) -> Disturbed:
        import shlex

        advice = self.rescue_advice.format(shlex.quote(printable(str(self._rescue))))
        return Disturbed(
            f"{printable(self.path.name)} {loss}. "
            f"The game as it stood is in a rescue save. {advice}"
        )


def _check_fits(size: int) -> None:
    if size > LARGEST_SAVE:
        limit = f"{LARGEST_SAVE // 1_000_000} MB"
        raise Refused(f"that is more than a save can hold: the limit for the whole file is {limit}")


def _read_back(decode: Callable[[bytes], T], line: bytes) -> T:
    """A line past the format's limits would lock the players out of their own save."""
    try:
        return decode(line)
    except msgspec.ValidationError as error:
        raise Refused(f"that is more than a save can hold ({error})") from None
