"""Break points, victory points and the win."""

from collections.abc import Sequence

OBJECTIVES = 8
OBJECTIVE_VP = 5
DESTROYERS = ("tyranid", "necron")


def is_tyranid(faction: str) -> bool:
    return "tyranid" in faction.casefold()


def scores_by_destruction(faction: str) -> bool:
    return any(name in faction.casefold() for name in DESTROYERS)


def breaks_at(break_point: int | None, size: int) -> int:
    """The casualties that break a card: all of it when it has no break point within reach."""
    return min(break_point or size, size)


def card_worth(vp: float, broken: bool, wiped_out: bool, scorer_faction: str) -> float:
    return vp * (broken + (wiped_out and scores_by_destruction(scorer_faction)))


def objectives_worth(held: int, faction: str) -> int:
    return 0 if scores_by_destruction(faction) else held * OBJECTIVE_VP


def usual_target(*army_points: float) -> int:
    """By the larger army, to the nearest thousand: lists come in a little under the limit."""
    return 25 + 5 * int(max(army_points) / 1000 + 0.5)


def winner(scores: Sequence[float], target: float) -> int | None:
    first, second = scores
    if first == second or max(scores) < target:
        return None
    return 0 if first > second else 1
