"""A member's side of a club folder: games, seats and uploads. Every file name is generated."""

import fcntl
import os
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import Army
from core.errors import Refused
from core.game import sealing
from core.game.events import Names, Setup, SideIndex
from core.game.history import History
from core.game.seating import Player
from saves import files
from saves.club.folder import Club
from saves.journal import disk, format
from saves.journal import file as journal
from saves.journal.file import Journal
from saves.journal.seat import Seat
from saves.journal.summaries import Summaries

MOST_UPLOADS = 50
MOST_LISTED = 40

_GAME_NUMBER = re.compile("[1-9][0-9]*")
_HALL = "hall"


def number_of(save: Path) -> int | None:
    """A rescue or any other copy is not a table, and has no number."""
    is_table = save.suffix == files.SAVE_SUFFIX and _GAME_NUMBER.fullmatch(save.stem)
    return int(save.stem) if is_table else None


class Table(NamedTuple):
    number: int
    title: str
    state: str
    players: list[str]
    seated: list[str]
    sides: tuple[Names, Names] = ((), ())  # A game from an earlier release may not say.

    @property
    def people(self) -> str:
        def shown(name: str) -> str:
            return f"{name} (away)" if name in self.players and name not in self.seated else name

        on_a_side = [name.casefold() for side in self.sides for name in side]
        teams = [", ".join(map(shown, side)) for side in self.sides if side]
        others = [shown(name) for name in self.players if name.casefold() not in on_a_side]
        if all(self.sides):
            others = []  # They have been taken off their sides.
        watching = [name for name in self.seated if name not in self.players]
        playing = " v ".join([*others, *teams])
        return f"{playing}; watching: {', '.join(watching)}" if watching else playing


