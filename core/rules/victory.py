"""Break points, victory points and the win."""

from collections.abc import Sequence

from core.rules.factions import Faction

OBJECTIVES = 8
OBJECTIVE_VP = 5


def breaks_at(break_point: int | None, size: int) -> int:
    """The casualties that break a card: all of it when it has no break point within reach."""
    return min(break_point or size, size)


def card_worth(vp: float, broken: bool, wiped_out: bool, scorer: Faction) -> float:
    worth = vp if broken else 0
    if wiped_out and scorer.scores_wipe_outs:
        worth += vp
    return worth


def objectives_worth(held: int, faction: Faction) -> int:
    return held * OBJECTIVE_VP if faction.scores_objectives else 0


def usual_target(*army_points: float) -> int:
    """By the larger army, to the nearest thousand: lists come in a little under the limit."""
    return 25 + 5 * int(max(army_points) / 1000 + 0.5)


def winner(scores: Sequence[float], target: float) -> int | None:
    first, second = scores
    if first == second or max(scores) < target:
        return None
    return 0 if first > second else 1
