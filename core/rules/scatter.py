"""How far things scatter [Core 14-15, 26]. By our ruling, plain dice stand for the scatter die."""

from typing import NamedTuple

HIT = 5  # The scatter die has Hit on two of its six faces.
HOURS = 12
NOON = "12 o'clock is away from its own table edge"
ABOUT = f"5 or 6 is a Hit, and {NOON}"

CALL_GETS_THROUGH = 3
SURFACES = 2
SURVIVES_A_CRASH = 4


class Scatter(NamedTuple):
    """The distance is so many D6, times so many centimetres."""

    dice: int
    times: int = 1


USUAL = Scatter(2)
OBSERVED = Scatter(1)
TUNNELLED = Scatter(1, 10)
LAUNCHED = Scatter(1, 5)
