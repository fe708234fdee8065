"""A league as a page to post, and as JSON and CSV for programs and spreadsheets."""

from core.text import clean, tidy
from saves.exports import pages
from saves.exports.spreadsheet import as_csv
from saves.league import outline, units
from saves.league.standings import League, Result, Tally, faction_of

_COLUMNS = (
    *("table", "place", "name", "opponent", "played", "won", "drawn", "lost"),
    *("points", "vp_for", "vp_against"),
)
_UNIT_COLUMNS = ("faction", "card", "games", "kills", "points", "points_killed", "fielded", "known")


_LARGEST_CROSSTABLE = 16  # More players than this are listed in pairs.
_LATEST = 10


def _fields(tally: Tally) -> dict[str, object]:
    won, drawn, lost = tally.record
    return {
        "name": tally.name,
        **({"opponent": tally.opponent} if tally.opponent else {}),
        "played": tally.played,
        "won": won,
        "drawn": drawn,
        "lost": lost,
        "points": tidy(tally.points),
        "vp_for": tidy(tally.vp_for),
        "vp_against": tidy(tally.vp_against),
    }


def _game(result: Result) -> dict[str, object]:
    summary = result.summary
    return {
        "file": result.file,
        "date": result.day,
        "result": "draw" if summary.winner is None else "ab"[summary.winner],
        "sides": [
            {
                "army": clean(summary.names[side]),
                "players": list(map(clean, summary.players[side])),
                "factions": list(dict.fromkeys(map(faction_of, summary.factions[side]))),
                "vp": tidy(summary.scores[side]),
            }
            for side in (0, 1)
        ],
    }


def _tables(league: League) -> dict[str, list[Tally]]:
    return {
        "players": league.players,
        "factions": league.factions,
        "head_to_head": league.head_to_head(),
    }


def league_json(league: League) -> dict[str, object]:
    return {
        **{name: list(map(_fields, table)) for name, table in _tables(league).items()},
        "from": league.period.first,
        "to": league.period.last,
        "scoring": {name: tidy(worth) for name, worth in league.points._asdict().items()},
        "finished": len(league.results),
        "unfinished": league.unfinished,
        "without_players": league.without_players,
        "outside_dates": league.outside_period,
        "skipped": [{"file": file, "reason": reason} for file, reason in league.skipped],
        "torn": league.torn,
        "copies": [{"file": copy, "of": kept} for copy, kept in league.copies],
        "forks": league.forks,
        "games": list(map(_game, league.results)),
    }


def league_csv(league: League) -> str:
    """The three tables are one, which a spreadsheet can filter by its first column."""
    rows = (
        {"table": name, "place": tally.place or "", **_fields(tally)}
        for name, table in _tables(league).items()
        for tally in table
    )
    return as_csv(_COLUMNS, rows)


def _unit(record: units.UnitRecord) -> dict[str, object]:
    return {
        "faction": record.faction,
        "card": record.card,
        "games": record.games,
        "kills": tidy(round(record.kills, 2)),
        "points": tidy(record.points),
        "points_killed": tidy(round(record.points_killed, 2)),
        "fielded": record.fielded,
        "known": None if record.known is None else tidy(record.known),
    }


def units_json(league: League) -> dict[str, object]:
    return {"units": list(map(_unit, units.records(league))), **league_json(league)}


def units_csv(league: League) -> str:
    return as_csv(_UNIT_COLUMNS, map(_unit, units.records(league)))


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
