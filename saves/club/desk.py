"""The organiser's desk. Each change is logged in the books, and none deletes a save."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from string import capwords
from typing import NamedTuple

from core import factions
from core.army.model import MOST_VP, Army
from core.errors import Refused
from core.game import events, seating
from core.game.events import ORGANISER, Entry, Names, Setup, SideIndex
from core.notation.fields import decimal
from core.rules.chances import finish
from core.text import choose, clean, clean_name, either, person, quoted, unknown
from saves import files
from saves.club.connections import follow_renaming
from saves.club.folder import Club
from saves.club.games import Games
from saves.club.register import as_file_name, checked_name, spelt
from saves.journal.file import Journal
from saves.league import record
from saves.league.books import Admitted, Books, Logged, Renamed, Ruling
from saves.league.record import Record
from saves.league.standings import PAPER_LIST

LONGEST_TITLE = 60


class _Unreadable(Refused):
    """A game's save is damaged."""


class Result(NamedTuple):
    winner: SideIndex | None
    scores: tuple[float, float]


def read_result(scores: str, winner: str = "") -> Result:
    """Scores such as '35:20'. Without a `winner` (a, b or draw), the higher score wins."""
    parts = clean(scores).replace(":", " ").replace(" - ", " ").split()
    if len(parts) == 1 and parts[0].count("-") == 1:
        parts = parts[0].split("-")
    if len(parts) != 2:
        raise Refused(f"{quoted(scores)} is not a score: give A's VP and B's, as in 35:20")
    first, second = (decimal(part, -MOST_VP, MOST_VP) for part in parts)
    usual = "draw" if first == second else "ab"[second > first]
    winners: dict[str, SideIndex | None] = {"a": 0, "b": 1, "draw": None}
    return Result(winners[choose("winner", winner or usual, winners)], (first, second))


