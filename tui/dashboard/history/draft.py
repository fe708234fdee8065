"""A mending that is being put together, with what would come of it."""

from collections.abc import Mapping
from typing import NamedTuple

from core.controller.commands import Mending
from core.controller.dice import Answer
from core.controller.grammar import parse_as
from core.controller.mending.changes import Change, written
from core.controller.mending.mender import Conflict, Conflicts
from core.game.events import Entry
from saves.journal.seat import Seat


class Draft(NamedTuple):
    changes: Mapping[int, Change]
    answers: tuple[Answer, ...] = ()  # These are the dice that its entries lacked.
    mending: Entry | None = None  # With conflicts there is none.
    conflicts: tuple[Conflict, ...] = ()

    @property
    def command(self) -> Mending:
        return parse_as(Mending, written(self.changes[number] for number in sorted(self.changes)))

    def with_change(self, change: Change) -> "Draft":
        """Dice are asked for in the entries' order, so those given stay only if it comes last."""
        comes_last = all(number < change.number for number in self.changes)
        return Draft({**self.changes, change.number: change}, self.answers if comes_last else ())

    def without(self, number: int) -> "Draft":
        return Draft({key: change for key, change in self.changes.items() if key != number})

    def weighed(self, seat: Seat) -> "Draft":
        """Raises DiceWanted or Refused, as the command would."""
        if not self.changes:
            return NO_CHANGES
        try:
            return Draft(self.changes, self.answers, seat.if_agreed(self.command, self.answers))
        except Conflicts as named:
            return Draft(self.changes, self.answers, conflicts=tuple(named.conflicts))

    def conflict_at(self, number: int) -> Conflict | None:
        return next((each for each in self.conflicts if each.entry.number == number), None)


NO_CHANGES = Draft({})
