"""A game together with every entry that led to it: replay, undo, redo and mendings."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from operator import attrgetter
from typing import NamedTuple

from core.game import hands
from core.game.apply import Trail, apply, new_game
from core.game.events import (
    SITS_DOWN,
    Asked,
    Drew,
    Entry,
    ModelChanged,
    PhaseBegan,
    PlayersNamed,
    Rolled,
    Ruled,
    SatDown,
    Scored,
    Sealed,
    Setup,
    TurnBegan,
    Won,
)
from core.game.state import Game, Side, of_transports
from core.rules.orders import PHASES, Order
from core.text import printable

STEPS_BACK_OR_ON = ("undo", "redo")
_GOING_BACK = (*STEPS_BACK_OR_ON, "retract", "amend")
_BESIDE_PLAY = (SatDown, PlayersNamed, Asked, Ruled)
_RECENT = 200  # A seat is at the table if one of so many entries came from it.
_ALL = slice(None)
_NUMBER = attrgetter("number")
_PLAY = (PhaseBegan, TurnBegan, ModelChanged, Scored, Sealed, Won)


class _Unmended(NamedTuple):
    """What a mending replaced, which its undo puts back."""

    place: int
    entries: list[Entry]
    retracted: dict[int, Entry]


class History:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.game = new_game(setup)
        self.entries: list[Entry] = []  # These are as they were written, with undo and redo.
        self.done: list[Entry] = []  # These stand, and are as they now read.
        self.undone: list[Entry] = []
        self.retracted: dict[int, Entry] = {}
        self.rewrites = 0  # This rises whenever `done` changes other than at its end.
        self.program_dice = 0  # Undone dice count, so that no roll ever comes again.
        self._face_down: dict[str, Order | None] = {}
        self.sealed_in: dict[str, int] = {}  # This entry last sealed a detachment's order.
        self._trail = Trail()
        self._marks: list[int] = []  # Each entry that is done began at one of these.
        self._unmended: list[_Unmended] = []

    def add(self, entry: Entry) -> None:
        """Raises LookupError, and changes nothing, if the entry does not fit this game."""
        if entry.number != len(self.entries) + 1:
            raise LookupError(f"entry {entry.number} follows entry {len(self.entries)}")
        request = self.game.request
        if entry.verb == "undo":
            self._take_back()
        elif entry.verb == "redo":
            self._play(self.undone[-1])
            self.undone.pop()
        elif entry.is_a_step:
            self.program_dice += self._play(entry)
            if self.undone:
                self.undone.clear()
        if not entry.is_a_step or entry.verb in STEPS_BACK_OR_ON:
            self._seat(entry, Trail())
            self.program_dice += _rolled_for(entry)
        if request and request is self.game.request and not _outlasts(request, entry):
            self.game.request = None
        self.entries.append(entry)

    def standing(self, number: int) -> Entry | None:
        """The entry as it now reads, if it is one of those that stand."""
        place = self._place_of(number)
        is_there = place < len(self.done) and self.done[place].number == number
        return self.done[place] if is_there else None

    def reading(self, entry: Entry) -> Entry:
        """A line of the journal as it last read, whether it stands or not."""
        return self.standing(entry.number) or self.retracted.get(entry.number, entry)

    def _place_of(self, number: int) -> int:
        return bisect_left(self.done, number, key=_NUMBER)

    @property
    def has_begun(self) -> bool:
        """Whether anything has been played or sealed, even if that has since been undone.

        A game whose players gathered with their own armies began when they were all ready.
        """
        events = (event for entry in self.entries for event in entry.events)
        return bool(self.setup.owners) or any(isinstance(event, _PLAY) for event in events)

    def recent_seats(self) -> set[str]:
        return {entry.seat for entry in self.entries[-_RECENT:]}

    def sealed_orders(self, side: Side | None) -> dict[str, Order]:
        keys = (key for key in self.game.sealed if side and key.startswith(side.letter))
        counters = (each for key in keys for each in (key, of_transports(key)))
        return {key: order for key in counters if (order := self._face_down[key])}

    def seen_by(self, player: str) -> Game:
        """The game as it stands, with the sealed orders and the hand of this player's own side."""
        return self.seen_from(self.game.side_of(player))

    def seen_from(self, side: Side | None) -> Game:
        side = side and self.game.sides[side.index]  # It may be that side at another moment.
        if side is None or not (self.game.sealed or hands.has_secrets(self.game, side)):
            return self.game
        view = copy(self.game)
        view.own_orders, view.own_side = self.sealed_orders(side), side
        return view

    def time_of_result(self) -> float:
        """When the result that stands was entered. Without one, it is 0."""
        return next((entry.time for entry in reversed(self.done) if gives_a_result(entry)), 0)

    @contextmanager
    def after(self, entry: Entry) -> Iterator[Game]:
        """The game as the entry would leave it, for the length of the block."""
        seats = Trail()
        if entry.verb == "undo":
            self._take_back()
        elif entry.is_a_step:
            self._play(self.undone[-1] if entry.verb == "redo" else entry)
        try:
            if not entry.is_a_step or entry.verb in STEPS_BACK_OR_ON:
                self._seat(entry, seats)
            yield self.game
        finally:
            seats.unwind()
            if entry.verb == "undo":
                self._play(self.undone.pop())
            elif entry.is_a_step:
                self._take_back()
                self.undone.pop()

    def _take_back(self) -> None:
        self._trail.unwind(self._marks.pop())
        self.undone.append(self.done.pop())
        if self.undone[-1].is_a_mending:
            place, entries, self.retracted = self._unmended.pop()
            self._rewrite(place, entries)

    def _seat(self, entry: Entry, trail: Trail) -> None:
        if not all(isinstance(event, _BESIDE_PLAY) for event in entry.events):
            raise LookupError(f"entry {entry.number} does more than seat a player")
        for event in entry.events:
            apply(self.game, event, trail)

    def _play(self, entry: Entry) -> int:
        """Gives the number of dice that the program rolled for it."""
        if not (entry.retracted or entry.revised):
            return self._enact(entry)
        revised = {each.number: each for each in entry.revised}
        place = self._place_of(min((*entry.retracted, *revised)))
        before = _Unmended(place, self.done[place:], self.retracted)
        standing = {each.number: each for each in before.entries}
        if revised.keys() - standing.keys() - self.retracted.keys():
            raise LookupError(f"entry {entry.number} mends an entry that does not stand")
        retracted = self.retracted | {number: standing.pop(number) for number in entry.retracted}
        mended = standing | revised
        try:
            self._rewrite(place, [*(mended[number] for number in sorted(mended)), entry])
        except Exception:
            self._rewrite(place, before.entries)
            raise
        self.retracted = {key: each for key, each in retracted.items() if key not in revised}
        self._unmended.append(before)
        return _rolled_for(entry)

    def _rewrite(self, place: int, entries: Sequence[Entry]) -> None:
        """Puts these in place of all that stand from there on."""
        self.rewrites += 1
        self._wind_back(place)
        for entry in entries:
            self._enact(entry)

    def _wind_back(self, place: int) -> None:
        if place < len(self.done):
            self._trail.unwind(self._marks[place])
            del self.done[place:], self._marks[place:]

    def _enact(self, entry: Entry) -> int:
        trail, rolled = self._trail, 0
        mark = trail.mark()
        try:
            for event in entry.events:
                if type(event) is Rolled:
                    rolled += 0 if event.typed else len(event.faces)
                    continue
                apply(self.game, event, trail)
                if type(event) is Drew:
                    rolled += event.dice
                elif type(event) is Sealed:
                    for key in event.detachments:
                        trail.put(self._face_down, key, event.order)
                        trail.put(self._face_down, of_transports(key), event.transports)
                        trail.put(self.sealed_in, key, entry.number)
        except Exception:
            trail.unwind(mark)
            raise
        self.done.append(entry)
        self._marks.append(mark)
        return rolled


