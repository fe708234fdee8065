"""A league's tables as lines, with as many columns as there is room for."""

from collections.abc import Iterator

from rich.cells import cell_len

from saves.league import outline
from saves.league.outline import Column, Grid
from saves.league.standings import League
from tui.kit.lines import Line, Span, fill, paragraph, plain

_SHORTEST_NAME = 12  # Spare columns go before a name is cut to less than this.
_UNLIMITED = 10_000
_RESULT_TONES = {"W": "good", "D": "", "L": "hurt"}


def grid_lines(grid: Grid, width: int, marked: str = "") -> list[Line]:
    """The headings, and then a line for each row. A cell that says `marked` stands out."""
    if not grid.rows:
        return [(), *paragraph(grid.if_empty, width)]
    sizes, gap = _sizes(grid, width - 2)
    headings = tuple(column.heading for column in grid.columns)
    lines: list[Line] = []
    for row in (headings, *grid.rows):
        spans: list[Span] = []
        for place, size in sizes.items():
            column, text = grid.columns[place], row[place]
            spans.append((" " * gap if spans else " ", ""))
            cell = fill(text, size) if column.is_text else text.rjust(size)
            spans += [(cell, "gone")] if row is headings else _toned(column, cell, text, marked)
        lines.append(tuple(spans))
    return lines


def _toned(column: Column, cell: str, text: str, marked: str) -> list[Span]:
    if column == outline.LATEST:
        return [(letter, _RESULT_TONES.get(letter, "")) for letter in cell]
    is_marked = _is_name(column) and text.casefold() == marked.casefold()
    return [(cell, "bold" if is_marked or column == outline.POINTS else "")]


def _is_name(column: Column) -> bool:
    return column.is_text and not column.spare


def _sizes(grid: Grid, room: int) -> tuple[dict[int, int], int]:
    """The width of each column that stays, by its place, and the gap between them."""
    columns = grid.columns
    sizes = {
        place: max(len(column.heading), *(cell_len(row[place]) for row in grid.rows))
        for place, column in enumerate(columns)
    }
    names = [place for place in sizes if _is_name(columns[place])]

    def over(gap: int, longest: int) -> int:
        cut = sum(max(0, sizes[place] - longest) for place in names)
        return sum(sizes.values()) - cut + gap * (len(sizes) - 1) - room

    # The short table of results has whole sentences where the others have names.
    shortest = _SHORTEST_NAME * (3 if len(columns) <= 3 else 1)
    for spare in sorted({column.spare for column in columns} - {0}, reverse=True):
        if over(2, shortest) > 0:
            sizes = {place: size for place, size in sizes.items() if columns[place].spare != spare}
    gap = 2 if over(2, _SHORTEST_NAME) <= 0 else 1
    for _ in range(over(gap, _UNLIMITED)):
        widest = max(names, key=sizes.__getitem__)
        sizes[widest] = max(3, sizes[widest] - 1)
    return sizes, gap


def note_lines(league: League, width: int) -> list[Line]:
    notes = [(text, "alarm") for text in outline.warnings(league)]
    notes += [(text, "") for text in (*outline.remarks(league), outline.scoring(league))]
    return [line for text, tone in notes for line in paragraph(text, width, "   ", tone)]


def as_text(league: League) -> Iterator[str]:
    """Nothing is cut or left out."""
    return _text(league, "League", outline.grids(league), [outline.scoring(league)])


def units_text(league: League) -> Iterator[str]:
    from saves.league import units

    grids = [grid for grid, _ in units.tables(units.records(league))]
    return _text(league, "Each card's record", grids, list(units.ABOUT) if grids else [])


def _text(league: League, title: str, grids: list[Grid], key: list[str]) -> Iterator[str]:
    lines = [plain(f" {title}. {outline.scope(league)}.")]
    for grid in grids:
        lines += [(), plain(f" {grid.title}"), *filter(None, grid_lines(grid, _UNLIMITED))]
    for line in (*lines, ()):
        yield "".join(text for text, _ in line)[1:].rstrip()
    yield from (*outline.warnings(league), *outline.remarks(league), *key)
