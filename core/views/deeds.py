"""A card's kills in words."""

from collections import Counter

from core.game import kills
from core.game.kills import counted
from core.text import either

_MOST_VICTIMS = 4


def _victims(counts: Counter[str], worth: dict[str, float]) -> str:
    """Those that were worth the most are named."""
    victims = sorted(counts.most_common(), key=lambda each: -worth[each[0]])
    named = [f"{name} ({count})" for name, count in victims[:_MOST_VICTIMS]]
    if rest := sum(count for _, count in victims[_MOST_VICTIMS:]):
        named.append(f"{rest} more")
    return either(named, "and")


def deeds(record: kills.Record) -> str:
    told = [f"It destroyed {_victims(record.victims, record.worth)}."] if record.victims else []
    told += (
        [f"It helped to destroy {_victims(record.shared, record.worth)}."] if record.shared else []
    )
    dealt = [(record.markers, "wound marker"), (record.hits, "titan hit")]
    if dealt := [each for each in dealt if each[0]]:
        told.append(f"It dealt {either((counted(*each) for each in dealt), 'and')}.")
    return " ".join(told)


def kills_text(record: kills.Record) -> str:
    worth = f", worth {record.points:,.0f} points" if record.points else ""
    return counted(record.kills, "kill") + worth
