"""Whether an army keeps to the books' limits. This is advice, and never stops a game."""

from typing import NamedTuple

from core.army.model import Army
from core.text import tidy


class Fault(NamedTuple):
    text: str
    card: int | None = None  # This is its place in the army, or None for the whole army.


class Slots(NamedTuple):
    """So many of something are used, of so many that the army has."""

    name: str
    used: float
    allowed: float


class Verdict(NamedTuple):
    faults: tuple[Fault, ...]
    slots: tuple[Slots, ...]
    checked: tuple[str, ...]
    unchecked: tuple[str, ...]  # Each names a limit, and says why it was not checked.


def check(army: Army, points: float | None = None) -> Verdict:
    """Without `points`, the limit is the one that the army was built to, if any."""
    limit = points or army.limit
    if limit is None:
        return Verdict((), (), (), ("the points limit: none was given",))
    faults = []
    if army.points > limit:
        faults.append(Fault(f"{tidy(army.points)} points is over the limit of {tidy(limit)}"))
    return Verdict(tuple(faults), (), ("the points limit",), ())
