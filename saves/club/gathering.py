"""A table that players gather at, each with their own army, until all are ready and it begins."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from string import capwords
from typing import NamedTuple

import msgspec

from core import legality
from core.army import teams
from core.army.model import Army
from core.errors import Refused
from core.game.events import Settings, Setup, SideIndex
from core.game.seating import MOST_ON_A_SIDE
from core.text import either
from saves.club.member import Member
from saves.club.stored import Stored

LASTS = 2 * 60 * 60  # A table at which nothing has changed for so many seconds goes away.
_SIDES: tuple[SideIndex, SideIndex] = (0, 1)


class TableTerms(msgspec.Struct, frozen=True):
    points: int | None = None  # This is the limit for each side.
    settings: Settings = Settings()
    seals: bool = True


class _Place(msgspec.Struct):
    name: str
    side: SideIndex
    army: Army | None = None
    faults: tuple[str, ...] = ()
    is_ready: bool = False


class _State(msgspec.Struct):
    terms: TableTerms = TableTerms()
    places: list[_Place] = []  # The first is the host's.
    serial: int = 0  # The names are as they were at this change in the organiser's books.
    changed: float = 0
    game: int | None = None

    @property
    def is_there(self) -> bool:
        # A Pi with no network may start with its clock behind, so a time can be to come.
        return bool(self.places) and abs(time.time() - self.changed) < LASTS

    def on(self, side: SideIndex) -> list[_Place]:
        return [place for place in self.places if place.side == side]

    def armies(self, side: SideIndex) -> list[Army]:
        return [place.army for place in self.on(side) if place.army]

    def unready(self) -> None:
        for place in self.places:
            place.is_ready = False


class Sitter(NamedTuple):
    """A player as one member sees them. Of the enemy's army, no card is in it."""

    name: str
    side: SideIndex
    is_ready: bool
    army: str = ""  # The enemy is told its faction, and not its name.
    points: float = 0
    is_legal: bool = True
    faults: tuple[str, ...] = ()  # These name cards, so only that side has them.


class View(NamedTuple):
    terms: TableTerms
    sitters: list[Sitter]
    game: int | None  # It has begun, as this game.
    changed: float

    @property
    def is_old(self) -> bool:
        return time.time() - self.changed >= LASTS

    @property
    def host(self) -> str:
        return self.sitters[0].name

    @property
    def notice(self) -> str:
        limit = f", {self.terms.points} points" if self.terms.points else ""
        return f"{self.host}'s table{limit}"

    def sitter(self, name: str) -> Sitter | None:
        return next((each for each in self.sitters if each.name == name), None)

    def on(self, side: int) -> list[Sitter]:
        return [each for each in self.sitters if each.side == side]

    def points(self, side: int) -> float:
        return round(sum(each.points for each in self.on(side)), 4)

    def is_over(self, side: int) -> bool:
        return self.terms.points is not None and self.points(side) > self.terms.points

    @property
    def waits_for(self) -> str:
        for side in _SIDES:
            if not self.on(side):
                return f"a player on side {'AB'[side]}"
        if late := [each.name for each in self.sitters if not each.is_ready]:
            return either(late, "and")
        return "an army on each side"


