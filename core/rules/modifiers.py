"""Modifiers as values, and the number that a die needs together with the sum that made it."""

from collections.abc import Iterable, Set
from typing import Literal, NamedTuple

from core.army.model import Roll

NEVER = 7  # No D6 reaches this number.

# What can be true of a roll, from the side of the model that has the modifier.
Fact = Literal[
    # These are true of the attack.
    "snap fire",
    "template",
    "barrage",
    "psychic",
    "no rewards",
    "ethereal",
    "warp",
    "ignores cover",
    "ignores shields",
    "anti-aircraft",
    "close combat",
    "front",
    "side",
    "rear",
    # The players say these.
    "cover",
    "road",
    "marked",
    "woods",
    "charging",
    "immobile",
    "failed fear",
    "leader near",
    "inspired",
    # These are true of the model itself, or of its enemy.
    "armoured all round",
    "infantry",
    "impaired",
    "ganging up",
    "against orks",
    "against chaos",
    "against a small ground target",
    "against a giant",
    "against a Knight or more",
    "against infantry",
    "against infantry or cavalry",
    "against light troops",
    "against a save",
    "against shields",
    "against morale",
    "against the mindless",
    "against the immune to chaos",
    "against the aerial",
    "against a flyer",
    # This is its order.
    "first-fire",
    "advance",
    "charge",
    "fall-back",
    "instinct",
    "none",
    # This is its status.
    "standing",
    "damaged",
    "collapsed",
    "destroyed",
]


class When(NamedTuple):
    every: tuple[Fact, ...] = ()
    unless: tuple[Fact, ...] = ()

    def holds(self, facts: Set[Fact]) -> bool:
        return all(fact in facts for fact in self.every) and facts.isdisjoint(self.unless)


ALWAYS = When()


def when(*facts: Fact) -> When:
    return When(facts)


def unless(*facts: Fact) -> When:
    return When((), facts)


class Modifier(NamedTuple):
    """A positive change adds to the die, and so lowers the number that it needs."""

    source: str
    roll: Roll
    change: int
    when: When = ALWAYS
    cancels: str = ""  # It counts only against the modifier from this source, and only once.
    doubles: bool = False  # Its change is the model's own number over again.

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


# These hold for every model. Cover and structures come with the command, as they have a size.
GENERAL = (
    Modifier("snap fire", "to hit", -1, when("snap fire")),
    Modifier("Anti-Aircraft", "to hit", +1, when("anti-aircraft"), cancels="snap fire"),
    Modifier(
        "Anti-Aircraft at the ground",
        "to hit",
        -2,
        when("anti-aircraft", "against a small ground target"),
    ),
    Modifier("damaged", "to hit", -1, when("damaged")),
    Modifier("its damage", "to hit", -1, when("impaired")),
    Modifier("Markerlight", "to hit", +1, when("marked")),
    Modifier("road mode", "to be hit", +1, when("road")),
    Modifier("collapsed", "to be hit", +1, when("collapsed")),
    Modifier("side", "save", -1, When(("side",), unless=("armoured all round",))),
    Modifier("rear", "save", -2, When(("rear",), unless=("armoured all round",))),
    Modifier("Fall Back", "caf", -2, when("fall-back")),
    Modifier("Fear", "caf", -2, when("failed fear")),
    Modifier("Combat Leader", "caf", +1, when("leader near")),
    Modifier("Inspirational", "morale", +1, when("inspired")),
)
