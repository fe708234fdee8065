"""What a league says to a reader, as plain text. Each form escapes it in its own way."""

from collections.abc import Iterator
from string import capwords
from typing import NamedTuple

from core.text import clean, either, percent, plural, tidy
from saves.journal.format import Summary
from saves.league.standings import League, Tally

FORM = 5  # So many of a player's latest results are shown.
PLACES = ("First", "Second", "Third")
_MOST_NAMED = 5


class Column(NamedTuple):
    heading: str
    meaning: str = ""
    is_text: bool = False
    spare: int = 0  # In a narrow space, the highest of these goes first. One of 0 always stays.


class Grid(NamedTuple):
    title: str
    columns: tuple[Column, ...]
    rows: list[tuple[str, ...]]
    if_empty: str


PLACE = Column("#", "Place")
POINTS = Column("Pts", "Points")
LATEST = Column("Form", f"The last {FORM} results, with the latest last", True, spare=3)
SHARE = Column("Won", "The share of its games that it won", spare=1)
_COUNTS = (
    *(Column("P", "Played"), Column("W", "Won"), Column("D", "Drawn"), Column("L", "Lost")),
    *(Column("For", "VP for", spare=2), Column("Agst", "VP against", spare=2)),
    Column("+/-", "VP difference"),
)


def _counts(tally: Tally) -> tuple[str, ...]:
    numbers = (tally.played, *tally.record, tidy(tally.vp_for), tidy(tally.vp_against))
    difference = tidy(tally.vp_difference)
    return (*map(str, numbers), f"{difference:+}" if difference else "0")


def standings(league: League) -> Grid:
    return Grid(
        "Standings",
        (PLACE, Column("Player", is_text=True), *_COUNTS, POINTS, LATEST),
        [
            (str(each.place), each.name, *_counts(each), str(tidy(each.points)), _form(each))
            for each in league.players
        ],
        "No finished game names its players." if league.results else "No game has finished.",
    )


def _form(tally: Tally) -> str:
    return tally.results[-FORM:]


def factions(league: League) -> Grid:
    return Grid(
        "Factions",
        (Column("Faction", is_text=True), *_COUNTS, POINTS, SHARE),
        [
            (capwords(each.name), *_counts(each), str(tidy(each.points)), _share(each))
            for each in league.factions
        ],
        "No game has finished.",
    )


def _share(tally: Tally) -> str:
    return percent(tally.record[0] / tally.played)


def head_to_head(league: League, first: str = "") -> Grid:
    return Grid(
        "Head to head",
        (Column("Player", is_text=True), Column("Against", is_text=True), *_COUNTS),
        [(each.name, each.opponent, *_counts(each)) for each in league.head_to_head(first)],
        "No two named players have met.",
    )


def grids(league: League, first: str = "") -> list[Grid]:
    return [standings(league), factions(league), head_to_head(league, first)]


def leaders(league: League) -> list[Tally]:
    """The first three, less any who are level with a player for whom there is no room."""
    left_out = {player.place for player in league.players[3:4]}
    return [player for player in league.players[:3] if player.place not in left_out]


def side_name(summary: Summary, side: int) -> str:
    """Its players, or failing those its armies."""
    return clean(" & ".join(summary.players[side]) or summary.names[side])


def latest(league: League, most: int) -> Grid:
    """A concession can make a winner of the lower score, so the order says who won."""
    rows: list[tuple[str, ...]] = []
    for _, day, summary in league.results[::-1][:most]:
        first = summary.winner or 0
        verb = "drew with" if summary.winner is None else "beat"
        score = f"{tidy(summary.scores[first])} : {tidy(summary.scores[1 - first])}"
        names = side_name(summary, first), side_name(summary, 1 - first)
        rows.append((str(day or ""), f"{names[0]} {verb} {names[1]}", score))
    columns = (Column("Day", "", True, spare=1), Column("Result", is_text=True), Column("VP"))
    return Grid("Latest results", columns, rows, "No game has finished.")


def scope(league: League) -> str:
    games = plural(len(league.results), "finished game")
    unfinished = f", and {league.unfinished} unfinished" if league.unfinished else ""
    club = f"{league.club}, " if league.club else ""
    return f"{club}{league.period.title}: {games}{unfinished}"


def scoring(league: League) -> str:
    win, draw, loss = map(tidy, league.points)
    return (
        f"Points: {win} for a win, {draw} for a draw, {loss} for a loss. Ties go by VP difference."
    )


def warnings(league: League) -> Iterator[str]:
    """Whatever may make the tables wrong."""
    for file, reason in league.skipped:
        yield f"Skipped {file}: {reason}."
    for file in league.torn:
        yield f"{file} is cut short or ends in a damaged line. It is read up to there."
    for copy, kept in league.disputes:
        yield f"{copy} is a copy of {kept} with another result. {kept} was played last, and counts."
    for files in league.forks:
        yield f"{_some(files)} began as one game but had different players, so each counts."


def remarks(league: League) -> Iterator[str]:
    """How the games were counted."""
    if count := league.without_players:
        yield f"Counted by faction only: {plural(count, 'game')} with no players named."
    if count := league.against_themselves:
        yield f"Not counted for a player who is on both sides: {plural(count, 'game')}."
    if league.copies:
        copies = plural(len(league.copies), "copy of a game", "copies of games")
        yield f"Not counted again: {copies} ({_some([copy for copy, _ in league.copies])})."
    if league.ruled:
        yield f"The organiser has set the result of {_some(league.ruled)}."
    if league.guests:
        yield f"Left out: {plural(len(league.guests), 'guest')}. Their opponents' results count."
    if count := league.outside_period:
        yield f"Outside these dates: {plural(count, 'game')}."
    for names in league.spellings:
        yield f"{either(names, 'and')} are taken to be one player."


def _some(files: list[str]) -> str:
    if len(files) > _MOST_NAMED:
        files = [*files[: _MOST_NAMED - 1], f"{len(files) - _MOST_NAMED + 1} more"]
    return either(files, "and")