class Gathering:
    """One table, for one member."""

    def __init__(self, member: Member, path: Path) -> None:
        self._member = member
        self.stored = Stored(path, _State)

    def view(self) -> View | None:
        """None once the table has gone."""
        state = self.stored.get()
        if not state.is_there:
            return None
        books, me = self._member.club.books, self._member.name
        names = [books.name_now(place.name, after=state.serial) for place in state.places]
        mine = [place.side for place, name in zip(state.places, names, strict=True) if name == me]
        sitters = [
            _sitter(place, name, place.side in mine)
            for place, name in zip(state.places, names, strict=True)
        ]
        return View(state.terms, sitters, state.game, state.changed)

    @contextmanager
    def _changing(self) -> Iterator[_State]:
        member = self._member
        member.club.check_member(member.name)
        with self.stored.changing() as state:
            if state.game is not None:
                raise Refused(f"that table has begun, as game {state.game}")
            if not state.is_there:
                raise Refused("that table has gone")
            self._follow_the_books(state)
            yield state
            state.changed = time.time()

    def _follow_the_books(self, state: _State) -> None:
        """A player may have been renamed, made one with another, or taken out of the club."""
        club, places = self._member.club, {}
        for place in state.places:
            place.name = club.books.name_now(place.name, after=state.serial)
            places[place.name] = place
        people, before = club.people(), len(state.places)
        state.places = [place for name, place in places.items() if name in people]
        state.serial = club.books.last_serial
        if len(state.places) != before:
            state.unready()

    def _own(self, state: _State) -> _Place:
        for place in state.places:
            if place.name == self._member.name:
                return place
        raise Refused("you are not at this table: sit down on a side first")

    def _check_host(self, state: _State, what: str) -> None:
        if (host := state.places[0].name) != self._member.name:
            raise Refused(f"only {host}, whose table it is, can {what}")

    def sit(self, side: SideIndex | None = None) -> None:
        """Without a side, on the emptier. A member is at one table at a time."""
        with self._changing() as state:
            name = self._member.name
            place = next((each for each in state.places if each.name == name), None)
            if place and side in (None, place.side):
                return
            if side is None:
                side = min(_SIDES, key=lambda each: len(state.on(each)))
            if len(state.on(side)) >= MOST_ON_A_SIDE:
                raise Refused(f"side {'AB'[side]} has its {MOST_ON_A_SIDE} players")
            # Whoever has waited for an opponent is still ready when one comes.
            if place or state.on(side):
                state.unready()
            if place:
                place.side = side
            else:
                state.places.append(_Place(name, side))
            _judge(state)
        _leave_others(self._member, self)

    def bring(self, army: Army) -> None:
        with self._changing() as state:
            place = self._own(state)
            had_one, place.army, place.is_ready = place.army is not None, army, False
            _judge(state)
            # Nobody is taken into a game against a list that they have had no chance to object to.
            points = sum(each.points for each in state.armies(place.side))
            if had_one or place.faults or points > (state.terms.points or points):
                state.unready()

    def set_terms(self, terms: TableTerms) -> None:
        with self._changing() as state:
            self._check_host(state, "change the terms")
            if terms != state.terms:
                state.terms = terms
                state.unready()
                _judge(state)

    def leave(self) -> None:
        """The next to have come becomes the host. The last to go takes the table away."""
        with self._changing() as state:
            self._take_off(state, self._member.name)

    def send_away(self, name: str) -> None:
        with self._changing() as state:
            self._check_host(state, "take a player off it")
            self._take_off(state, name)

    def _take_off(self, state: _State, name: str) -> None:
        state.places = [place for place in state.places if place.name != name]
        state.unready()
        _judge(state)

    def set_ready(self, is_ready: bool, seen: View | None = None) -> None:
        """The last to be ready begins the game. They agree to the table as it was `seen`."""
        with self._changing() as state:
            place, now = self._own(state), self.view()
            if is_ready and seen and now and _at_stake(seen) != _at_stake(now):
                raise Refused("the table has just changed: look again")
            # A partner may help with another's army, and bring none.
            if is_ready and not state.armies(place.side):
                raise Refused("choose your army first")
            place.is_ready = is_ready
            if all(each.is_ready for each in state.places) and all(map(state.armies, _SIDES)):
                state.game = self._begin(state)

    def _begin(self, state: _State) -> int:
        (first, owners_a), (second, owners_b) = (_side(state, side) for side in _SIDES)
        names = [tuple(place.name for place in state.on(side)) for side in _SIDES]
        host, *others = state.places
        setup = Setup(
            (first, second),
            state.terms.settings,
            players=(names[0], names[1]),
            host=host.name,
            seals_once_seated=state.terms.seals,
            owners=(*owners_a, *owners_b),
        )
        games = self._member.games
        number = games.create(setup, [host.name])
        for place in others:
            # The game is made, and has a place kept for anybody whom this fails to seat.
            with suppress(Refused):
                games.join(number, place.name, place.side)
        for place in state.places:  # One whose link is down just now comes back to the game.
            Member(self._member.club, place.name).remember_table(number)
        return number


def _at_stake(view: View) -> object:
    return view.terms, [each._replace(is_ready=False) for each in view.sitters]


def _sitter(place: _Place, name: str, is_ours: bool) -> Sitter:
    if place.army is None:
        return Sitter(name, place.side, place.is_ready)
    army = place.army.name if is_ours else capwords(place.army.faction) or "An army"
    faults = place.faults if is_ours else ()
    return Sitter(
        name, place.side, place.is_ready, army, place.army.points, not place.faults, faults
    )


def _judge(state: _State) -> None:
    """Each list's faults. Partners share the limit as they like, so each is judged at its size."""
    for side in _SIDES:
        _side(state, side)  # It refuses armies that cannot be one side.
        for place in state.on(side):
            if army := place.army:
                limit = army.points if len(state.armies(side)) > 1 else state.terms.points
                faults = legality.check(army, limit or army.points).faults
                place.faults = tuple(fault.text for fault in faults)


def _side(state: _State, side: SideIndex) -> tuple[Army, list[tuple[str, str]]]:
    """Its armies as one, and each owner with the name that their army has in it."""
    brought = [(place.name, place.army) for place in state.on(side) if place.army]
    if not brought:
        return Army(""), []
    # A paper list has no cards yet, and those typed in later go to the side's first army.
    brought.sort(key=lambda each: bool(each[1].cards))
    own, *allies = (army for _, army in brought)
    whole = teams.allied(own, allies)
    names = [own.name, *dict.fromkeys(card.army for card in whole.cards[len(own.cards) :])]
    return whole, [(owner, name) for (owner, _), name in zip(brought, names, strict=True)]


def open_table(member: Member, terms: TableTerms) -> Gathering:
    member.club.check_member(member.name)
    table = Gathering(member, member.club.seats / f"table-{os.urandom(8).hex()}.json")
    with table.stored.changing() as state:
        state.terms, state.places = terms, [_Place(member.name, 0)]
        state.serial, state.changed = member.club.books.last_serial, time.time()
    _leave_others(member, table)
    return table


def _leave_others(member: Member, kept: Gathering) -> None:
    for table, view in Gatherings(member).open():
        if table.stored.path != kept.stored.path and view.sitter(member.name):
            with suppress(Refused):
                table.leave()


class Gatherings:
    """All of a club's open tables, for one member. Each is read again only when it changes."""

    def __init__(self, member: Member) -> None:
        self._member = member
        self._tables: dict[Path, Gathering] = {}

    def _all(self) -> Iterator[tuple[Gathering, View]]:
        paths = sorted(self._member.club.seats.glob("table-*.json"))
        self._tables = {p: self._tables.get(p) or Gathering(self._member, p) for p in paths}
        for path, table in self._tables.items():
            if view := table.view():
                yield table, view
                continue
            # A table that has gone refuses every change, so nobody is writing these.
            for each in (path, path.with_suffix(".lock")):
                with suppress(OSError):
                    each.unlink()

    def open(self) -> list[tuple[Gathering, View]]:
        return [(table, view) for table, view in self._all() if view.game is None]
