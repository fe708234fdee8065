"""The six phases of a turn, by name. `machine.py` has what happens in each, and what follows."""

from typing import Literal, NamedTuple, cast

from core.text import choose

Phase = Literal["orders", "movement", "first-fire", "close-combat", "advance-fire", "end"]


class PhaseName(NamedTuple):
    title: str
    short: str


PHASES: dict[Phase, PhaseName] = {
    "orders": PhaseName("Orders", "OR"),
    "movement": PhaseName("Movement", "MV"),
    "first-fire": PhaseName("First Fire", "FF"),
    "close-combat": PhaseName("Close Combat", "CC"),
    "advance-fire": PhaseName("Advance Fire", "AF"),
    "end": PhaseName("End Phase", "EP"),
}


def read_phase(word: str) -> Phase:
    return cast(Phase, choose("phase", word.replace(" ", "-"), PHASES))
