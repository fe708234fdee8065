"""The league as a television shows it."""

from core.text import tidy
from saves.league import outline
from saves.league.outline import Grid
from saves.league.standings import League
from tui.kit import large_type
from tui.kit.lines import Line, cut, length, padded, plain, widened
from tui.kit.shapes import beside, centred, framed, in_middle, toned
from tui.kit.theme import Look
from tui.screens.club.league_tables import grid_lines

# From so many rows the leaders have tiles, and then their names are large.
_LEADERS, _LARGE_NAMES = 28, 46
_NARROWEST = 58  # Panels go side by side if each can be so wide.
_LATEST = 10


def draw_league(league: League, width: int, height: int, look: Look) -> list[Line]:
    top = _leaders(league, width, height, look)
    room = height - len(top)
    if width < 2 * _NARROWEST:
        return [*top, *draw_column(league, width, room, look)]
    tables = _tables(league)
    latest = outline.latest(league, min(room - 3, max(_LATEST, len(tables[0].rows))))
    grids = [tables[0], latest, *tables[1:]][: width // _NARROWEST]
    each, high = width // len(grids), min(room, 3 + max(len(grid.rows) for grid in grids))
    panels = beside([_panel(grid, each, high, look) for grid in grids], each)
    return in_middle([*top, *(centred(line, width) for line in panels)], height)


def draw_column(league: League, width: int, height: int, look: Look) -> list[Line]:
    """The standings above the latest results, of which two show if there is any room."""
    table = _tables(league)[0]
    high = min(len(table.rows) + 3, height - 5 if height >= 12 else height)
    lines = _panel(table, width, high, look)
    if (spare := height - high - 3) > 0:
        latest = outline.latest(league, min(spare, 2 * _LATEST))
        lines += _panel(latest, width, len(latest.rows) + 3, look)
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


def _leaders(league: League, width: int, height: int, look: Look) -> list[Line]:
    leaders = outline.leaders(league)
    if height < _LEADERS or not leaders:
        return []
    each, high = width // 3, max(9, height * 2 // 5)
    names = [cut(player.name, each - 4) for player in leaders]
    banners = large_type.banners(names, look.block, each - 4) if height >= _LARGE_NAMES else []
    blocks = banners or [[name] for name in names]
    points = [str(tidy(player.points)) for player in leaders]
    digits = large_type.numbers(points, look.block, each - 6, high - len(blocks[0]) - 3)
    tiles = []
    for player, name, number in zip(leaders, blocks, digits, strict=True):
        tone = "good" if player.place == 1 else "bold"
        inside = beside([[*toned(name, tone), plain(""), *toned(number, tone)]], each - 2)
        title = outline.PLACES[player.place - 1]
        tiles.append(framed(inside, each, high, title, ("points", ""), look))
    return [centred(line, width) for line in beside(tiles, each)]
