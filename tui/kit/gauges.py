"""Small bars, each a few toned spans."""

from math import ceil

from tui.kit.lines import Span
from tui.kit.theme import Look


def race(score: float, target: float, cells: int, tone: str, look: Look) -> list[Span]:
    """It is full only at the target."""
    done = cells if score >= target else max(0, min(cells - 1, ceil(cells * score / target)))
    return [(look.gauge[0] * done, tone), (look.gauge[1] * (cells - done), "gone")]


def strength(left: int, size: int, to_break: int, cells: int, tone: str, look: Look) -> list[Span]:
    """Casualties eat the bar from the right, and the card breaks when they reach the mark.

    It takes one cell more than `cells`. A card that is larger than that is drawn to scale.
    """
    full, lost, mark = list(look.gauge)
    length = min(size, cells)
    standing = ceil(left * length / size)
    if 0 < left < size and standing == length > 1:
        standing -= 1
    bar = full * standing
    if 0 < to_break < left and standing > 1:
        safe = max(1, min(standing - 1, round((left - to_break) * length / size)))
        bar = bar[:safe] + mark + bar[safe:]
    return [(bar, tone), ((lost * (length - standing)).ljust(cells + 1 - len(bar)), "gone")]