class Member:
    def __init__(self, club: Club, name: str) -> None:
        club.check_member(name)
        self.club = club
        self.name = name
        self._games = club.folder / "games"
        self._seats = club.folder / "seats"
        self.uploads = club.folder / "uploads" / name
        self.summaries = Summaries()

    @property
    def crash_folder(self) -> Path:
        """A place that the members' account can write to, and the organiser can find."""
        return self._seats

    def _path(self, number: int) -> Path:
        return self._games / f"{number}{files.SAVE_SUFFIX}"

    def save(self, number: int) -> Path:
        path = self._path(number)
        if not path.is_file():
            raise Refused(f"there is no game {number}")
        return path

    def _numbers(self) -> list[int]:
        """The games' numbers, highest first."""
        saves = self._games.glob(f"*{files.SAVE_SUFFIX}")
        return sorted(filter(None, map(number_of, saves)), reverse=True)

    def players(self, number: int) -> list[str]:
        try:
            return (self._games / f"{number}.players").read_text().split()
        except FileNotFoundError:
            return []

    def tables(self, wait: bool = True) -> list[Table]:
        """The latest games, the newest first. Without `wait`, long ones are left to `summaries`."""
        numbers = self._numbers()[:MOST_LISTED]
        self.summaries.look_at(map(self._path, numbers))
        if wait:
            self.summaries.finish()
        seated = self.who_is_seated()
        return [
            Table(
                number,
                *self.summaries.caption(self._path(number)),
                self.players(number),
                sorted(seated[number]),
                self._sides(number),
            )
            for number in numbers
        ]

    def _sides(self, number: int) -> tuple[Names, Names]:
        summary = self.summaries.summary(self._path(number))
        return summary.players if summary else ((), ())

    def history(self, number: int) -> History:
        with closing(Journal.open(self.save(number))) as opened:
            return opened.history

    def player(self, number: int) -> Player:
        """One who has left the club can no longer be waited for."""
        members = self.club.register().members
        return Player(self.name, tuple(name for name in self.players(number) if name in members))

    def copy_of_save(self, number: int) -> bytes:
        """The file as it is, unless it holds orders that this member may not see."""
        with suppress(Refused), closing(Journal.open(self.save(number))) as opened:
            history = opened.history
            if "sealed-orders" in history.game.options or history.setup.seals_once_seated:
                is_playing = self.name in self.players(number)
                side = history.game.side_of(self.name) if is_playing else None
                entries = (sealing.hidden_from(side, entry) for entry in history.entries)
                return b"".join(
                    [format.encode_header(history.setup), *map(format.encode_entry, entries)]
                )
        data = self.save(number).read_bytes()
        if b'"event":"sealed"' in data:
            raise Refused(f"game {number} is damaged, and has sealed orders: ask the organiser")
        return data

    def new_game(self, setup: Setup) -> int:
        self.club.check_member(self.name)
        number = max(self._numbers(), default=0)
        while True:
            number += 1
            # The players' file claims the number, so a game is never listed without its host.
            with suppress(files.Exists):
                files.write_new(self._games / f"{number}.players", f"{self.name}\n".encode())
                break
        journal.create(replace(setup, seed=None, host=self.name), self._path(number))
        return number

    def join(self, number: int, side: SideIndex) -> None:
        """The save says who is on which side, and the players' file who may enter anything."""
        self.club.check_member(self.name)
        path = self.save(number).with_suffix(".players")
        try:
            with path.open("a") as file, disk.locked(file.fileno(), 1):
                if self.name in self.players(number):
                    return
                with closing(Journal.open(self.save(number))) as opened:
                    Seat(opened, self.name).join(side)
                file.write(f"{self.name}\n")
                file.flush()
                files.sync_descriptor(file.fileno())
        except OSError as error:
            raise files.problem(f"game {number}", error) from None

    def seat(self, number: int, lock_wait: float = journal.LOCK_WAIT) -> Seat:
        opened = Journal.open(self.save(number), lock_wait)
        opened.rescue_advice = "The organiser can put it back from {}"
        return Seat(
            opened,
            self.name,
            may_write=lambda: self.club.check_member(self.name),
            table=lambda: self.player(number).table,
        )

    def take_kept_place(self, number: int) -> None:
        """A member whom a side has named needs no more than to turn up."""
        if self.name not in self.players(number) and (
            side := self.history(number).game.side_of(self.name)
        ):
            self.join(number, side.index)

    @contextmanager
    def seated(self, number: int) -> Iterator[None]:
        """Shows the member at a table. The lock dies with the process, however that ends."""
        path = self._seats / f"{number}.{self.name}.{os.urandom(8).hex()}"
        file = None
        with suppress(OSError):  # On a full disk, the game matters more than the lobby.
            file = path.open("w")
            fcntl.flock(file, fcntl.LOCK_EX)
            (self._seats / f"{self.name}.last").write_text(str(number))
        try:
            yield
        finally:
            if file:
                path.unlink(missing_ok=True)
                file.close()

    def who_is_seated(self) -> dict[int, set[str]]:
        seated: dict[int, set[str]] = defaultdict(set)
        for path in self._seats.glob("[0-9]*.*.*"):
            number, name, _ = path.name.split(".", 2)
            with suppress(OSError, ValueError), path.open() as file:
                try:
                    fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                except BlockingIOError:
                    seated[int(number)].add(name)
                else:
                    # A newer file may belong to a seat that is about to lock it.
                    if time.time() - path.stat().st_mtime > 60:
                        path.unlink()
        return seated

    def last_table(self) -> int | None:
        """The game that the member was at when their connection went."""
        try:
            number = int((self._seats / f"{self.name}.last").read_text())
        except (OSError, ValueError):
            return None
        return number if number in self._numbers() else None

    def enter_hall(self) -> None:
        """The hall's screen is remembered as a table is, until `leave_table`."""
        with suppress(OSError):
            (self._seats / f"{self.name}.last").write_text(_HALL)

    def was_in_hall(self) -> bool:
        try:
            return (self._seats / f"{self.name}.last").read_text() == _HALL
        except (OSError, ValueError):
            return False

    def leave_table(self) -> None:
        with suppress(OSError):
            (self._seats / f"{self.name}.last").unlink()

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
