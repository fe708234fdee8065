"""A club's games on disk: `N.endphase`, and in `N.players` the members who have sat down at it."""

import time
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

import msgspec
from msgspec.structs import replace

from core.errors import Refused
from core.game.directory import Directory
from core.game.events import Setup, SideIndex
from core.game.history import History
from core.text import person
from saves import files
from saves.club.folder import Club
from saves.club.register import from_file_name, spelt
from saves.club.stored import Stored
from saves.journal import disk
from saves.journal import file as journal
from saves.journal.file import Journal
from saves.journal.seat import Seat
from saves.league.books import Renamed, number_of

_DAWN = 6 * 60 * 60  # A club night goes on past midnight, until so many seconds into the day.


def night_of(moment: float) -> date:
    return date.fromtimestamp(moment - _DAWN)


class _Tonight(msgspec.Struct):
    night: date = date.min
    games: list[int] = []  # They are in the order of their tables' numbers.


class Games:
    def __init__(self, club: Club) -> None:
        self._club = club
        self.stored_tonight = Stored(club.seats / "tonight.json", _Tonight)

    def path(self, number: int) -> Path:
        return self._club.games / f"{number}{files.SAVE_SUFFIX}"

    def save(self, number: int) -> Path:
        path = self.path(number)
        if not path.is_file():
            raise Refused(f"there is no game {number}")
        return path

    def numbers(self) -> list[int]:
        """The highest comes first."""
        saves = self._club.games.glob(f"*{files.SAVE_SUFFIX}")
        return sorted(filter(None, map(number_of, saves)), reverse=True)

    def players(self, number: int) -> list[str]:
        """By the names that they had then."""
        try:
            text = self.path(number).with_suffix(".players").read_text("utf-8", "replace")
        except FileNotFoundError:
            return []
        return [line.strip() for line in text.splitlines() if line.strip()]

    def names_in_use(self) -> set[str]:
        """Whoever has had a seat or kept an army here, by today's names."""
        books = self._club.books
        seated = {books.name_now(name, n) for n in self.numbers() for name in self.players(n)}
        return seated | {from_file_name(path.name) for path in self._club.uploads.iterdir()}

    def history(self, number: int) -> History:
        with closing(Journal.open(self.save(number))) as opened:
            opened.history.game.directory = self.directory(number)
            return opened.history

    def directory(self, number: int) -> Directory:
        return Directory(
            lambda name: self._club.books.name_now(name, number),
            lambda name: self.name_in(number, name, may_be_former=True),
        )

    def name_in(self, number: int, name: str, may_be_former: bool = False) -> str:
        """The game's own name for whoever has this one today.

        With `may_be_former`, a name that nobody has today stands for its last owner.
        """
        books = self._club.books
        if not any(
            isinstance(each, Renamed) and number <= each.last_game for each in books.changes
        ):
            return name
        if may_be_former and not spelt(name, self._club.people()):
            name = books.name_now(name, number)

        def theirs(names: Iterable[str]) -> list[str]:
            return [each for each in names if person(books.name_now(each, number)) == person(name)]

        if len(seated := theirs(self.players(number))) == 1:
            return seated[0]
        on_a_side: list[str] = []
        with suppress(Refused):
            on_a_side = theirs(n for side in self.history(number).game.sides for n in side.players)
        playing = [each for each in seated if each in on_a_side]
        return next(iter(playing or on_a_side or seated), books.fresh_name(name, number))

    def last_number(self) -> int:
        """A number is never given twice, even if its save has been taken away."""
        books = self._club.books
        renames = (getattr(each, "last_game", 0) for each in books.changes)
        return max([0, *self.numbers(), *books.void, *books.rulings, *renames])

    def create(self, setup: Setup, seated: Sequence[str]) -> int:
        number = self.last_number()
        while True:
            number += 1
            # The players' file claims the number, so a game is never listed without its host.
            claim = self.path(number).with_suffix(".players")
            with suppress(files.Exists):
                files.write_new(claim, "".join(f"{name}\n" for name in seated).encode())
                break
        try:
            journal.create(replace(setup, seed=None), self.path(number))
        except Refused:
            claim.unlink(missing_ok=True)
            raise
        if seated:
            self.give_table(number)
        return number

    def join(self, number: int, name: str, side: SideIndex) -> None:
        """The save says who is on which side, and the players' file who may enter anything."""
        path = self.save(number).with_suffix(".players")
        try:
            with path.open("a", encoding="utf-8") as file, disk.locked(file.fileno(), 1):
                if name in self.players(number):
                    return
                with closing(Journal.open(self.save(number))) as opened:
                    Seat(opened, name, directory=self.directory(number)).join(side)
                file.write(f"{name}\n")
                file.flush()
                files.sync_descriptor(file.fileno())
        except OSError as error:
            raise files.problem(f"game {number}", error) from None

    def check_open(self, number: int) -> None:
        if reason := self.why_closed(number):
            raise Refused(reason)

    def why_closed(self, number: int) -> str:
        """It is empty for a game that takes entries."""
        books = self._club.books
        if number in books.void:
            return f"game {number} is void: the organiser can bring it back"
        ruling = books.rulings.get(number)
        return f"the organiser has settled game {number}: {ruling.words}" if ruling else ""

    def tables_tonight(self) -> dict[int, int]:
        """Each game that has been sat at tonight, with its table's number."""
        tonight = self.stored_tonight.get()
        games = tonight.games if tonight.night == night_of(time.time()) else []
        return {game: table for table, game in enumerate(games, 1) if game}

    def give_table(self, number: int) -> None:
        """The number of a table that was voided goes to the next game."""
        if number in self.tables_tonight():
            return
        # On a full disk, the game matters more than its table's number.
        with suppress(Refused), self.stored_tonight.changing() as tonight:
            if tonight.night != (night := night_of(time.time())):
                tonight.night, tonight.games = night, []
            games = [0 if game in self._club.books.void else game for game in tonight.games]
            if number not in games:
                games.append(0)
                games[games.index(0)] = number
            tonight.games = games
