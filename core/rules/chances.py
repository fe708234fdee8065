"""What all sums of chances share: the ways that dice can fall, and work that can pause."""

from collections.abc import Generator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, gcd, prod
from typing import TypeVar

from core.army.model import Profile
from core.rules import wounds
from core.rules.modifiers import NEVER, Need
from core.rules.options import Options
from core.rules.shot import Check, Step
from core.rules.wounds import Condition, Die

T = TypeVar("T")
Working = Generator[None, None, T]


def finish(working: Working[T]) -> T:
    try:
        while True:
            next(working)
    except StopIteration as stop:
        result: T = stop.value
        return result


def ways_to_live(profile: Profile, condition: Condition, options: Options) -> tuple[int, int]:
    """In how many ways its regeneration dice can let it live, and how many dice those are."""
    if condition.stands or condition.destroyed:
        return int(condition.stands), 0
    dice = wounds.regeneration_dice(profile, condition)
    good = Need(profile.regeneration or NEVER).faces
    ways = 0
    for healed in range(dice, -1, -1):
        if wounds.regenerate(profile, condition, healed, options).destroyed:
            break
        ways += comb(dice, healed) * good**healed * (6 - good) ** (dice - healed)
    return ways, dice


@lru_cache(maxsize=256)
def survival(profile: Profile, condition: Condition, options: Options) -> Fraction:
    """The chance that the model lives through its next regeneration roll."""
    ways, dice = ways_to_live(profile, condition, options)
    return Fraction(ways, 6**dice)


def _results(die: Check | Die) -> list[tuple[int, int]]:
    """Each roll that the die can give, with its number of ways, in the lowest terms."""
    if isinstance(die, Die):
        return [(face, 1) for face in range(1, die.sides + 1)]
    good = die.face.faces
    common = gcd(good, 6)
    return [(roll, ways // common) for roll, ways in ((1, good), (0, 6 - good)) if ways]


def all_rolls(step: Step) -> list[tuple[tuple[int, ...], int]]:
    return [
        (tuple(roll for roll, _ in results), prod(ways for _, ways in results))
        for results in product(*map(_results, step.dice))
    ]
