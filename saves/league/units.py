"""Each card's record over a league's games, and the tables that say it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from string import capwords

from core.game.kills import count_text
from core.text import clean, percent, person
from saves.league.outline import Column, Grid
from saves.league.standings import NO_FACTION, League, faction_of

FEW_GAMES = 5  # A record of fewer games than this is marked.

GAMES = Column("Games", "The games that its record rests on")
RETURN = Column("Return", "Points destroyed for each point paid")
_COLUMNS = (
    Column("Card", is_text=True),
    GAMES,
    Column("Kills", "Enemy models destroyed"),
    Column("Destroyed", "What the enemy paid for those models", spare=3),
    Column("Paid", "Its cost, for every time that it was fielded", spare=3),
    RETURN,
    Column("Known", "The share of the enemy's losses in its games that have a known author"),
)
ABOUT = (
    "Return is the points that a card destroyed for each point paid. A model is worth an equal "
    "share of its card's cost.",
    "Known is the share of the enemy's losses, in that card's games, whose author was entered. "
    "The lower it is, the more the card may have done without credit.",
    f"* It rests on fewer than {FEW_GAMES} games, which says more of the dice than of the card.",
)


@dataclass
class UnitRecord:
    faction: str
    card: str
    fielded: int = 0
    kills: float = 0
    points: float = 0  # This is all that was paid for it, over every game.
    points_killed: float = 0
    # Each game and side that had it has the enemy's losses: those with an author, and all.
    losses: dict[tuple[int, int], tuple[float, float]] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return len({game for game, _ in self.losses})

    @property
    def per_point(self) -> float | None:
        return self.points_killed / self.points if self.points > 0 else None

    @property
    def known(self) -> float | None:
        credited, every = (sum(each) for each in zip(*self.losses.values(), strict=True))
        return credited / every if every else None


def records(league: League) -> list[UnitRecord]:
    """By faction, with the best return first. The saves must have been read with their cards."""
    found: dict[tuple[str, str], UnitRecord] = {}
    for number, result in enumerate(league.results):
        # A game that only the organiser gave a result was never played out, and has no cards.
        cards = result.summary.cards or ()
        credited: dict[int, float] = defaultdict(float)
        for card in cards:
            credited[card.side] += card.kills
        for card in cards:
            key = faction_of(card.faction) or NO_FACTION, person(card.name)
            if key not in found:
                found[key] = UnitRecord(key[0], clean(card.name))
            record, known = found[key], credited[card.side]
            record.fielded += 1
            record.kills += card.kills
            record.points += card.points
            record.points_killed += card.points_killed
            record.losses[number, card.side] = known, known + result.summary.uncredited[card.side]
    return sorted(found.values(), key=lambda e: (e.faction, -(e.per_point or 0), -e.kills, e.card))


def tables(units: list[UnitRecord]) -> Iterator[tuple[Grid, list[UnitRecord]]]:
    """One for each faction, with the record of each of its rows."""
    for faction, run in groupby(units, lambda each: each.faction):
        its = list(run)
        yield Grid(capwords(faction), _COLUMNS, list(map(_row, its)), ""), its


def _row(record: UnitRecord) -> tuple[str, ...]:
    return (
        record.card,
        f"{'*' * (record.games < FEW_GAMES)}{record.games}",
        count_text(record.kills),
        f"{record.points_killed:,.0f}",
        f"{record.points:,.0f}",
        "-" if record.per_point is None else f"{record.per_point:.2f}",
        "-" if record.known is None else percent(record.known),
    )
