"""The number that a die needs, with the sum that made it, and the modifiers that all share."""

from collections.abc import Iterable
from typing import NamedTuple

from core.factions.vocabulary.conditions import When, when
from core.factions.vocabulary.effects import Modifier

NEVER = 7  # No D6 reaches this number.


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
