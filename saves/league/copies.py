"""Tells which saves hold the same game, and which of those speaks for it."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from saves.journal.rescue import is_rescue
from saves.league.record import Record, Stamp


class Games(NamedTuple):
    counted: dict[Path, Record]
    copies: dict[Path, Path]  # Each copy has the save that is counted in its place.
    forks: list[list[Path]]  # These began as one game, and were each played to their own result.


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


def _by_game(paths: list[Path], records: dict[Path, Record]) -> list[list[Path]]:
    """Copies are of one game unless they parted before its first result, and each found one."""
    if len(paths) == 1:
        return [paths]
    decided: dict[Stamp, list[Path]] = defaultdict(list)
    others = []
    # Rescues come last, as one belongs to the game that it was saved from even if they parted.
    for path in sorted(paths, key=is_rescue):
        decisions = records[path].decisions
        first = min(decisions, key=lambda stamp: stamp.number, default=None)
        if first and (first in decided or not decided or not is_rescue(path)):
            decided[first].append(path)
        else:
            others.append(path)
    first_game, *rest = decided.values() or [[]]
    return [[*first_game, *others], *rest]


def _merit(path: Path, record: Record) -> tuple[object, ...]:
    """A copy that never had a result cannot take one away. Otherwise the last played is right."""
    has_result = bool(record.decisions) or record.is_finished
    return has_result, record.latest, not is_rescue(path), not record.is_torn, -len(path.name)
