"""Tells which saves hold the same game, and which of those speaks for it."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from core.text import person
from saves.journal.rescue import is_rescue
from saves.league.record import Record


class Games(NamedTuple):
    counted: dict[Path, Record]
    copies: dict[Path, Path]  # Each copy has the save that is counted in its place.
    forks: list[list[Path]]  # These began as one game, and were finished by different players.


def sort_out(records: dict[Path, Record]) -> Games:
    alike: dict[object, list[Path]] = defaultdict(list)
    for path, record in records.items():
        # Until its first entry, nothing tells a game from another with the same armies.
        alike[record.opening or path].append(path)
    games = Games({}, {}, [])
    for paths in alike.values():
        kept = []
        for same in _by_game(paths, records):
            best = max(same, key=lambda path: _merit(path, records[path]))
            kept.append(best)
            games.counted[best] = records[best]
            games.copies.update({path: best for path in same if path != best})
        if len(kept) > 1:
            games.forks.append(kept)
    return games


def disagree(one: Record, other: Record) -> bool:
    return one.is_finished and other.is_finished and one.summary.winner != other.summary.winner


def _by_game(paths: list[Path], records: dict[Path, Record]) -> list[list[Path]]:
    """Copies are of one game, unless one prepared save was handed out to several tables."""
    games: list[list[Path]] = []
    # A copy with no result comes late. So does a rescue, which is never a game of its own.
    for path in sorted(paths, key=lambda path: (not records[path].decisions, is_rescue(path))):
        alike = (game for game in games if not _are_two(records[game[0]], records[path]))
        if game := next(alike, games[0] if games and is_rescue(path) else None):
            game.append(path)
        else:
            games.append([path])
    return games


def _are_two(one: Record, other: Record) -> bool:
    """Each came to a result of its own, with a player whom the other lacks."""
    if not (one.decisions and other.decisions) or one.decisions & other.decisions:
        return False
    these, those = _players(one), _players(other)
    return bool(these - those and those - these)


def _players(record: Record) -> set[str]:
    return {person(name) for side in record.summary.players for name in side}


def _merit(path: Path, record: Record) -> tuple[object, ...]:
    """A copy that never had a result cannot take one away. Otherwise the last played is right."""
    has_result = bool(record.decisions) or record.is_finished
    return has_result, record.latest, not is_rescue(path), not record.is_torn, -len(path.name)
