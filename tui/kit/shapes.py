"""Blocks of lines, centred, framed, side by side or in a table, and small bars."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from math import ceil

from rich.cells import cell_len

from core.text import printable
from tui.kit.lines import Line, Span, cut, fill, length, plain, widened, wrap
from tui.kit.theme import Look, side_tone

_GAP = "  "
_NARROWEST = 4


def centred(line: Line, width: int) -> Line:
    margin = max(0, width - length(line)) // 2
    return widened(((" " * margin, ""), *line), width)


def toned(rows: Sequence[str], tone: str) -> list[Line]:
    return [plain(row, tone) for row in rows]


def in_colours(blocks: Sequence[Sequence[str]]) -> list[list[Line]]:
    """The first block is side A's, and the second is side B's."""
    return [toned(rows, side_tone(side, bold=True)) for side, rows in enumerate(blocks)]


def beside(blocks: Sequence[Sequence[Line]], width: int) -> list[Line]:
    """Each line of each block is centred in a column of that width."""
    rows = zip_longest(*blocks, fillvalue=())
    return [tuple(span for line in row for span in centred(line, width)) for row in rows]


def in_middle(lines: Sequence[Line], height: int) -> list[Line]:
    spare = max(0, height - len(lines))
    return [*[()] * (spare // 2), *lines, *[()] * (spare - spare // 2)][:height]


def framed(
    lines: Sequence[Line], width: int, height: int, title: str, note: Span, look: Look
) -> list[Line]:
    """The title and the note are in the top edge, at its two ends."""
    top_left, top_right, bottom_left, bottom_right, across = list(look.frame[:5])
    title = f" {cut(title, width - 6)} "
    said = cut(note[0], width - cell_len(title) - 5)
    said = f" {said} " if said else ""
    rule = across * (width - 2 - cell_len(title + said))
    top = (top_left, "gone"), (title, "bold"), (rule, "gone"), (said, note[1]), (top_right, "gone")
    return [
        top,
        *(between_edges(line, look, width, "gone") for line in in_middle(lines, height - 2)),
        plain(bottom_left + across * (width - 2) + bottom_right, "gone"),
    ]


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


def table(headings: Sequence[str], rows: Sequence[Sequence[str]], width: int) -> list[Line]:
    cells = [[printable(cell) for cell in row] for row in (headings, *rows)]
    sizes = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    room = width - 1 - len(_GAP) * len(sizes)
    while sum(sizes) > room and max(sizes) > _NARROWEST:
        sizes[sizes.index(max(sizes))] -= 1
    lines = []
    for place, row in enumerate(cells):
        # What runs on is set in, so that it is not taken for another row.
        wrapped = [wrap(cell, size, " ") for cell, size in zip(row, sizes, strict=True)]
        for parts in zip_longest(*wrapped, fillvalue=""):
            text = _GAP.join(map(fill, parts, sizes)).rstrip()
            lines.append(plain(f" {_GAP}{text}", "" if place else "gone"))
    return lines


def race_gauge(score: float, target: float, cells: int, tone: str, look: Look) -> list[Span]:
    """It is full only at the target."""
    done = cells if score >= target else max(0, min(cells - 1, ceil(cells * score / target)))
    return [(look.gauge[0] * done, tone), (look.gauge[1] * (cells - done), "gone")]


def strength_gauge(
    left: int, size: int, to_break: int, cells: int, tone: str, look: Look
) -> list[Span]:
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