class Desk:
    def __init__(self, club: Club, member: str = "") -> None:
        """Without a member it is the machine's own organiser, at its shell."""
        self._club = club
        self._games = Games(club)
        self._member = member
        self._serial = club.books.last_serial

    @property
    def by(self) -> str:
        return self._club.books.name_now(self._member, after=self._serial) or "the shell"

    def check_organiser(self) -> None:
        if self._member and self.by not in self._club.register().organisers:
            raise Refused("only an organiser can do that")

    @contextmanager
    def _changing(self) -> Iterator[Books]:
        self.check_organiser()
        with self._club.stored_books.changing() as books:
            yield books

    def _log(self, books: Books, words: str) -> str:
        books.log.append(Logged(time.time(), self.by, words))
        return f"{words}."

    def void(self, number: int) -> str:
        self._games.save(number)
        with self._changing() as books:
            if number in books.void:
                return f"Game {number} is void already."
            books.void.add(number)
            return self._log(books, f"Game {number} is void")

    def unvoid(self, number: int) -> str:
        self._games.save(number)
        with self._changing() as books:
            if number not in books.void:
                return f"Game {number} is not void."
            books.void.remove(number)
            self._check_has_two_sides(books, number)
            return self._log(books, f"Game {number} is back")

    def correct(self, number: int, result: Result, named: tuple[Names, Names] = ((), ())) -> str:
        """The game keeps its date, and takes no more entries."""
        played = self._record(number)
        with self._changing() as books:
            earlier = books.rulings.get(number)
            before = books.amended(played.summary, number)
            kept = earlier.players if earlier else ((), ())
            seating.names_of_both(named[0] or before.players[0], named[1] or before.players[1])
            ours, theirs = (tuple(books.fresh_name(n, number) for n in side) for side in named)
            first, second = self._games.history(number).game.sides
            books.rulings[number] = ruling = Ruling(
                *result,
                earlier.ended if earlier else played.time,
                self.by,
                (ours or kept[0], theirs or kept[1]),
                (first.faction_names, second.faction_names),
            )
            self._enter(number, f"sets the result: {ruling.words}", ruling)
            return self._log(books, f"Game {number} is corrected: {ruling.words}")

    def lift(self, number: int) -> str:
        """The game is again what its players made it."""
        self._games.save(number)
        with self._changing() as books:
            if books.rulings.pop(number, None) is None:
                return f"Game {number} has not been corrected."
            self._check_has_two_sides(books, number)
            self._enter(number, "takes back the result that was set", None)
            return self._log(books, f"Game {number} stands as it was played")

    def _check_has_two_sides(self, books: Books, number: int) -> None:
        """Its opponents may have been made one while it was closed."""
        with suppress(_Unreadable):
            summary = books.amended(self._record(number).summary, number)
            if not summary.has_result:
                seating.names_of_both(*summary.players)

    def _record(self, number: int) -> Record:
        found = finish(record.read(self._games.save(number)))
        if not isinstance(found, Record):
            raise _Unreadable(
                f"game {number} cannot be read: void it, and record it as a paper game"
            )
        return found

    def _enter(self, number: int, deed: str, ruling: Ruling | None) -> None:
        """The game's own log says so too, for whoever opens it or reads its report."""
        words = f"The organiser, {self.by}, {deed}" if self._member else f"The organiser {deed}"
        ruled = events.Ruling(ruling.winner, ruling.scores, ruling.players) if ruling else None
        with closing(Journal.open(self._games.save(number))) as opened:

            def entry() -> Entry:
                game, place = opened.history.game, len(opened.history.entries) + 1
                return Entry(
                    *(place, ORGANISER, f"{ORGANISER} {deed}", game.turn, game.phase, (words,)),
                    events=(events.Ruled(ruled),),
                    seat=ORGANISER,
                    time=round(time.time(), 3),
                    is_aside=True,
                )

            opened.append(entry)

    def record_paper(
        self,
        named: tuple[Names, Names],
        result: Result,
        armies: tuple[str, str] = ("", ""),
        day: date | None = None,
    ) -> str:
        """It gets a save and a number as any game does, and can be corrected or voided."""
        if not all(named):
            raise Refused("name a player for each side")
        if day and not date(1989, 1, 1) <= day <= date.today():
            raise Refused(f"no game can have been played on {day}")
        people = self._club.people()
        sides = seating.names_of_both(*([spelt(n, people) or n for n in side] for side in named))
        first, second = (
            Army(capwords(clean_name(text)), factions.named(text).name or clean(text))
            if clean(text)
            else Army(PAPER_LIST)
            for text in armies
        )
        ended = time.time()
        if day and day != date.today():
            ended = datetime(day.year, day.month, day.day, 12).timestamp()
        with self._changing() as books:
            number = self._games.create(Setup((first, second), players=sides), seated=())
            played_as = tuple(filter(None, [first.faction])), tuple(filter(None, [second.faction]))
            books.rulings[number] = ruling = Ruling(*result, ended, self.by, factions=played_as)
            self._enter(number, f"records a game on paper: {ruling.words}", ruling)
            who = " v ".join(", ".join(side) for side in sides)
            said = self._log(books, f"Game {number} was played on paper: {who}, {ruling.words}")
        if strangers := [name for side in sides for name in side if name not in people]:
            said += f" Not among the members: {either(strangers, 'and')}."
        return said

    def known_names(self) -> list[str]:
        """The members, the guests, and whoever else has been named in a game."""
        books = self._club.books
        names = [*self._club.register().members, *(each.name for each in books.guests)]
        for number in self._games.numbers():
            with suppress(Refused):
                summary = books.amended(self._record(number).summary, number)
                names += (name for side in summary.players for name in side)
        names += sorted(self._games.names_in_use())
        return list({person(name): name for name in reversed(names)}.values())[::-1]

    def rename(self, typed_old: str, typed_new: str) -> str:
        """If somebody has the new name, the two become one, with all their keys and armies."""
        names = self.known_names()
        if not (old := spelt(typed_old, names)):
            raise unknown("player", typed_old, names)
        other = spelt(typed_new, [name for name in names if name != old])
        new = checked_name(other or typed_new)
        if new == old:
            return f"{old} has that name already."
        with self._changing() as books:
            warnings = self.about_merging(old, new) if other else []
            register = self._club.register()
            serial, guests = register.serial, [g for g in books.guests if g.name in (old, new)]
            for guest in guests:
                if old in register.members or new in register.members:
                    books.guests.remove(guest)
                    books.changes.append(Admitted(serial := serial + 1, guest.name, guest.key))
                else:
                    guest.name = new
            books.changes.append(Renamed(serial + 1, old, new, self._games.last_number()))
            said = self._log(books, f"{old} is now {'one with ' if other else ''}{new}")
        self._move_belongings(old, new)
        return " ".join([said, *warnings])

    def about_merging(self, old: str, new: str) -> list[str]:
        """What else comes of making the two one. It refuses what would strand a side."""
        running, finished = self._games_between(old, new)
        if running:
            raise Refused(
                f"{old} and {new} are on opposite sides of {_games_text(running)}, not yet over: "
                "finish or void that first"
            )
        told = []
        if finished:
            told.append(
                f"They met in {_games_text(finished)}, where neither now scores in the league."
            )
        organisers = self._club.register().organisers
        for holder, gainer in ((old, new), (new, old)):
            if holder in organisers and gainer not in organisers and self._club.keys_of(gainer):
                told.append(f"{gainer}'s keys now have {holder}'s rights as an organiser.")
        return told

    def _games_between(self, one: str, other: str) -> tuple[list[int], list[int]]:
        """Those that are not over, and those that are."""
        books, pair = self._club.books, {person(one), person(other)}
        running: list[int] = []
        finished: list[int] = []
        for number in sorted(set(self._games.numbers()) - books.void):
            with suppress(_Unreadable):
                summary = books.amended(self._record(number).summary, number)
                first, second = (pair & set(map(person, side)) for side in summary.players)
                # A game from an early release does not say who is on which side.
                seated = () if all(summary.players) else self._games.players(number)
                there = first | second | {person(books.name_now(n, number)) for n in seated}
                if pair <= there and pair not in (first, second):
                    (finished if summary.has_result else running).append(number)
        return running, finished

    def _move_belongings(self, old: str, new: str) -> None:
        club = self._club
        source, target = (club.uploads / as_file_name(name) for name in (old, new))
        follow_renaming(club.seats, source.name, target.name)
        with suppress(OSError):
            (club.seats / f"{source.name}.last").rename(club.seats / f"{target.name}.last")
        try:
            if source.is_dir() and not target.exists():
                source.rename(target)
            elif source.is_dir() and not source.samefile(target):
                for path in source.iterdir():
                    free = files.numbered(target, path.stem, path.suffix)
                    path.rename(next(each for each in free if not each.exists()))
                source.rmdir()
        except OSError as error:
            raise Refused(f"renamed, but {old}'s armies were not moved: {error.strerror}") from None

    def admit(self, typed: str) -> str:
        """A guest becomes a member, with the key that they came with."""
        with self._changing() as books:
            guests = [each.name for each in books.guests]
            if not (name := spelt(typed, guests)):
                raise unknown("guest", typed, guests)
            serial = self._club.register().serial
            for guest in [each for each in books.guests if each.name == name]:
                books.guests.remove(guest)
                books.changes.append(Admitted(serial := serial + 1, name, guest.key))
            return self._log(books, f"{name} is a member")

    def send_home(self, typed: str) -> str:
        """Ends a guest's night. Their games stay."""
        with self._changing() as books:
            guests = [each.name for each in books.guests]
            if not (name := spelt(typed, guests)):
                raise unknown("guest", typed, guests)
            for guest in books.guests:
                guest.came = 0 if guest.name == name else guest.came
            return self._log(books, f"{name} is no longer let in")

    def count_guests(self, are_counted: bool) -> str:
        with self._changing() as books:
            books.leaves_guests_out = not are_counted
            return self._log(books, f"Guests are {'in' if are_counted else 'out of'} the league")

    def name_club(self, text: str) -> str:
        with self._changing() as books:
            books.name = _title(text) if clean(text) else ""
            return self._log(books, f"The club is called {books.name or 'nothing'}")

    def begin_season(self, text: str, first: date) -> str:
        """A season of that name moves to that day, and one of that day takes that name."""
        name = _title(text)
        with self._changing() as books:
            others = books.seasons.items()
            books.seasons = {n: day for n, day in others if day != first and not spelt(n, [name])}
            books.seasons[name] = first
            return self._log(books, f"The season {name} begins on {first}")

    def drop_season(self, text: str) -> str:
        with self._changing() as books:
            name = books.season_named(text).name
            del books.seasons[name]
            return self._log(books, f"{name} is no longer a season")


def _games_text(numbers: list[int]) -> str:
    return f"game{'s' * (len(numbers) > 1)} {either(map(str, numbers), 'and')}"


def _title(text: str) -> str:
    if len(name := clean_name(text)) > LONGEST_TITLE:
        raise Refused(f"{quoted(name)} is longer than {LONGEST_TITLE} characters")
    return name
