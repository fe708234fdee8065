"""The league as a television shows it."""

from core.text import tidy
from saves.league import outline
from saves.league.outline import Grid
from saves.league.standings import League, Tally
from tui.kit.large_type import sign, sign_height, sign_width
from tui.kit.lines import Line, length, padded, widened
from tui.kit.shapes import framed
from tui.kit.theme import Look
from tui.screens.club import signs
from tui.screens.club.league_tables import grid_lines

_COLUMN = 58  # The small print is so wide, and goes beside the ranking on a screen twice that.
_LATEST = 10
_RANKED = 6  # The ranking's letters are as large as leaves room for so many players.
_SMALL_PRINT = 9  # Beneath the ranking, it keeps so many rows.


def draw_league(league: League, width: int, height: int, look: Look) -> list[Line]:
    """The leaders in large letters take all the room that the tables can spare."""
    if width < 2 * _COLUMN:
        needed = max(_SMALL_PRINT, min(len(league.players) + 8, height // 2))
        top = _ranking(league, width, height - needed, look)
        return [*top, *draw_column(league, width, height - len(top), look)]
    if not (ranking := _ranking(league, width - _COLUMN, height, look, is_stretched=True)):
        return draw_column(league, width, height, look)
    rows = zip(ranking, draw_column(league, _COLUMN, height, look), strict=True)
    return [(*left, *right) for left, right in rows]


def draw_column(league: League, width: int, height: int, look: Look) -> list[Line]:
    """The standings above the latest results, and the factions between them if there is room."""
    table = _tables(league)[0]
    high = min(len(table.rows) + 3, height - 5 if height >= 12 else height)
    lines = _panel(table, width, high, look)
    factions = outline.factions(league)
    if league.players and height - high >= len(factions.rows) + 3 + _LATEST:
        lines += _panel(factions, width, len(factions.rows) + 3, look)
    if (spare := height - len(lines) - 3) > 0:
        lines += _panel(outline.latest(league, spare), width, spare + 3, look)
    return list(padded(lines, height))


def _tables(league: League) -> list[Grid]:
    """Old games name no players, and leave only the factions to show."""
    return [grid for grid in (outline.standings(league), outline.factions(league)) if grid.rows]


def _panel(grid: Grid, width: int, height: int, look: Look) -> list[Line]:
    shown = grid.rows[: max(1, height - 3)]
    lines = grid_lines(grid._replace(rows=shown), width - 2)
    margin = " " * ((width - 3 - max(map(length, lines))) // 2)
    inside = [widened(((margin, ""), *line), width - 2) for line in lines]
    more = len(grid.rows) - len(shown)
    note = f"and {more} more" if more else ""
    return framed(padded(inside, height - 2), width, height, grid.title, (note, ""), look)


def _ranking(
    league: League, width: int, height: int, look: Look, is_stretched: bool = False
) -> list[Line]:
    """Old games name no players, and then the factions are ranked."""
    everyone, room = league.players or league.factions, height - 2
    for size in signs.sizes(look):
        count = min(len(everyone), room // sign_height(size))
        is_last = size == signs.sizes(look)[-1]
        if count < (1 if is_last else min(len(everyone), _RANKED)):
            continue
        # Of those who are level, it shows all or none, unless they lead.
        left_out = {each.place for each in everyone[count:]} - {1}
        count = sum(each.place not in left_out for each in everyone[:count])
        if rows := _ranked(everyone[:count], size, width - 4, is_last, look):
            spare = room - count * sign_height(size) if is_stretched else 0
            gap: list[Line] = [()] * (spare // (count + 1))
            lines = [*gap, *(((" ", ""), *line) for row in rows for line in (*row, *gap))]
            high = height if is_stretched else len(lines) + 2
            return framed(lines, width, high, "Leaders", ("points", ""), look)
    return []


def _ranked(
    tallies: list[Tally], size: int, width: int, may_cut: bool, look: Look
) -> list[list[Line]]:
    """It is empty if a name will not fit."""
    points = [str(tidy(each.points)) for each in tallies]
    margin = max(sign_width(str(each.place), size) for each in tallies) + 3 * size
    room = width - margin - signs.number_width(points, size)
    rows = []
    for tally, number in zip(tallies, points, strict=True):
        if room < 0 or (letters := signs.letters_for([tally.name], size, room, may_cut)) is None:
            return []
        tone = "good" if tally.place == 1 else "bold"
        place = sign(str(tally.place), size, look.block)
        rest = signs.name_and_number(tally.name, letters, number, size, width - margin, tone, look)
        rows.append([((a.ljust(margin), "gone"), *b) for a, b in zip(place, rest, strict=True)])
    return rows
