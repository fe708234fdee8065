"""One player's place at a game: whose entries are whose, and the checks between seats."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.controller.best_squares import BestSquares
from core.errors import Refused
from core.game.directory import Directory
from core.game.events import Entry, Names, SideIndex
from core.game.history import History
from core.game.seating import Player, sitting_down, striking_out
from core.rules.orders import Phase
from core.text import LONGEST_NAME, clean
from saves.armies import fitting
from saves.journal.file import Journal

if TYPE_CHECKING:
    from core.controller.commands import Command, Mending
    from core.controller.dice import Answer
    from core.controller.phase_controller import PhaseController
    from core.controller.resolution import Shelf

TOGETHER = 2.0  # Two seats that give one command within so many seconds meant it once.
_GUARDED = ("next", "goto", "undo", "redo")


class UndoesAnother(Refused):
    """The entry to undo is another seat's, so the undo has to be given twice."""

    def __init__(self, entry: Entry, whose: str) -> None:
        super().__init__(f"That is {whose or 'another seat'}'s entry: {entry.log[0]}.")
        self.number = entry.number


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(16))


def default_name() -> str:
    names = (os.environ.get(key, "") for key in ("ENDPHASE_SEAT", "USER", "LOGNAME"))
    return next(filter(None, map(clean, names)), "player")


class Seat:
    def __init__(
        self,
        journal: Journal,
        name: str = "",
        may_write: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.time,
        shelf: Shelf | None = None,
        table: Callable[[], Names | None] = lambda: None,
        directory: Directory | None = None,
    ) -> None:
        """`may_write` raises Refused for a seat that may only watch.

        In a club, `table` gives the members who have sat down at this game.
        """
        self.journal = journal
        self.name = (clean(name) or default_name())[:LONGEST_NAME]
        self._may_write = may_write
        self._table = table
        self._directory = directory or Directory()
        self._clock = clock
        self._shelf = shelf or fitting.Shelf()
        self.best_squares = BestSquares()
        self._rehearsed: tuple[object, dict[object, Entry | None]] = None, {}
        self._sit_down()
        # Without a seed in the save, nobody can read the coming dice from it.
        self._seed = fresh_seed()

    @property
    def player(self) -> Player:
        return Player(self.name, self._table())

    def may_write(self) -> None:
        self._may_write()
        self.player.check_plays(self.journal.history.game)

    def _sit_down(self) -> None:
        self._history = self.journal.history
        self._history.game.directory = self._directory
        self.shown = self._sat_down_at = len(self._history.entries)
        self._mine: set[int] = set()

    def _follow_journal(self) -> None:
        """Entry numbers mean nothing once the save holds another game."""
        if self._history is not self.journal.history:
            self._sit_down()

    def is_anothers(self, entry: Entry) -> bool:
        """Two screens may share a name, so the name decides only for entries older than we are."""
        self._follow_journal()
        if entry.number > self._sat_down_at:
            return entry.number not in self._mine
        return entry.seat != self.name

    def preview(
        self, command: Command, answers: Sequence[Answer] | None, jump: Phase | None = None
    ) -> Entry:
        """The entry that the command would make, without saving it."""
        rehearsed = None if answers else self._rehearsals().get((command, jump, answers is None))
        return rehearsed or self._controller().send(command, answers, jump)

    def rehearse(self, command: Command, answers: tuple[()] | None, jump: Phase | None) -> bool:
        """Judges a command that is likely to come, to have it ready. False if that has been tried.

        The program's dice are settled by the entries before them, so this changes nobody's luck.
        """
        rehearsals, key = self._rehearsals(), (command, jump, answers is None)
        if key in rehearsals:
            return False
        rehearsals[key] = None
        rehearsals[key] = self._controller().send(command, answers, jump)
        return True

    def _rehearsals(self) -> dict[object, Entry | None]:
        """They hold only while the game, and who sits at it, stay as they are."""
        history = self.journal.history
        if (now := (history, len(history.entries), self.player)) != self._rehearsed[0]:
            self._rehearsed = now, {}
        return self._rehearsed[1]

    def if_agreed(self, command: Mending, answers: Sequence[Answer]) -> Entry:
        """The mending that the command would make, or in a club would ask for."""
        return self._controller().if_agreed(command, answers)

    def _controller(self) -> PhaseController:
        # A first frame needs none of the rules of play.
        from core.controller.phase_controller import PhaseController

        return PhaseController(
            self.journal.history, self.player, self._seed, self._shelf, self.best_squares
        )

    def run(
        self,
        command: Command,
        answers: Sequence[Answer] | None = None,
        jump: Phase | None = None,
        guarded: bool = False,
        undo_confirmed: int | None = None,
        check: Callable[[], None] = lambda: None,
    ) -> Entry:
        """Judges and saves one command. A dashboard is `guarded`; a script is not.

        `check` sees the latest state first, and may refuse.
        """
        from core.controller.verbs import verb_of

        self._may_write()
        self._follow_journal()

        def against_latest() -> Entry:
            check()
            verb = verb_of(command).name
            if guarded and verb in _GUARDED:
                self._guard(verb, undo_confirmed)
            entry = self.preview(command, answers, jump)
            return replace(entry, seat=self.name, time=round(self._clock(), 3))

        entry = self.journal.append(against_latest)
        self._mine.add(entry.number)
        return entry

    def join(self, side: SideIndex) -> None:
        """Puts this seat's player on a side, for good."""

        self._take_place(lambda history: sitting_down(history, side, self.name))

    def strike_out(self) -> Entry:
        """Takes this seat's player off a game in which they took no part."""
        self._may_write()
        return self._take_place(lambda history: striking_out(history, self.player))

    def _take_place(self, entry_for: Callable[[History], Entry]) -> Entry:
        def against_latest() -> Entry:
            entry = entry_for(self.journal.history)
            return replace(entry, seat=self.name, time=round(self._clock(), 3))

        self._follow_journal()
        entry = self.journal.append(against_latest)
        self._mine.add(entry.number)
        return entry

    def _guard(self, verb: str, undo_confirmed: int | None) -> None:
        from core.controller.commands import Undo

        history = self.journal.history
        now = self._clock()
        for entry in reversed(history.entries):
            recent = abs(now - entry.time) < TOGETHER
            if entry.number <= self.shown and not recent:
                break
            if self.is_anothers(entry) and (entry.number > self.shown or entry.verb == verb):
                who = self._directory.today(entry.seat) or "another seat"
                raise Refused(f"{who} just gave '{entry.command}', so this '{verb}' was not taken")
        last = history.done[-1] if verb == "undo" and history.done else None
        if last and self.is_anothers(last) and last.number != undo_confirmed:
            self.preview(Undo(text=verb), None)  # There is no use in asking twice for a refusal.
            raise UndoesAnother(last, self._directory.today(last.seat))
