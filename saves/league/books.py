"""The organiser's books: what has been voided, settled or renamed, laid over a club's saves.

The saves themselves stay as they were played, so that whatever is done here can be done back.
"""

import re
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from core.errors import Refused
from core.game.events import Names, SideIndex
from core.text import choose, person, tidy
from saves.journal.format import Summary
from saves.league.period import Period
from saves.league.record import Record, Unread

FILE_NAME = "books.json"  # It lies among the games.
_TAKEN_OVER = re.compile(r"(.+) \(new ([0-9]{1,9})\)")  # It is who had the name after that change.


class Ruling(msgspec.Struct, frozen=True):
    """A result as the organiser has set it."""

    winner: SideIndex | None  # None is a draw.
    scores: tuple[float, float]
    ended: float
    by: str
    players: tuple[Names, Names] = ((), ())  # These replace the save's own, where they are given.
    factions: tuple[Names, Names] = ((), ())

    @property
    def words(self) -> str:
        outcome = "a draw" if self.winner is None else f"{'AB'[self.winner]} won"
        return f"{outcome}, {tidy(self.scores[0])}:{tidy(self.scores[1])}"


class Renamed(msgspec.Struct, frozen=True, tag="renamed"):
    serial: int
    old: str
    new: str
    last_game: int  # In any later game, the old name is somebody else's.


class Admitted(msgspec.Struct, frozen=True, tag="admitted"):
    serial: int
    name: str
    key: str
    is_organiser: bool = False


class Guest(msgspec.Struct):
    name: str
    key: str
    came: float


class Logged(msgspec.Struct, frozen=True):
    time: float
    by: str
    words: str

    @property
    def line(self) -> str:
        return f"{datetime.fromtimestamp(self.time):%Y-%m-%d %H:%M}  {self.words} ({self.by})"


class Books(msgspec.Struct, omit_defaults=True):
    name: str = ""
    seasons: dict[str, date] = {}  # Each runs from its day until the next begins.
    void: set[int] = set()
    rulings: dict[int, Ruling] = {}
    changes: list[Renamed | Admitted] = []
    guests: list[Guest] = []
    leaves_guests_out: bool = False
    log: list[Logged] = []

    def name_now(self, name: str, game: int = 0, after: int = 0) -> str:
        """Who a name in that game is today. With `after`, only later changes count."""
        if taken_over := _TAKEN_OVER.fullmatch(name):
            name, after = taken_over[1], int(taken_over[2])
        for change in self.changes:
            if isinstance(change, Renamed) and change.serial > after and game <= change.last_game:
                name = change.new if person(name) == person(change.old) else name
        return name

    def fresh_name(self, name: str, game: int) -> str:
        """What that game can call somebody who is new to it. Their name may be another's there."""
        is_free = person(self.name_now(name, game)) == person(name)
        return name if is_free else f"{name} (new {self.last_serial})"

    @property
    def last_serial(self) -> int:
        return self.changes[-1].serial if self.changes else 0

    def amended(self, summary: Summary, game: int) -> Summary:
        """With the organiser's result, if there is one, and today's names."""
        if ruling := self.rulings.get(game):
            summary = replace(
                summary,
                winner=ruling.winner,
                drawn=ruling.winner is None,
                scores=ruling.scores,
                result_scores=ruling.scores,
                ended=ruling.ended,
                players=_either(ruling.players, summary.players),
                factions=_either(ruling.factions, summary.factions),
            )
        if not self.changes:
            return summary
        first, second = (
            tuple(dict.fromkeys(self.name_now(name, game) for name in side))
            for side in summary.players
        )
        return replace(summary, players=(first, second))

    def applied_to(self, found: Mapping[Path, Record | Unread]) -> dict[Path, Record | Unread]:
        """The club's saves as the league counts them. A copy goes the way of its game."""
        records = {path: each for path, each in found.items() if isinstance(each, Record)}
        numbered = ((number_of(path), each.opening) for path, each in records.items())
        games = {opening: number for number, opening in numbered if number and opening}
        guests = {person(each.name) for each in self.guests} if self.leaves_guests_out else set()
        kept: dict[Path, Record | Unread] = {}
        for path, each in found.items():
            opening = each.opening if isinstance(each, Record) else None
            game = number_of(path) or (opening and games.get(opening)) or _leading_number(path)
            if game in self.void:
                continue
            if isinstance(each, Record):
                summary = self.amended(each.summary, game)
                left_out = guests & {person(name) for side in summary.players for name in side}
                each = each._replace(
                    summary=summary, is_ruled=game in self.rulings, guests=frozenset(left_out)
                )
            kept[path] = each
        return kept

    def periods(self) -> list[Period]:
        """The seasons, with the latest last."""
        starts = sorted((first, name) for name, first in self.seasons.items())
        ends = [date.fromordinal(first.toordinal() - 1) for first, _ in starts[1:]]
        return [
            Period(first, last, name)
            for (first, name), last in zip(starts, [*ends, None], strict=False)
        ]

    def season_named(self, name: str) -> Period:
        wanted = choose("season", name, self.seasons)
        return next(each for each in self.periods() if each.name == wanted)

    def season_on(self, day: date) -> Period:
        """All time, if no season has begun."""
        return next((each for each in self.periods() if each.holds(day)), Period())


def _either(first: tuple[Names, Names], second: tuple[Names, Names]) -> tuple[Names, Names]:
    return first[0] or second[0], first[1] or second[1]


def number_of(save: Path) -> int | None:
    """A rescue or any other copy is not a table, and has no number."""
    found = re.fullmatch(r"([1-9][0-9]{0,8})\.endphase", save.name)
    return int(found[1]) if found else None


def _leading_number(save: Path) -> int:
    """A rescue is named after its game."""
    found = re.match(r"([0-9]{1,9})-rescue", save.name)
    return int(found[1]) if found else 0


def read_books(games: Path) -> Books:
    """A folder that no organiser has touched has empty books. A refusal names no path."""
    try:
        return msgspec.json.decode((games / FILE_NAME).read_bytes(), type=Books)
    except FileNotFoundError:
        return Books()
    except OSError as error:
        raise Refused(f"games/{FILE_NAME}: {error.strerror}") from None
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Refused(f"games/{FILE_NAME}: it is damaged, so put back a backup's copy") from None
