"""Lines of toned text: cutting, wrapping and scrolling."""

from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

Span = tuple[str, str]  # It is text, and the name of a tone.
Line = tuple[Span, ...]


def plain(text: str, tone: str = "") -> Line:
    return ((text, tone),)


def length(spans: Iterable[Span]) -> int:
    return sum(cell_len(text) for text, _ in spans)


def cut(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "~" if width > 0 else ""


def fill(text: str, width: int) -> str:
    return set_cell_size(cut(text, width), max(0, width))


def widened(line: Line, width: int) -> Line:
    """Exactly so wide, so that whatever stands beside it keeps its place."""
    spans: list[Span] = []
    for text, tone in line:
        spans.append((cut(text, width), tone))
        width -= cell_len(spans[-1][0])
    return (*spans, (" " * width, ""))


def wrap(text: str, width: int, indent: str = "") -> list[str]:
    lines: list[str] = []
    while cell_len(text) > width:
        head = chop_cells(text[: width * 2], width)[0]
        gap = text.rfind(" ", len(indent) + width // 3, len(head) + 1)
        end = gap if gap > 0 else len(head)
        lines.append(text[:end])
        text = indent + text[end:].lstrip(" ")
    return [*lines, text]


def paragraph(text: str, width: int, indent: str = " ", tone: str = "") -> list[Line]:
    """Wrapped, and set in by the margin that every widget has."""
    return list(_paragraph(text, width, indent, tone))


@lru_cache(maxsize=256)
def _paragraph(text: str, width: int, indent: str, tone: str) -> tuple[Line, ...]:
    return tuple(plain(part, tone) for part in wrap(f" {text}", width, indent))


def fitting(parts: Iterable[str], width: int, joint: str = "  ") -> str:
    """As many whole parts as fit."""
    text = ""
    for part in parts:
        longer = f"{text}{joint}{part}" if text else part
        if cell_len(longer) > width:
            return text or cut(part, width)
        text = longer
    return text


def packed(items: Iterable[Span], width: int) -> list[Line]:
    """As many whole items on each line as fit."""
    lines: list[list[Span]] = [[]]
    for text, tone in items:
        item = cut(f" {text} ", width), tone
        if length([*lines[-1], item]) > width:
            lines.append([])
        lines[-1].append(item)
    return list(map(tuple, lines))


def padded(lines: Iterable[Line], height: int) -> tuple[Line, ...]:
    return (*lines, *[()] * height)[:height]


def scrolled(top: int, cursor: int, rows: int, room: int) -> int:
    """The first row to show, moved no more than keeps the cursor in view."""
    return max(0, min(top, cursor, rows - room), cursor - room + 1)
