"""The frames of panels."""

from functools import lru_cache

from rich.cells import cell_len

from tui.kit.lines import Line, Span, cut, length, widened
from tui.kit.theme import Look


def border(corners: str, look: Look, width: int, tone: str, left: Span, right: list[Span]) -> Line:
    """A top or a bottom, with words set into it at either end."""
    taken = length(right)
    words = f" {cut(left[0], width - taken - 5)} " if left[0] else ""
    rule = look.frame[4] * (width - 2 - cell_len(words) - taken)
    return ((corners[0], tone), (words, left[1]), (rule, tone), *right, (corners[1], tone))


@lru_cache(maxsize=256)
def between_edges(line: Line, look: Look, width: int, tone: str) -> Line:
    edge = (look.frame[5], tone)
    return (edge, *widened(line, width - 2), edge)
