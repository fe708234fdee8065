"""A hit that is aimed at a square: where it can land, and what it must get past there."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from core.army.model import Save
from core.army.template import FACINGS, Facing, Grid, Place, Square, Template
from core.rules import shooting
from core.rules.modifiers import NEVER, Need
from core.rules.needs import Facts, need
from core.rules.titans import grids
from core.rules.wounds import Attack

_HEAD = "head|bridge|mind|command"
AIM_DICE = 2
NUMBERS = 13  # A square has one of 0 to 12.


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
    ring_saves: tuple[SquareSave, ...] = ()  # With these, the squares round a hit are hit too.
    weak_head: bool = False
    weak_mounts: tuple[tuple[str, int], ...] = ()  # These parts have no better save than that.

    @property
    def grid(self) -> Grid:
        return self.template.grid(self.facing)

    @property
    def can_be_weighed(self) -> bool:
        """The odds of a template know only the usual scatter and the usual roll on a table."""
        return self.attack.finish in ("", "apart") and self.attack.strays == 1

    def save_at(self, square: Square) -> SquareSave:
        number = square.number + (self.weak_head and square.part == "head")
        for part, best in self.weak_mounts:
            number = max(number, best) if part == square.part else number
        return self.saves[min(number, NUMBERS - 1)] if self.saves else FAILED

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
    numbers = range(NUMBERS)
    own = shooting.to_save(facts, given)
    if template.saves or given is not None or "ethereal" in facts.situation or own.number <= 1:
        return tuple(SquareSave(own) for _ in numbers)
    fixed = SquareSave(shooting.fixed_saves(facts))
    squarely = facts.adding("armoured all round")
    armour = (SquareSave(need("save", number, squarely), template.save_dice) for number in numbers)
    return tuple(min(each, fixed, key=lambda save: save.failures) for each in armour)


def ring_saves(
    template: Template, facts: Facts, attack: Attack, tsm: int
) -> tuple[SquareSave, ...]:
    """The squares round some hits are hit too, at half the TSM but at least -1."""
    if attack.finish != "rings":
        return ()
    halved = facts._replace(given=()).giving("TSM", "save", min(-1, -(-tsm // 2)))
    return square_saves(template, halved, None)


def with_armour(
    how: str, template: Template, saves: tuple[SquareSave, ...]
) -> tuple[SquareSave, ...]:
    """Some weapons meet the model's best square wherever they land, and some cannot harm 1+."""
    if how == "best":
        every = (grids.squares(template.grid(facing)) for facing in FACINGS)
        return (saves[min(square.number for grid in every for _, square in grid)],) * NUMBERS
    proof = SquareSave(Need(1, because="1+ armour"))
    return (proof, proof, *saves[2:])


def places_for(where: str, aim: Aim, open_places: list[Place]) -> list[Place]:
    """The squares among which a hit that is not aimed must fall."""
    if where == "lowest":
        return [place for place in open_places if place[0] == open_places[-1][0]][:1]
    if where == "head":
        parts = ((place, grids.square_at(aim.grid, place)) for place in open_places)
        heads = [place for place, square in parts if square and re.search(_HEAD, square.part)]
        return (heads or open_places)[:1]
    return open_places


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
