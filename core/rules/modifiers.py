"""Modifiers as values, and the number that a die needs together with the sum that made it."""

from collections.abc import Iterable, Set
from typing import Literal, NamedTuple

NEVER = 7  # No D6 reaches this number.

Roll = Literal["to hit", "to be hit", "save", "caf", "morale"]

# What can be true of a roll. An order or a status is that of the model that has the modifier.
Fact = Literal[
    "snap fire",
    "cover",
    "hard cover",
    "ignores cover",
    "template",
    "front",
    "side",
    "rear",
    "armoured all round",
    "failed fear",
    "leader near",
    "first-fire",
    "advance",
    "charge",
    "fall-back",
    "instinct",
    "none",
    "standing",
    "damaged",
    "collapsed",
    "destroyed",
]


class Modifier(NamedTuple):
    """A positive change adds to the die, and so lowers the number that it needs."""

    source: str
    roll: Roll
    change: int
    when: tuple[Fact, ...] = ()
    unless: tuple[Fact, ...] = ()

    def holds(self, facts: Set[Fact]) -> bool:
        return all(fact in facts for fact in self.when) and facts.isdisjoint(self.unless)

    def __str__(self) -> str:
        return f"{self.source} {self.change:+}"


class Need(NamedTuple):
    """What a D6 must reach: 1 cannot fail, and NEVER cannot succeed."""

    number: int
    base: int = 0
    modifiers: tuple[Modifier, ...] = ()
    because: str = ""

    @property
    def why(self) -> str:
        """The sum, as in '4+, snap fire -1'. It is empty if the number needs no explaining."""
        parts = [f"{self.base}+", *map(str, self.modifiers)] if self.modifiers else []
        if self.because:
            parts.append(self.because)
        return ", ".join(parts)

    @property
    def faces(self) -> int:
        """How many faces of a D6 reach it."""
        return min(6, max(0, NEVER - self.number))


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.change for modifier in modifiers)


GENERAL = (
    Modifier("cover", "to hit", -1, when=("cover",), unless=("hard cover", "ignores cover")),
    Modifier("hard cover", "to hit", -2, when=("hard cover",), unless=("ignores cover",)),
    Modifier("snap fire", "to hit", -1, when=("snap fire",)),
    Modifier("damaged", "to hit", -1, when=("damaged",)),
    Modifier("collapsed", "to be hit", +1, when=("collapsed",)),
    Modifier("side", "save", -1, when=("side",), unless=("armoured all round",)),
    Modifier("rear", "save", -2, when=("rear",), unless=("armoured all round",)),
    Modifier("Fall Back", "caf", -2, when=("fall-back",)),
    Modifier("Fear", "caf", -2, when=("failed fear",)),
    Modifier("Combat Leader", "caf", +1, when=("leader near",)),
)
