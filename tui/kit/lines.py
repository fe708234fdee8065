"""Lines of toned text: cutting, wrapping, and key hints."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

Span = tuple[str, str]  # It is text, and the name of a tone.
Line = tuple[Span, ...]


class _HintKey(NamedTuple):
    """A span whose type marks it as a hint's key. The span after it is the label."""

    text: str
    tone: str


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


def hint_lines(
    hints: Iterable[tuple[str, str]], width: int, most: int = 1, kept: int = 1
) -> list[Line]:
    """Keys with their labels. What does not fit is left out, except the last `kept` of them."""
    return list(_hint_lines(tuple(hints), width, most, kept))


@lru_cache(maxsize=64)
def _hint_lines(
    hints: tuple[tuple[str, str], ...], width: int, most: int, kept: int
) -> tuple[Line, ...]:
    lines: list[list[Span]] = [[] for _ in range(most)]
    room = [width] * most
    room[-1] -= sum(len(key) + len(label) + 3 for key, label in hints[-kept:])
    row = 0
    for key, label in hints[:-kept]:
        size = len(key) + len(label) + 3
        if size > room[row] and row < most - 1:
            row += 1
        if size <= room[row]:
            lines[row] += [_HintKey(f" {key}", "bold"), (f" {label} ", "")]
            room[row] -= size
    for key, label in hints[-kept:]:
        lines[-1] += [_HintKey(f" {key}", "bold"), (f" {label} ", "")]
    lines[-1][-1] = (f" {hints[-1][1]}", "")
    return tuple(tuple(line) for line in lines)


def hint_at(line: Line, x: int) -> str | None:
    """The key, as it is written, of the hint whose key or label is in that column."""
    before: Span | None = None
    for span in line:
        x -= cell_len(span[0])
        if x < 0:
            return next((s.text[1:] for s in (span, before) if isinstance(s, _HintKey)), None)
        before = span
    return None


def padded(lines: Iterable[Line], height: int) -> tuple[Line, ...]:
    return (*lines, *[()] * height)[:height]


def scrolled(top: int, cursor: int, rows: int, room: int) -> int:
    """The first row to show, moved no more than keeps the cursor in view."""
    return max(0, min(top, cursor, rows - room), cursor - room + 1)
