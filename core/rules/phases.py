"""The phase machine: the six phases, and what follows each."""

from typing import Literal, NamedTuple, cast

from core.text import choose

Phase = Literal["orders", "movement", "first-fire", "close-combat", "advance-fire", "end"]


class PhaseRow(NamedTuple):
    title: str
    short: str
    successor: Phase


PHASES: dict[Phase, PhaseRow] = {
    "orders": PhaseRow("Orders", "OR", "movement"),
    "movement": PhaseRow("Movement", "MV", "first-fire"),
    "first-fire": PhaseRow("First Fire", "FF", "close-combat"),
    "close-combat": PhaseRow("Close Combat", "CC", "advance-fire"),
    "advance-fire": PhaseRow("Advance Fire", "AF", "end"),
    "end": PhaseRow("End Phase", "EP", "orders"),
}


def read_phase(word: str) -> Phase:
    return cast(Phase, choose("phase", word.replace(" ", "-"), PHASES))


def later(phase: Phase) -> list[Phase]:
    names = list(PHASES)
    return names[names.index(phase) + 1 :]
