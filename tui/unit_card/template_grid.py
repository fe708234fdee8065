"""One facing of a model's template, drawn as a grid with its damage and the odds on each square."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len

from core.army.damage_tables import Row, Table
from core.army.template import Facing, Place, Template
from core.notation.effects import numbers_text
from core.rules.titans import grids, parts
from core.rules.wounds import Condition
from tui.kit.lines import Line, Span, cut, fill, fitting, length, padded, plain
from tui.kit.theme import Look
from tui.unit_card.facts import MARKS

_TONES = {"intact": "", "damaged": "hurt", "crippled": "alarm", "destroyed": "gone"}
_MARGIN = 4
_ROOMY_CELL = 17
_NARROWEST_CELL = 4
_READABLE_CELL = 7
_TABLE_ROOM = 20


class Picture(NamedTuple):
    title: str
    template: Template
    condition: Condition
    facing: Facing
    cursor: Place
    odds: Mapping[Place, str]  # Each is a few characters, such as '*23%'.
    odds_of: str = "to kill"


class _Shape(NamedTuple):
    cell: int
    lines: int  # A square has so many lines of text.
    ruled: bool
    rows: range
    columns: range


def _window(size: int, room: int, cursor: int) -> range:
    """All of them if they fit, and otherwise those around the cursor."""
    shown = max(1, min(size, room))
    first = max(1, min(cursor - shown // 2, size - shown + 1))
    return range(first, first + shown)


def _shape(picture: Picture, width: int, height: int) -> _Shape:
    grid = picture.template.grid(picture.facing)
    rows, columns, room = len(grid), len(grid[0]), width - _MARGIN - 1
    cell = max(_NARROWEST_CELL, min(_ROOMY_CELL, room // columns - 1))
    lines = 1 if cell == _ROOMY_CELL or 2 * rows > height else 2
    return _Shape(
        cell,
        lines,
        (lines + 1) * rows + 1 <= height,
        _window(rows, height // lines, picture.cursor[0]),
        _window(columns, room // (cell + 1), picture.cursor[1]),
    )


def _square(picture: Picture, place: Place, shape: _Shape, look: Look) -> list[Span]:
    """A span for each line of the square."""
    square = grids.square_at(picture.template.grid(picture.facing), place)
    if square is None:
        return [(" " * shape.cell, "")] * shape.lines
    state = parts.state_of(picture.condition, square.part)
    code, mark = look.shown(picture.template.part(square.part).code), MARKS[state]
    number, odds, cell = f"{square.number}+", picture.odds.get(place, ""), shape.cell
    if state == "destroyed":
        number, mark = "", " x" if cell > len(code) + 1 else "x"
    if shape.lines == 2:
        texts = [_ends(cut(code, cell - len(mark)) + mark, "", cell), _ends(number, odds, cell)]
    elif cell == _ROOMY_CELL:
        texts = [_ends(f" {code}{mark} {number}", f"{odds} ", cell)]
    elif odds and cell < _READABLE_CELL:
        # A scrap of its name would run into the odds, and the cursor's part is named below.
        texts = [_ends(mark, odds if len(mark + odds) <= cell else odds.rstrip("%"), cell)]
    else:
        last = odds.rstrip("%") or number
        texts = [_ends(code[: max(1, cell - len(mark) - len(last))] + mark, last, cell)]
    tone = "good" if odds.startswith("*") and state == "intact" else _TONES[state]
    return [(text, "cursor" if place == picture.cursor else tone) for text in texts]


def _ends(left: str, right: str, width: int) -> str:
    return fill(left, max(0, width - cell_len(right))) + right[:width]


def _corner(look: Look, up: bool, down: bool, left: bool, right: bool) -> str:
    if not (up or down):
        return " "
    if left and right:
        return look.joints[4] if up and down else look.joints[0 if down else 1]
    if up and down:
        return look.joints[2 if right else 3]
    return look.frame[(0 if down else 2) + (0 if right else 1)]


def _grid_lines(picture: Picture, shape: _Shape, look: Look) -> Iterator[Line]:
    grid = picture.template.grid(picture.facing)
    across, upright = look.frame[4], look.frame[5]

    def filled(*places: Place) -> bool:
        return any(grids.square_at(grid, place) for place in places)

    def rule(row: int) -> Line:
        """This is the rule above the row."""
        text = " " * _MARGIN
        for column in (*shape.columns, shape.columns.stop):
            here = filled((row, column), (row - 1, column))
            text += _corner(
                look,
                up=filled((row - 1, column - 1), (row - 1, column)),
                down=filled((row, column - 1), (row, column)),
                left=filled((row, column - 1), (row - 1, column - 1)),
                right=here,
            )
            if column in shape.columns:
                text += (across if here else " ") * shape.cell
        return plain(text, "gone")

    def edge(row: int, column: int) -> Span:
        """This is the edge on the left of the square."""
        if picture.cursor in ((row, column), (row, column - 1)):
            return "[" if picture.cursor == (row, column) else "]", "bold"
        return upright if filled((row, column), (row, column - 1)) else " ", "gone"

    heads = "".join(f" {f'c{column}':^{shape.cell}}" for column in shape.columns)
    # These marks say on which sides there is more of the grid.
    before = "<" if shape.columns.start > 1 else ""
    above, below = "^" * (shape.rows.start > 1), "v" * (shape.rows.stop <= len(grid))
    after = ">" if shape.columns.stop <= len(grid[0]) else " "
    yield plain(f"{above + below + before:>{_MARGIN}}{heads}{after}", "gone")
    for row in shape.rows:
        if shape.ruled:
            yield rule(row)
        squares = [_square(picture, (row, column), shape, look) for column in shape.columns]
        for line in range(shape.lines):
            spans: list[Span] = [(fill("" if line else f" r{row}", _MARGIN), "gone")]
            for column, square in zip(shape.columns, squares, strict=True):
                spans += [edge(row, column), square[line]]
            yield (*spans, edge(row, shape.columns.stop))
    if shape.ruled:
        yield rule(shape.rows.stop)


def _gist(table: Table, row: Row) -> str:
    """The heading names the part already."""
    texts = [(each.text or each.state).lower().split() for each in table.rows]
    words = (row.text or row.state).lower().split()
    while len(words) > 1 and (words[0] == table.name or all(words[0] in each for each in texts)):
        words.pop(0)
    return " ".join(words)


def _table_lines(picture: Picture, width: int) -> list[Line]:
    """The table of the part under the cursor."""
    square = grids.square_at(picture.template.grid(picture.facing), picture.cursor)
    table = picture.template.table_of(square.part) if square else None
    if square is None or table is None or width < _TABLE_ROOM:
        return []
    hits = parts.hits_on(picture.condition, square.part)
    heading = f"  {square.part}: D6" + (f" +{hits}" if hits else "")
    rows = (f"  {numbers_text(table, row):<4}{_gist(table, row)}" for row in table.rows)
    return [(), plain(cut(heading, width), "bold"), *(plain(cut(row, width)) for row in rows)]


def picture_lines(picture: Picture, width: int, height: int, look: Look) -> tuple[Line, ...]:
    marks = (f"% {picture.odds_of}", "* best", "! damaged", "# crippled", "x lost")
    # What the numbers mean matters more than the end of the title.
    title = cut(f" {picture.title}", width - len(marks[0]) - 3)
    legend = fitting(marks, width - cell_len(title) - 3) + " "
    gap = width - cell_len(title) - len(legend)
    heading: Line = ((title, "bold"), (" " * gap + legend, "gone"))
    shape = _shape(picture, width, height - 2)
    taken = _MARGIN + len(shape.columns) * (shape.cell + 1) + 1
    beside = zip_longest(
        _grid_lines(picture, shape, look), _table_lines(picture, width - taken), fillvalue=()
    )
    rows = [(*(left or plain(" " * taken)), *right) for left, right in beside]
    return padded([heading, *rows], height)


def whole_grid(picture: Picture, width: int, look: Look) -> list[Line]:
    """At a line for each row, with no cursor. It is empty if the grid is too wide to be read."""
    grid = picture.template.grid(picture.facing)
    cell = min(_ROOMY_CELL, (width - _MARGIN - 1) // len(grid[0]) - 1)
    shape = _Shape(cell, 1, False, range(1, len(grid) + 1), range(1, len(grid[0]) + 1))
    return list(_grid_lines(picture, shape, look)) if cell >= _READABLE_CELL else []


def numbers_alone(picture: Picture, width: int) -> list[Line]:
    """The least that shows its shape: each square's number and mark, without the part's name."""
    lines = []
    for row in picture.template.grid(picture.facing):
        spans: list[Span] = [("  ", "")]
        for square in row:
            state = parts.state_of(picture.condition, square.part) if square else "intact"
            number = f"{square.number}+" if square and state != "destroyed" else ""
            spans.append((f"{number:>3}{MARKS[state]:1}", _TONES[state]))
        lines.append(tuple(spans))
    return lines if length(lines[0]) <= width else []


def place_at(picture: Picture, width: int, height: int, x: int, y: int) -> Place | None:
    """The place under a point of what `picture_lines` drew."""
    shape = _shape(picture, width, height - 2)
    row, column = (y - 2) // (shape.lines + shape.ruled), (x - _MARGIN) // (shape.cell + 1)
    if 0 <= row < len(shape.rows) and 0 <= column < len(shape.columns):
        return shape.rows[row], shape.columns[column]
    return None


def wanted_height(picture: Picture) -> int:
    """With so many lines it is drawn whole, though perhaps at one line for each row."""
    return len(picture.template.grid(picture.facing)) + 2
