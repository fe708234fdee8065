"""The phase machine: the six phases, what follows each, and the commands that each allows."""

from typing import Literal, NamedTuple, cast

from core.errors import Refused
from core.text import choose, either

Phase = Literal["orders", "movement", "first-fire", "close-combat", "advance-fire", "end"]


class PhaseRow(NamedTuple):
    title: str
    short: str
    successor: Phase
    commands: tuple[str, ...]  # a command that no row names is allowed in every phase


PHASES: dict[Phase, PhaseRow] = {
    "orders": PhaseRow("Orders", "OR", "movement", ()),
    "movement": PhaseRow("Movement", "MV", "first-fire", ("shoot",)),
    "first-fire": PhaseRow("First Fire", "FF", "close-combat", ("shoot",)),
    "close-combat": PhaseRow("Close Combat", "CC", "advance-fire", ("fight", "lost")),
    "advance-fire": PhaseRow("Advance Fire", "AF", "end", ("shoot",)),
    "end": PhaseRow("End Phase", "EP", "orders", ("shields", "repair", "regen", "rally")),
}


def read_phase(word: str) -> Phase:
    return cast(Phase, choose("phase", word.replace(" ", "-"), PHASES))


def phases_for(verb: str) -> list[Phase]:
    return [name for name, row in PHASES.items() if verb in row.commands] or list(PHASES)


def later(phase: Phase) -> list[Phase]:
    names = list(PHASES)
    return names[names.index(phase) + 1 :]


def home_ahead(verb: str, phase: Phase) -> Phase | None:
    """The later phase of this turn to go to for a command. Snap fire is no reason to stop."""
    homes = phases_for(verb)
    return next((name for name in later(phase) if name in homes and name != "movement"), None)


def check_allowed(verb: str, phase: Phase) -> None:
    homes = phases_for(verb)
    if phase not in homes:
        ahead = home_ahead(verb, phase)
        way = f"'goto {ahead}' first" if ahead else "'undo' or 'set phase' goes back"
        raise Refused(f"'{verb}' belongs to {either(homes)}, and this is {phase}: {way}")
