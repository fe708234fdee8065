"""All of a club's games, read between keys and kept up to date for a screen that stays open."""

import os
import time
from collections.abc import Callable, Generator, Iterable
from pathlib import Path

from core.errors import Refused
from saves import files
from saves.journal import disk
from saves.league import books, finding, points, record, standings
from saves.league.period import ALL_TIME, Period, day_of
from saves.league.record import Record, Unread
from saves.league.standings import League

LOOK = 0.2  # The disk is looked at again after so many seconds.
_AT_A_LOOK = 200  # So many quiet saves are checked each time, in turn, however many there are.
_SLICE = 0.004
_FEW = 10  # So many new saves are read without taking the league off the screen.
_SETTLING = 2.0  # File times are coarse, so a folder as new as this may change and not show it.

Seen = tuple[tuple[Path, disk.Fingerprint | None], ...]


def as_they_are(paths: Iterable[Path]) -> Seen:
    return tuple((path, disk.fingerprint(path)) for path in paths)


def has_changed(seen: Seen) -> bool:
    return any(disk.fingerprint(path) != before for path, before in seen)


class Season:
    """`changed` may be called from another thread, so what it reads is only ever replaced."""

    def __init__(self, club_folder: Path, with_cards: bool = False) -> None:
        self._with_cards = with_cards
        self.found: dict[Path, Record | Unread] = {}
        self.is_whole = False  # Every save has been read at least once.
        self.size = 0
        self._games = club_folder / "games"
        self._points_file = club_folder / points.FILE_NAME
        self._trouble = ""
        self._paths: dict[str, Path] = {}
        self._read_at: dict[Path, disk.Fingerprint | None] = {}
        self._waiting: dict[Path, Generator[None, None, Record | Unread]] = {}
        self._settings: Seen = ()
        self._saves: Seen = ()
        self._is_settled = False
        self._asked = 0.0
        self._turn = 0
        self._league: League | None = None

    def changed(self, also: Callable[[], bool] = lambda: False) -> bool:
        """Whether to `look`. It may be asked often, as it goes to the disk only now and then."""
        if time.monotonic() - self._asked < LOOK:
            return False
        self._asked = time.monotonic()
        if not (self.is_whole and self._is_settled) or also():
            return True
        saves = self._saves
        start = self._turn if self._turn < len(saves) else 0
        self._turn = start + _AT_A_LOOK
        return has_changed(self._settings + saves[start : self._turn])

    def look(self) -> None:
        """Finds what is new or has changed, and leaves the reading of it to `work`."""
        settings = as_they_are([self._games, self._points_file, self._games / books.FILE_NAME])
        if settings[1:] != self._settings[1:]:
            self._league = None
        if settings != self._settings or not self._is_settled:
            self._list()
        self._settings, folder = settings, settings[0][1]
        self._is_settled = not folder or abs(time.time() - folder.changed / 1e9) > _SETTLING
        self._saves = as_they_are(self._paths.values())
        now = dict(self._saves)
        changed = [each for each in self._saves if each[1] != self._read_at.get(each[0], ())]
        # The games that are being played are read first.
        changed.sort(key=lambda each: -each[1].modified if each[1] else 0)
        waiting = {path: record.read(path, self._with_cards) for path, _ in changed}
        for path, reading in self._waiting.items():
            if path in now:
                waiting.setdefault(path, reading)
        self._waiting = waiting
        for path in self.found.keys() - now.keys():
            del self.found[path]
            self._league = None
        self._read_at, self.size = now, len(now)
        is_flooded = len(now) - len(self.found) > _FEW
        self.is_whole = not self._waiting or (self.is_whole and not is_flooded)

    def _list(self) -> None:
        try:
            with os.scandir(self._games) as entries:
                names = [each.name for each in entries if not each.is_dir(follow_symlinks=False)]
            self._trouble = ""
        except OSError as error:
            names, self._trouble = [], str(files.problem("the club's games", error))
        self._paths = {
            name: self._paths.get(name) or self._games / name
            for name in sorted(filter(finding.is_save, names))
        }

    def work(self) -> bool:
        """Reads for a moment. False if there was nothing to read."""
        had_work = bool(self._waiting)
        deadline = time.perf_counter() + _SLICE
        while self._waiting and time.perf_counter() < deadline:
            path = next(iter(self._waiting))
            try:
                next(self._waiting[path])
            except StopIteration as stop:
                del self._waiting[path]
                if _in_a_league(self.found.get(path)) != _in_a_league(stop.value):
                    self._league = None
                self.found[path] = stop.value
        self.is_whole = self.is_whole or (had_work and not self._waiting)
        return had_work

    def as_read(self, path: Path) -> Seen:
        return ((path, self._read_at.get(path)),)

    def finish(self) -> None:
        self.look()
        self.found |= finding.read_each(list(self._waiting), self._with_cards)
        self._league = None if self._waiting else self._league
        self._waiting, self.is_whole = {}, True

    def league(self, period: Period = ALL_TIME) -> League:
        """It is right only once the season `is_whole`. It names no path on this machine."""
        if self._trouble:
            raise Refused(self._trouble)
        if self._league is None or self._league.period != period:
            worth = points.read_points(self._points_file)
            kept = books.read_books(self._games)
            found = kept.applied_to(self.found)
            self._league = standings.work_out(found, worth, period, lambda path: path.name)
            self._league.club = kept.name
        return self._league


def _in_a_league(found: Record | Unread | None) -> object:
    """Most entries are in games that have no result, and need no new league."""
    if isinstance(found, Record) and not (found.decisions or found.is_finished):
        return found.opening, found.is_torn, day_of(found.time)
    return found
