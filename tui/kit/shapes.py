"""Blocks of lines: centred, framed, and set side by side."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len

from tui.kit.frames import between_edges
from tui.kit.lines import Line, Span, cut, length, plain, widened
from tui.kit.theme import Look, side_tone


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
