"""A hit that is aimed at a square: where it can land, and what it must get past there."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from core.army.model import Save
from core.army.template import Facing, Grid, Place, Square, Template
from core.rules import shooting
from core.rules.modifiers import NEVER, Need
from core.rules.needs import Facts, need
from core.rules.titans import grids
from core.rules.wounds import Attack

AIM_DICE = 2


class SquareSave(NamedTuple):
    need: Need
    dice: int = 1  # The sum of so many D6 must reach it.

    @property
    def failures(self) -> int:
        """In how many of 36 ways it fails."""
        if self.dice == 1:
            return 6 * (6 - self.need.faces)
        return sum(one + other < self.need.number for one in range(1, 7) for other in range(1, 7))


# The players have said that the save failed.
FAILED = SquareSave(Need(NEVER))


class Aim(NamedTuple):
    """All about a volley's hits on a template, but for the square that it is aimed at."""

    template: Template
    facing: Facing
    attack: Attack
    saves: tuple[SquareSave, ...] = ()  # There is one for each number on a square, or none at all.
    scatters: bool = False

    @property
    def grid(self) -> Grid:
        return self.template.grid(self.facing)

    def save_at(self, square: Square) -> SquareSave:
        return self.saves[square.number] if self.saves else FAILED

    def critical_at(self, square: Square) -> int:
        """The D6 that turns a failed save into a roll on the table. A machine needs none."""
        if self.attack.slay:
            return NEVER
        return square.number if self.template.saves else 1

    def landings(self, place: Place) -> Iterable[tuple[Place, int]]:
        """Where a shot can land, each with its ways out of 36."""
        return _scattered(place) if self.scatters else [(place, 36)]


def square_saves(template: Template, facts: Facts, given: Save | None) -> tuple[SquareSave, ...]:
    """The save for each number that a square can have. The facing picks the grid, and no more."""
    numbers = range(13)
    own = shooting.to_save(facts, given)
    if template.saves or given is not None or "ethereal" in facts.situation or own.number <= 1:
        return tuple(SquareSave(own) for _ in numbers)
    fixed = SquareSave(shooting.fixed_saves(facts))
    squarely = facts.adding("armoured all round")
    armour = (SquareSave(need("save", number, squarely), template.save_dice) for number in numbers)
    return tuple(min(each, fixed, key=lambda save: save.failures) for each in armour)


def central(places: Sequence[Place]) -> Place:
    """Of the squares that can be hit, the one from which a shot is least likely to scatter off."""
    hittable = set(places)

    def company(place: Place) -> int:
        return sum(ways for landing, ways in _scattered(place) if landing in hittable)

    return max(places, key=company)


def _scattered(place: Place) -> Iterator[tuple[Place, int]]:
    # Faces 2 to 5 all leave the shot where it was.
    for first, ways in ((1, 1), (2, 4), (6, 1)):
        for second, its_ways in ((1, 1), (2, 4), (6, 1)):
            yield grids.scatter(place, first, second), ways * its_ways
