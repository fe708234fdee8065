"""Adds finished games up: by player, by faction, and between each two players."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from core import factions
from core.text import clean, person, printable
from saves.journal.format import Summary
from saves.league import copies
from saves.league.period import ALL_TIME, Period, day_of
from saves.league.points import Points
from saves.league.record import Record, Unread

NO_FACTION = "no faction"
PAPER_LIST = "Paper list"


@dataclass
class Tally:
    name: str = ""
    opponent: str = ""  # Only a head-to-head has one.
    place: int = 0  # Those who are level share one.
    results: str = ""  # It has W, D or L for each game, with the latest last.
    points: float = 0
    vp_for: float = 0
    vp_against: float = 0

    @property
    def played(self) -> int:
        return len(self.results)

    @property
    def record(self) -> tuple[int, int, int]:
        """Won, drawn and lost."""
        return self.results.count("W"), self.results.count("D"), self.results.count("L")

    @property
    def vp_difference(self) -> float:
        return round(self.vp_for - self.vp_against, 4)

    def add(self, summary: Summary, side: int, points: Points) -> None:
        if summary.winner is None:
            letter, worth = "D", points.draw
        else:
            letter, worth = ("W", points.win) if summary.winner == side else ("L", points.loss)
        self.results += letter
        self.points = round(self.points + worth, 4)
        self.vp_for = round(self.vp_for + summary.scores[side], 4)
        self.vp_against = round(self.vp_against + summary.scores[1 - side], 4)


class Result(NamedTuple):
    file: str
    day: date | None
    summary: Summary


@dataclass
class League:
    period: Period
    points: Points
    club: str = ""  # The organiser may have named it.
    results: list[Result] = field(default_factory=list)  # The latest is last.
    players: list[Tally] = field(default_factory=list)
    factions: list[Tally] = field(default_factory=list)
    meetings: dict[tuple[str, str], Tally] = field(default_factory=dict)  # Each is in both ways.
    unfinished: int = 0
    without_players: int = 0
    against_themselves: int = 0
    outside_period: int = 0
    skipped: list[tuple[str, str]] = field(default_factory=list)  # These are files and reasons.
    ruled: list[str] = field(default_factory=list)  # The organiser has set these results.
    guests: set[str] = field(default_factory=set)  # They played, and are left out.
    torn: list[str] = field(default_factory=list)
    copies: list[tuple[str, str]] = field(default_factory=list)  # The second of each is counted.
    disputes: list[tuple[str, str]] = field(default_factory=list)  # These copies' results differ.
    forks: list[list[str]] = field(default_factory=list)
    spellings: list[list[str]] = field(default_factory=list)  # Each list is one player.

    def head_to_head(self, first: str = "") -> list[Tally]:
        """Each pair once, from the side of the better placed, or of the player to put first."""
        order = {player.name: place for place, player in enumerate(self.players)}
        order |= {name: -1 for name in order if person(name) == person(first)}
        pairs = sorted((order[a], order[b], a, b) for a, b in self.meetings if order[a] < order[b])
        return [self.meetings[a, b] for _, _, a, b in pairs]


def work_out(
    found: Mapping[Path, Record | Unread],
    points: Points,
    period: Period = ALL_TIME,
    name_of: Callable[[Path], str] = str,
) -> League:
    """`name_of` gives what the league may call a file."""

    def name(path: Path) -> str:
        return printable(name_of(path))

    league = League(period, points)
    records = {path: each for path, each in found.items() if isinstance(each, Record)}
    games = copies.sort_out(records)
    league.skipped = sorted(
        (name(path), each.reason) for path, each in found.items() if isinstance(each, Unread)
    )
    within = {path: each for path, each in games.counted.items() if period.holds(day_of(each.time))}
    league.outside_period = len(games.counted) - len(within)
    league.torn = sorted(name(path) for path, each in within.items() if each.is_torn)
    league.copies = sorted(
        (name(copy), name(kept)) for copy, kept in games.copies.items() if kept in within
    )
    league.disputes = sorted(
        (name(copy), name(kept))
        for copy, kept in games.copies.items()
        if kept in within and copies.disagree(records[copy], records[kept])
    )
    forks = (sorted(name(path) for path in fork if path in within) for fork in games.forks)
    league.forks = sorted(fork for fork in forks if len(fork) > 1)
    finished = [(each.time, name(path), each) for path, each in within.items() if each.is_finished]
    league.unfinished = len(within) - len(finished)
    league.results = [
        Result(file, day_of(time), each.result)
        for time, file, each in sorted(finished, key=lambda game: game[:2])
    ]
    league.ruled = sorted(file for _, file, each in finished if each.is_ruled)
    league.guests = {guest for _, _, each in finished for guest in each.guests}
    _add_factions(league)
    _add_players(league)
    return league


@lru_cache(maxsize=256)
def faction_of(text: str) -> str:
    """The rules know some factions under several names."""
    return factions.named(text).name or person(text)


def _add_factions(league: League) -> None:
    tallies: dict[str, Tally] = {}
    for result in league.results:
        for side, names in enumerate(result.summary.factions):
            # A game on paper may not say what was played, which is not to have no faction.
            is_untold = result.summary.names[side].startswith(PAPER_LIST)
            unnamed = [] if is_untold and result.file in league.ruled else [NO_FACTION]
            for name in set(filter(None, map(faction_of, names))) or unnamed:
                tallies.setdefault(name, Tally(name)).add(result.summary, side, league.points)
    league.factions = list(_ranked(tallies.values()))


def _add_players(league: League) -> None:
    spelt: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    tallies: dict[str, Tally] = defaultdict(Tally)
    meetings: dict[tuple[str, str], Tally] = defaultdict(Tally)
    for result in league.results:
        teams: list[set[str]] = [set(), set()]
        for team, names in zip(teams, result.summary.players, strict=True):
            for name in filter(None, map(clean, names)):
                team.add(person(name))
                spelt[person(name)][name] += 1
        league.without_players += not any(teams)
        teams = [team - league.guests for team in teams]
        league.against_themselves += bool(teams[0] & teams[1])
        for side in (0, 1):
            for player in teams[side] - teams[1 - side]:
                tallies[player].add(result.summary, side, league.points)
                for enemy in teams[1 - side] - teams[side]:
                    meetings[player, enemy].add(result.summary, side, league.points)
    for player, tally in tallies.items():
        tally.name = max(spelt[player], key=spelt[player].__getitem__)
    for (player, enemy), tally in meetings.items():
        tally.name, tally.opponent = tallies[player].name, tallies[enemy].name
        league.meetings[tally.name, tally.opponent] = tally
    league.players = list(_ranked(tallies.values()))
    league.spellings = sorted(sorted(names) for names in spelt.values() if len(names) > 1)


def _ranked(tallies: Iterable[Tally]) -> Iterator[Tally]:
    def merit(tally: Tally) -> tuple[float, float]:
        return -tally.points, -tally.vp_difference

    places: dict[tuple[float, float], int] = {}
    ordered = sorted(tallies, key=lambda tally: (merit(tally), tally.name.casefold()))
    for place, tally in enumerate(ordered, 1):
        tally.place = places.setdefault(merit(tally), place)
        yield tally