def gives_a_result(entry: Entry) -> bool:
    return any(isinstance(event, Won) and not event.restored for event in entry.events)


def _rolled_for(entry: Entry) -> int:
    """A mending, or a request for one, has no events to show the dice that it took."""
    return sum(len(throw.faces) for throw in entry.dice if not throw.typed)


def _outlasts(request: Asked, entry: Entry) -> bool:
    """Nobody is held to a request once another has changed the game that it was made in."""
    if entry.verb == SITS_DOWN:
        return True
    # What these would do depends on every entry that stands.
    goes_back = {entry.verb, request.command.casefold().partition(" ")[0]} & {*_GOING_BACK}
    is_the_askers = entry.seat == request.player and entry.command != request.command
    return is_the_askers and entry.is_a_step and not goes_back


def stamp(entry: Entry) -> str:
    return f"T{entry.turn} {PHASES[entry.phase].short}"


def whole_log(history: History, numbered: bool = False, part: slice = _ALL) -> Iterator[str]:
    """Every line of the journal, as it now reads."""
    digits = len(str(len(history.entries)))
    for written in history.entries[part]:
        entry = history.reading(written)
        mark = "" if entry is written else "(mended)"
        first, *rest = log_lines(
            entry, "(retracted)" if entry.number in history.retracted else mark
        )
        yield f"{entry.number:>{digits}} {first}" if numbered else first
        yield from (f"{'':{digits}} {line}" if numbered else line for line in rest)


def log_lines(entry: Entry, mark: str = "") -> list[str]:
    """The entry as the dice log shows it."""
    seat = (f" [{entry.seat}]" if entry.seat else "") + (f" {mark}" if mark else "")
    first, *rest = entry.log
    lines = [f"{stamp(entry)}{seat} {first}", *(f"      {line}" for line in rest)]
    return [printable(line) for line in lines]
