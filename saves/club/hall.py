"""Which of a club's tables are in play, for the hall's screen."""

import time
from typing import NamedTuple

from saves.club.door import Door, Invitation
from saves.club.gathering import Gatherings
from saves.club.member import Member
from saves.club.season import Season, Seen, as_they_are, has_changed
from saves.journal.format import Summary
from saves.league.books import number_of
from saves.league.record import Record

ABANDONED = 3 * 60 * 60  # With no entry for so many seconds and no player seated, a game is left.
LINGERS = 10 * 60  # A result is shown among the tables for so many seconds.
_RECHECK = 30.0  # No file shows that time has passed, or that a seat was killed.


class HallTable(NamedTuple):
    number: int
    summary: Summary
    members: tuple[str, ...]  # These are from the players' file, which does not give their sides.
    is_finished: bool
    tonight: int | None = None  # This is its table's number, which starts from 1 each night.


class Hall:
    def __init__(self, member: Member, season: Season) -> None:
        self.unreadable: list[int] = []  # These would be among the tables, if they could be read.
        self._member = member
        self._season = season
        self._gatherings = Gatherings(member)
        self.door = Door(member.club)
        self._watched: Seen = ()
        self._looked = 0.0

    def changed(self) -> bool:
        """It may be called from another thread."""
        return has_changed(self._watched) or time.monotonic() - self._looked > _RECHECK

    def tables(self) -> list[HallTable]:
        """Those in play and those just finished, in the order of their tables."""
        self._looked, now, member = time.monotonic(), time.time(), self._member
        watched = as_they_are([member.club.seats, member.club.stored_books.path])
        seated, tables, unreadable = member.who_is_seated(), [], []
        books = member.club.books
        for path, found in books.applied_to(self._season.found).items():
            is_finished = isinstance(found, Record) and found.is_finished
            # A Pi with no network may start with its clock behind, so a time can be to come.
            is_recent = abs(now - found.time) < (LINGERS if is_finished else ABANDONED)
            if not is_recent and (is_finished or not seated):
                continue
            number = number_of(path)
            if number is None or not (is_recent or number in seated):
                continue
            # A game that was played on paper has no table.
            if number in books.rulings and number not in member.games.tables_tonight():
                continue
            watched += as_they_are([path.with_suffix(".players")])
            members = self._members(number)
            if not (is_recent or seated[number] & set(members)):
                continue
            watched += self._season.as_read(path)
            if isinstance(found, Record):
                tables.append(HallTable(number, found.summary, members, is_finished))
            else:
                unreadable.append(number)
        self._watched, self.unreadable = watched, sorted(unreadable)
        for table in sorted(tables, key=lambda table: table.number):
            member.games.give_table(table.number)  # It may have been played with `do` alone.
        tonight = member.games.tables_tonight()
        tables = [table._replace(tonight=tonight.get(table.number)) for table in tables]
        return sorted(tables, key=lambda table: table.tonight or table.number)

    def notices(self) -> list[str]:
        """The tables that are looking for players."""
        return [view.notice for _, view in self._gatherings.open()]

    def invitation(self) -> Invitation | None:
        return next((each for each in self.door.open_invitations() if each.in_hall), None)

    def _members(self, number: int) -> tuple[str, ...]:
        try:
            return tuple(self._member.players(number))
        except (OSError, ValueError):
            return ()
