"""Framed boxes, and where they go at each size of window."""

from collections.abc import Sequence

from rich.cells import cell_len

from tui.kit.frames import between_edges
from tui.kit.layout import TWO_ARMIES, Area
from tui.kit.lines import Box, Line, Span, cut, fill, length, padded, widened
from tui.kit.theme import Look

# The app has a widget for each of these names.
CARDS, ARMY, LIMITS, PREVIEW = "army-a", "army-b", "detail", "card"
THREE_COLUMNS = 116
ACTIVE = "side-a"


def arrange(width: int, height: int, active: str, limits: int) -> dict[str, Area]:
    """The limits get the lines that they ask for, up to about a third of the height."""
    tall = height - 3  # The bar, the prompt and the hints take a line each.
    low = max(3, min(limits + 2, tall * 2 // 5))
    if width < TWO_ARMIES:
        below, low = (PREVIEW, max(3, tall * 2 // 5 + 1)) if active == CARDS else (LIMITS, low)
        return {active: Area(0, 1, width, tall - low), below: Area(0, 1 + tall - low, width, low)}
    side = column(width)
    second = side if width >= THREE_COLUMNS else width - side
    areas = {
        ARMY: Area(side, 1, second, tall - low),
        LIMITS: Area(side, 1 + tall - low, second, low),
    }
    if width >= THREE_COLUMNS:
        preview = Area(2 * side, 1, width - 2 * side, tall)
        return areas | {CARDS: Area(0, 1, side, tall), PREVIEW: preview}
    # The unit card takes the room of the list of cards while that is not in use.
    top = (tall + 1) // 2 if active == CARDS else 4
    return areas | {CARDS: Area(0, 1, side, top), PREVIEW: Area(0, 1 + top, side, tall - top)}


def column(width: int) -> int:
    return min(56, max(38, width * 3 // 10)) if width >= THREE_COLUMNS else width // 2


def framed(
    area: Area, title: Line, body: Sequence[Line], foot: str, look: Look, active: bool = False
) -> Box:
    tone, inner = ACTIVE if active else "gone", area.width - 2
    across = look.frame[4]
    title = widened(title, min(length(title), inner - 2))[:-1]
    top = (
        (f"{look.frame[0]} ", tone),
        *title,
        (f" {across * (inner - 2 - length(title))}{look.frame[1]}", tone),
    )
    foot = f" {cut(foot, inner - 2)} " if foot else ""
    bottom = (look.frame[2] + across * (inner - cell_len(foot)) + foot + look.frame[3], tone)
    rows = (between_edges(line, look, area.width, tone) for line in padded(body, area.height - 2))
    return Box(area.x, area.y, area.width, (top, *rows, (bottom,)))


def row(left: Sequence[Span], right: Sequence[Span], width: int, tone: str = "") -> Line:
    """The left part gives way to the right. A tone is for the whole row."""
    line = (*widened(tuple(left), max(0, width - length(right))), *right)
    return ((fill("".join(text for text, _ in line), width), tone),) if tone else line
