"""A league as a page of standings, or of its cards' records."""

from saves.exports import pages
from saves.league import outline, units
from saves.league.standings import League

_LARGEST_CROSSTABLE = 16  # More players than this are listed in pairs.
_LATEST = 10


def page(league: League) -> str:
    standings, factions, pairs = outline.grids(league)
    return pages.page(
        "league",
        league=league,
        outline=outline,
        standings=standings,
        factions=factions,
        pairs=pairs,
        is_small=pairs.rows and len(league.players) <= _LARGEST_CROSSTABLE,
        latest=outline.latest(league, _LATEST),
    )


def units_page(league: League) -> str:
    tables = list(units.tables(units.records(league)))
    return pages.page("units", league=league, outline=outline, units=units, factions=tables)
