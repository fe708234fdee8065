"""A game together with every entry that led to it: replay, undo and redo."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.game.apply import Trail, apply, new_game
from core.game.events import SITS_DOWN, Entry, Rolled, SatDown, Setup, Won
from core.game.state import Game
from core.rules.phases import PHASES
from core.text import printable


class History:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.game = new_game(setup)
        self.entries: list[Entry] = []  # Undo and redo are entries too.
        self.done: list[Entry] = []
        self.undone: list[Entry] = []
        self.program_dice = 0  # Undone dice count, so that no roll ever comes again.
        self._trail = Trail()
        self._marks: list[int] = []  # Each entry that is done began at one of these.

    def add(self, entry: Entry) -> None:
        """Raises LookupError, and changes nothing, if the entry does not fit this game."""
        if entry.number != len(self.entries) + 1:
            raise LookupError(f"entry {entry.number} follows entry {len(self.entries)}")
        if entry.verb == "undo":
            self._trail.unwind(self._marks.pop())
            self.undone.append(self.done.pop())
        elif entry.verb == "redo":
            self._play(self.undone[-1])
            self.undone.pop()
        elif entry.verb == SITS_DOWN:
            self._seat(entry, Trail())
        else:
            self.program_dice += self._play(entry)
            if self.undone:
                self.undone.clear()
        self.entries.append(entry)

    def time_of_result(self) -> float:
        """When the result that stands was entered. Without one, it is 0."""
        deciding = (
            entry
            for entry in reversed(self.done)
            if any(isinstance(event, Won) and not event.restored for event in entry.events)
        )
        return next((entry.time for entry in deciding), 0)

    @contextmanager
    def after(self, entry: Entry) -> Iterator[Game]:
        """The game as the entry would leave it, for the length of the block."""
        if entry.verb == "undo":
            self._trail.unwind(self._marks.pop())
            last = self.done.pop()
            try:
                yield self.game
            finally:
                self._play(last)
            return
        if entry.verb == SITS_DOWN:
            self._seat(entry, trail := Trail())
            try:
                yield self.game
            finally:
                trail.unwind()
            return
        self._play(self.undone[-1] if entry.verb == "redo" else entry)
        try:
            yield self.game
        finally:
            self._trail.unwind(self._marks.pop())
            self.done.pop()

    def _seat(self, entry: Entry, trail: Trail) -> None:
        if not all(isinstance(event, SatDown) for event in entry.events):
            raise LookupError(f"entry {entry.number} does more than seat a player")
        for event in entry.events:
            apply(self.game, event, trail)

    def _play(self, entry: Entry) -> int:
        """Gives the number of dice that the program rolled for it."""
        trail, rolled = self._trail, 0
        mark = trail.mark()
        try:
            for event in entry.events:
                if type(event) is not Rolled:
                    apply(self.game, event, trail)
                elif not event.typed:
                    rolled += len(event.faces)
        except Exception:
            trail.unwind(mark)
            raise
        self.done.append(entry)
        self._marks.append(mark)
        return rolled


def stamp(entry: Entry) -> str:
    return f"T{entry.turn} {PHASES[entry.phase].short}"


def log_lines(entry: Entry) -> list[str]:
    """The entry as the dice log shows it."""
    seat = f" [{entry.seat}]" if entry.seat else ""
    first, *rest = entry.log
    lines = [f"{stamp(entry)}{seat} {first}", *(f"      {line}" for line in rest)]
    return [printable(line) for line in lines]
