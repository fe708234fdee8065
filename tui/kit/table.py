"""A table that keeps its columns in a narrow window, by wrapping within them."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len

from core.text import printable
from tui.kit.lines import Line, fill, plain, wrap

_GAP = "  "
_NARROWEST = 4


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
