"""A member's side of a club folder: games, seats and uploads. Every file name is generated."""

import fcntl
import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import Army
from core.errors import Refused
from core.game import sealing
from core.game.events import Entry, Names, Setup, SideIndex
from core.game.history import History
from core.game.seating import Player, took_part
from core.text import person, tidy
from saves import files
from saves.club.connections import only_connection
from saves.club.folder import Club
from saves.club.games import Games
from saves.club.register import as_file_name, from_file_name
from saves.journal import disk, format
from saves.journal import file as journal
from saves.journal.file import Journal
from saves.journal.seat import Seat
from saves.journal.summaries import Summaries, caption_of

MOST_UPLOADS = 50
MOST_LISTED = 40

_HALL = "hall"


class Table(NamedTuple):
    """A game in a list, with everybody by today's name."""

    number: int
    title: str
    state: str
    players: list[str]
    seated: list[str]
    sides: tuple[Names, Names] = ((), ())  # A game from an earlier release may not say.
    time: float = 0  # It ended then, or else was last played.
    is_finished: bool = False
    brief: str = ""  # This is its state, for a narrow screen.
    tonight: int | None = None  # This is its table's number, if it has been sat at tonight.

    def is_of(self, name: str) -> bool:
        named = [each for side in self.sides for each in side]
        return person(name) in map(person, named if all(self.sides) else [*named, *self.players])

    @property
    def versus(self) -> str:
        """The players alone."""
        return self._replace(seated=self.players).people

    @property
    def people(self) -> str:
        def shown(name: str) -> str:
            is_away = name in self.players and name not in self.seated and not self.is_finished
            return f"{name} (away)" if is_away else name

        on_a_side = [name.casefold() for side in self.sides for name in side]
        teams = [", ".join(map(shown, side)) for side in self.sides if side]
        others = [shown(name) for name in self.players if name.casefold() not in on_a_side]
        if all(self.sides):
            others = []  # They have been taken off their sides.
        watching = [name for name in self.seated if name not in self.players]
        playing = " v ".join([*others, *teams])
        return f"{playing}; watching: {', '.join(watching)}" if watching else playing


