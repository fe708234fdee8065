"""Where the lines of the score's chart go, as percentages of its width and height."""

import math
from itertools import groupby
from typing import NamedTuple

from core.rules.orders import PHASES
from core.views.chronicle import Chronicle

Point = tuple[float, float]

_MOST_LABELS = 8
_MOST_LEVELS = 6


class Band(NamedTuple):
    label: str
    start: float
    width: float


class Line(NamedTuple):
    points: list[Point]
    turn_ends: list[Point]


class Race(NamedTuple):
    turns: list[Band]
    levels: list[tuple[int, float]]
    target: float | None
    lines: list[Line]


def race_of(chronicle: Chronicle) -> Race:
    game, places = chronicle.game, {phase: place for place, phase in enumerate(PHASES)}
    # Each is a time in turns, and the score as the phase that ends then left it.
    moments: dict[float, tuple[float, float]] = {0: (0, 0)}
    for (turn, phase), changes in groupby(chronicle.race, lambda change: change[:2]):
        start = turn - 1 + places[phase] / len(PHASES)
        if turn <= game.turn:
            moments.setdefault(round(start, 6), next(reversed(moments.values())))
            moments[round(start + 1 / len(PHASES), 6)] = list(changes)[-1][2]
    now = round(game.turn - 1 + (places[game.phase] + 1) / len(PHASES), 6)
    ends = {min(turn, now): scores for turn, scores in chronicle.scores.items()}
    moments = {time: scores for time, scores in (moments | ends).items() if time <= now}

    target = game.target if game.has_target else 0
    values = [target, 1, *(score for scores in moments.values() for score in scores)]
    step = 10 * math.ceil((max(values) - min(values)) / (10 * _MOST_LEVELS))
    low, high = math.floor(min(values) / step) * step, max(*values, step)

    def y(score: float) -> float:
        return round(100 * (high - score) / (high - low), 2)

    def points(scores: dict[float, tuple[float, float]], side: int) -> list[Point]:
        return [
            (round(100 * t / game.turn, 2), y(each[side])) for t, each in sorted(scores.items())
        ]

    every = math.ceil(game.turn / _MOST_LABELS)
    word, width = "Turn " if game.turn < 6 else "", 100 / game.turn
    return Race(
        [
            Band(
                "" if past % every else f"{word}{past + 1}", round(past * width, 2), round(width, 2)
            )
            for past in range(game.turn)
        ],
        [(score, y(score)) for score in range(low, int(high) + 1, step)],
        y(target) if game.has_target else None,
        [Line(points(moments, side), points(ends, side)) for side in (0, 1)],
    )
