"""The tables in play, each as large as their number and the screen allow."""

from collections.abc import Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

from core.rules.orders import PHASES
from core.text import clean, tidy
from saves.club.hall import HallTable
from saves.journal.format import Summary
from saves.league.outline import side_name
from tui.kit import large_type
from tui.kit.lines import Line, Span, cut, fill, plain
from tui.kit.shapes import beside, centred, framed, in_colours
from tui.kit.theme import Look, side_tone
from tui.screens.club import signs
from tui.screens.recent_games import name_in

_TABLE = "Table"
_NARROWEST = 38
_LARGE = 4 + large_type.HEIGHT  # A tile so high has its score in large digits.
_SMALL = 5
_AIRY = 12  # From so many rows a tile has gaps.


class Tiling(NamedTuple):
    across: int
    width: int
    height: int


def _grids(count: int, width: int, height: int) -> list[Tiling]:
    return [
        Tiling(across, width // across, height // ceil(count / across))
        for across in range(1, min(count, width // _NARROWEST) + 1)
    ]


def tiling(count: int, width: int, height: int, lowest: int = _LARGE) -> Tiling | None:
    """The grid with the largest digits. It ignores the scores, so that no table ever jumps."""
    return max(
        (grid for grid in _grids(count, width, height) if grid.height >= lowest),
        key=lambda grid: (min(grid.width / 30, (grid.height - 4) / 5), grid.width),
        default=None,
    )


def draw_tables(tables: Sequence[HallTable], width: int, height: int, look: Look) -> list[Line]:
    """Only a list, with a line for each table, can be longer than `height`."""
    grid: Tiling | None
    if signed := _with_signs(tables, width, height, look):
        grid, insides = signed
    elif grid := tiling(len(tables), width, height):
        insides = _large(tables, grid, look.block)
    elif grid := tiling(len(tables), width, height, _SMALL):
        grid = grid._replace(height=_SMALL)
        insides = [_small(table, grid.width - 4) for table in tables]
    else:
        return _list(tables, width)
    tiles = [
        framed(inside, grid.width, grid.height, _title(table), _state(table), look)
        for table, inside in zip(tables, insides, strict=True)
    ]
    rows = (tiles[start : start + grid.across] for start in range(0, len(tiles), grid.across))
    return [centred(line, width) for row in rows for line in beside(row, grid.width)]


def _title(table: HallTable) -> str:
    game = "" if table.tonight in (None, table.number) else f", game {table.number}"
    return f"{_TABLE} {_number(table)}{game}"


def _number(table: HallTable) -> str:
    return str(table.tonight or table.number)


def _with_signs(
    tables: Sequence[HallTable], width: int, height: int, look: Look
) -> tuple[Tiling, list[list[Line]]] | None:
    """Each side's name and score in the largest letters that all have room for."""
    widest = max((_number(table) for table in tables), key=len, default="")
    for is_numbered, may_cut, size in product((True, False), (False, True), signs.sizes(look)):
        grids = _grids(len(tables), width, height)
        # The first that is high enough is the widest.
        grid = next((g for g in grids if g.height >= 3 + 2 * large_type.sign_height(size)), None)
        margin = max(len(_TABLE), large_type.sign_width("0" * len(widest), size)) + 2 * size
        margin *= is_numbered
        if grid and all(insides := [_signed(t, grid, size, margin, may_cut, look) for t in tables]):
            return grid, insides
    return None


def _signed(
    table: HallTable, grid: Tiling, size: int, margin: int, may_cut: bool, look: Look
) -> list[Line]:
    """It is empty if a name will not fit. The table's own number stands in the margin."""
    summary, width, scores = table.summary, grid.width - 4 - margin, _scores(table.summary)
    room = width - signs.number_width(scores, size)
    is_airy = grid.height >= 5 + 2 * large_type.sign_height(size)
    lines: list[Line] = []
    for side in (0, 1):
        names = [clean(each) for each in summary.players[side] or summary.names[side].split(" & ")]
        if (team := signs.team_for(names, size, room, may_cut)) is None:
            return []
        tone = side_tone(side, bold=True)
        lines += signs.team_and_number(team, scores[side], size, width, tone, look)
        lines += [()] if is_airy else []
    number = [_TABLE, *large_type.sign(_number(table), size, look.block)]
    number = [""] * ((len(lines) - len(number)) // 2) + number + [""] * len(lines)
    lines = [
        ((row.ljust(margin)[:margin], "bold"), *line)
        for row, line in zip(number, lines, strict=False)
    ]
    lines.append(_caption(table, width + margin))
    return [((" ", ""), *line) for line in lines]


def _caption(table: HallTable, width: int) -> Line:
    """The names as they are spelt, with their armies if there is room."""
    if not _has_sides(table):
        return plain(cut(_members(table), width), "bold")
    texts = _names(table)
    both = [f"{name}: {army}" for name, army in zip(texts, table.summary.names, strict=True)]
    if cell_len(" v ".join(both)) <= width:
        texts = both
    first = name_in(texts[0], max((width - 3) // 2, width - 3 - cell_len(texts[1])))
    second = name_in(texts[1], width - 3 - cell_len(first))
    return (first, side_tone(0)), (" v ", ""), (second, side_tone(1))


def _state(table: HallTable, is_brief: bool = False) -> Span:
    summary = table.summary
    if summary.winner is not None and is_brief:
        return f"{'AB'[summary.winner]} won", "good"
    if summary.winner is not None:
        return f"Won by {side_name(summary, summary.winner)}", "good"
    if summary.drawn:
        return "A draw", "good"
    phase = PHASES[summary.phase]
    if is_brief:
        return f"T{summary.turn} {phase.short}", "bold"
    return f"Turn {summary.turn} {phase.title}", "bold"


def _scores(summary: Summary) -> list[str]:
    return [str(tidy(score)) for score in summary.scores]


def _has_sides(table: HallTable) -> bool:
    return any(table.summary.players)


def _names(table: HallTable) -> list[str]:
    return [side_name(table.summary, side) for side in (0, 1)]


def _members(table: HallTable) -> str:
    """Those whose sides are not known are named together, in neither side's place or colour."""
    return "" if _has_sides(table) else clean(", ".join(table.members))


def _large(tables: Sequence[HallTable], grid: Tiling, block: str) -> list[list[Line]]:
    half = (grid.width - 2) // 2
    around = [_around_score(table, grid) for table in tables]
    room = grid.height - 2 - max(len(above) + len(below) for above, below in around)
    scores = [score for table in tables for score in _scores(table.summary)]
    # Sized for two digits from the start, a score does not shrink when it reaches ten.
    digits = large_type.numbers([*scores, "00"], block, half - 2 - half // 8, room)
    insides = []
    for place, (above, below) in enumerate(around):
        pair = in_colours(digits[2 * place : 2 * place + 2])
        insides.append([*above, *beside(pair, half), *below])
    return insides


def _around_score(table: HallTable, grid: Tiling) -> tuple[list[Line], list[Line]]:
    """What goes above the score, and what below."""
    width, half = grid.width - 2, (grid.width - 2) // 2
    gap: list[Line] = [()] if grid.height >= _AIRY else []
    above = beside(in_colours([[name_in(name, half - 1)] for name in _names(table)]), half)
    if _has_sides(table):
        armies = table.summary.names
        captions = [[plain(name_in(armies[side], half - 1), side_tone(side))] for side in (0, 1)]
        below = beside(captions, half)
    else:
        below = [centred(plain(cut(_members(table), width - 2), "bold"), width)]
    return [*above, *gap], [*gap, *below]


def _small(table: HallTable, width: int) -> list[Line]:
    lines: list[Line] = []
    for side, (name, score) in enumerate(zip(_names(table), _scores(table.summary), strict=True)):
        room, tone = width - len(score) - 1, side_tone(side, bold=True)
        lines.append(plain(f" {fill(name_in(name, room), room)} {score}", tone))
    armies = " v ".join(map(clean, table.summary.names))
    return [*lines, plain(" " + cut(armies if _has_sides(table) else _members(table), width))]


def _list(tables: Sequence[HallTable], width: int) -> list[Line]:
    def widest(texts: Sequence[str]) -> int:
        return max(map(cell_len, texts))

    numbers = widest([str(table.tonight or table.number) for table in tables])
    scores = [widest(["00", *(_scores(each.summary)[side] for each in tables)]) for side in (0, 1)]
    is_brief = width < 72
    state = 6 if is_brief else len("Turn 10 Close Combat")
    room = width - numbers - sum(scores) - state - len("  " + " " + " : " + " " + " " + " ")
    names = [widest([_names(table)[side] for table in tables]) for side in (0, 1)]
    members = min(widest([_members(table) for table in tables]), room // 2)
    room -= members + 1 if members else 0
    first = max(1, min(names[0], max(room // 2, room - names[1])))
    sizes = first, max(1, min(names[1], room - first))
    lines: list[Line] = []
    for table in tables:
        (left, right), (a, b) = map(name_in, _names(table), sizes), _scores(table.summary)
        text, tone = _state(table, is_brief)
        line = (
            (f"{table.tonight or table.number:>{numbers}} ", "bold"),
            (" " * (sizes[0] + 1 - cell_len(left)) + left, side_tone(0, bold=True)),
            (f" {a:>{scores[0]}} : {b:<{scores[1]}} ", "bold"),
            (fill(right, sizes[1]), side_tone(1, bold=True)),
            (f" {fill(text, state)}", tone if table.is_finished else ""),
            (f" {fill(_members(table), members)}" if members else "", ""),
        )
        lines.append(centred(line, width))
    return lines