class Member:
    """A member, or one of tonight's guests."""

    def __init__(self, club: Club, name: str, named_at: int | None = None) -> None:
        """`named_at` is the serial of the books' last change when the name was written down."""
        self.club = club
        self._named = name, club.books.last_serial if named_at is None else named_at
        club.check_member(self.name)
        self.games = Games(club)
        self._seats = club.seats
        self.summaries = Summaries()
        self._keys = club.keys_of(self.name)
        self._roll = self._roll_as_it_is()

    def _roll_as_it_is(self) -> list[disk.Fingerprint | None]:
        return [*map(disk.fingerprint, (self.club.register_file, self.club.stored_books.path))]

    def roll_has_changed(self) -> bool:
        """Since `dismissal` last looked. It may be asked from any thread."""
        return self._roll != self._roll_as_it_is()

    def dismissal(self) -> str:
        """Why the member's screen must close, if it must. A damaged file turns nobody out."""
        self._roll = self._roll_as_it_is()
        with suppress(Refused):
            self.club.stored_books.get()
            keys = self.club.keys_of(self.name)
            if self._keys - keys and not self.roll_has_changed():
                why = "a key of yours has been removed" if keys else "you are no longer let in"
                return f"{why}, so this screen has closed"
            self._keys |= keys
        return ""

    @property
    def name(self) -> str:
        """It follows a renaming, even while the member is connected."""
        name, named_at = self._named
        return self.club.books.name_now(name, after=named_at)

    @property
    def is_organiser(self) -> bool:
        return self.name in self.club.register().organisers

    @property
    def uploads(self) -> Path:
        return self.club.uploads / as_file_name(self.name)

    def connected(self) -> AbstractContextManager[None]:
        """Ends any screen that the member already has open, which is most likely a dead link's."""
        return only_connection(self._seats, as_file_name(self.name))

    @property
    def crash_folder(self) -> Path:
        """A place that the members' account can write to, and the organiser can find."""
        return self._seats

    def save(self, number: int) -> Path:
        return self.games.save(number)

    def history(self, number: int) -> History:
        return self.games.history(number)

    def players(self, number: int) -> list[str]:
        """The members who have sat down at a game, by today's names."""
        books = self.club.books
        return [*dict.fromkeys(books.name_now(n, number) for n in self.games.players(number))]

    def name_in(self, number: int) -> str:
        """A game knows its players by the names that they had. A name may since be another's."""
        return self.games.name_in(number, self.name)

    def tables(self, wait: bool = True, void: bool = False) -> list[Table]:
        """The latest games, the newest first, and the member's own from further back.

        Without `wait`, long ones are left to `summaries`. With `void`, it gives only the voided.
        """
        numbers = [n for n in self.games.numbers() if (n in self.club.books.void) == void]
        name, older = self.name, numbers[MOST_LISTED : MOST_LISTED * 5]
        numbers[MOST_LISTED:] = [n for n in older if name in self.players(n)][:MOST_LISTED]
        self.summaries.look_at(map(self.games.path, numbers))
        if wait:
            self.summaries.finish()
        seated, tonight = self.who_is_seated(), self.games.tables_tonight()
        return [self._table(n, sorted(seated[n]))._replace(tonight=tonight.get(n)) for n in numbers]

    def _table(self, number: int, seated: list[str]) -> Table:
        path, books = self.games.path(number), self.club.books
        stamp = disk.fingerprint(path)
        played, players = stamp.modified / 1e9 if stamp else 0, self.players(number)
        if not (summary := self.summaries.summary(path)):
            return Table(number, *self.summaries.caption(path), players, seated, time=played)
        summary = books.amended(summary, number)
        title, state = caption_of(summary)
        score = ":".join(str(tidy(each)) for each in summary.result_scores or summary.scores)
        brief = f"T{summary.turn} {score}"
        if summary.has_result:
            outcome = "drawn" if summary.winner is None else f"{'AB'[summary.winner]} won"
            brief = f"{outcome} {score}"
            state = f"{brief} (organiser)" if number in books.rulings else state
        when, sides = summary.ended or played, summary.players
        return Table(number, title, state, players, seated, sides, when, summary.has_result, brief)

    def player(self, number: int) -> Player:
        return Player(self.name_in(number), self._at_table(number))

    def _at_table(self, number: int) -> Names:
        """One who has left the club can no longer be waited for."""
        people, books = self.club.people(), self.club.books
        return tuple(n for n in self.games.players(number) if books.name_now(n, number) in people)

    def copy_of_save(self, number: int) -> bytes:
        """The file as it is, unless it holds orders that this member may not see."""
        with suppress(Refused), closing(Journal.open(self.save(number))) as opened:
            history = opened.history
            if "sealed-orders" in history.game.options or history.setup.seals_once_seated:
                is_playing = self.name in self.players(number)
                side = history.game.side_of(self.name_in(number)) if is_playing else None
                entries = (sealing.hidden_from(side, entry) for entry in history.entries)
                return b"".join(
                    [format.encode_header(history.setup), *map(format.encode_entry, entries)]
                )
        data = self.save(number).read_bytes()
        if b'"event":"sealed"' in data or b'"is_secret":true' in data:
            raise Refused(f"game {number} is damaged, and has sealed orders: ask the organiser")
        return data

    def new_game(self, setup: Setup) -> int:
        self.club.check_member(self.name)
        return self.games.create(replace(setup, host=self.name), [self.name])

    def join(self, number: int, side: SideIndex) -> None:
        self._check_may_write(number)
        self.games.join(number, self.name_in(number), side)

    def _check_may_write(self, number: int) -> None:
        self.club.check_member(self.name)
        self.games.check_open(number)

    def seat(self, number: int, lock_wait: float = journal.LOCK_WAIT) -> Seat:
        opened = Journal.open(self.save(number), lock_wait)
        opened.rescue_advice = "The organiser can put it back from {}"
        return Seat(
            opened,
            self.name_in(number),
            may_write=lambda: self._check_may_write(number),
            table=lambda: self._at_table(number),
            directory=self.games.directory(number),
        )

    def took_part(self, number: int) -> bool:
        return took_part(self.history(number), self.player(number))

    def strike_out(self, number: int) -> Entry:
        seat = self.seat(number)
        with closing(seat.journal):
            return seat.strike_out()

    def only_named_in(self, table: Table) -> bool:
        """Whether its players have put the member on a side at which they have never sat."""
        is_named = table.is_of(self.name) and self.name not in table.players
        return is_named and table.number not in self.club.books.rulings

    def take_kept_place(self, number: int) -> None:
        """A member whom a side has named needs no more than to turn up."""
        books = self.club.books
        if self.name in self.players(number) or number in books.void or number in books.rulings:
            return
        if side := self.history(number).game.side_of(self.name_in(number)):
            self.join(number, side.index)

    @property
    def _last_place(self) -> Path:
        return self._seats / f"{as_file_name(self.name)}.last"

    @contextmanager
    def seated(self, number: int) -> Iterator[None]:
        """Shows the member at a table. The lock dies with the process, however that ends."""
        path = self._seats / f"{number}.{as_file_name(self.name_in(number))}.{os.urandom(8).hex()}"
        file = None
        with suppress(OSError):  # On a full disk, the game matters more than the lobby.
            file = path.open("w")
            fcntl.flock(file, fcntl.LOCK_EX)
        self.remember_table(number)
        try:
            yield
        finally:
            if file:
                path.unlink(missing_ok=True)
                file.close()

    def who_is_seated(self) -> dict[int, set[str]]:
        seated: dict[int, set[str]] = defaultdict(set)
        for path in self._seats.glob("[0-9]*.*.*"):
            number, _, name = from_file_name(path.stem).partition(".")
            if path.suffix == ".last":
                continue
            with suppress(OSError, ValueError), path.open() as file:
                try:
                    fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                except BlockingIOError:
                    seated[int(number)].add(self.club.books.name_now(name, int(number)))
                else:
                    # A newer file may belong to a seat that is about to lock it.
                    if time.time() - path.stat().st_mtime > 60:
                        path.unlink()
        return seated

    def remember_table(self, number: int) -> None:
        with suppress(OSError):
            self._last_place.write_text(str(number))

    def last_table(self) -> int | None:
        """The game that the member was at when their connection went."""
        try:
            number = int(self._last_place.read_text())
        except (OSError, ValueError):
            return None
        is_listed = number in self.games.numbers() and number not in self.club.books.void
        return number if is_listed else None

    def enter_hall(self) -> None:
        """The hall's screen is remembered as a table is, until `leave_table`."""
        with suppress(OSError):
            self._last_place.write_text(_HALL)

    def was_in_hall(self) -> bool:
        try:
            return self._last_place.read_text() == _HALL
        except (OSError, ValueError):
            return False

    def leave_table(self) -> None:
        with suppress(OSError):
            self._last_place.unlink()

    def armies(self) -> list[Path]:
        """The member's own, the newest first, then the club's."""
        own = sorted(self.uploads.glob("*.toml"), key=os.path.getmtime, reverse=True)
        shelf = self.club.folder / "armies"
        return [*own, *sorted(shelf.glob("*.toml")), *sorted(shelf.glob("*.cat"))]

    def keep_army(self, army: Army) -> Path:
        from saves.armies import limits
        from saves.armies.toml import toml_writer

        self.club.check_member(self.name)
        data = toml_writer.write(army).encode()
        if len(data) > limits.LARGEST_TEXT:
            raise files.too_large(limits.LARGEST_TEXT)
        own = list(self.uploads.glob("*.toml"))
        if same := [path for path in own if path.read_bytes() == data]:
            return same[0]
        if len(own) >= MOST_UPLOADS:
            raise Refused(f"you have {MOST_UPLOADS} armies here: ask the organiser to clear some")
        return files.write_numbered(self.uploads, "army", ".toml", data)
