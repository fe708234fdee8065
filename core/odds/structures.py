"""The chance that a structure falls: to fire aimed at it, or to a template on those inside."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from core.army.rolls import DiceRoll
from core.controller.commands import OpenFire, Shoot
from core.controller.shooting.firers import Fire
from core.controller.structures import aiming
from core.controller.structures.aiming import Battering
from core.game import structures
from core.game.state import Game, Model
from core.odds.exact import Outlook, VolleyOdds
from core.rules import structures as rules
from core.rules.structures import Structure
from core.text import likelihood

_TOTALS = [first + second for first in range(1, 7) for second in range(1, 7)]

Standing = dict[int, Fraction]  # It is left standing with so much damage.


class Prospect(NamedTuple):
    standing: Standing
    at_once: Fraction
    by_the_turns_end: Fraction


def prospect(game: Game, structure: Structure, batterings: Iterable[Battering]) -> Prospect:
    standing = {} if structure.fallen else {structure.damage: Fraction(1)}
    for blows in batterings:
        need = 13 if blows.have_failed else rules.to_save(structure.numbers, blows.tsm).number
        fails = Fraction(sum(total < need for total in _TOTALS), len(_TOTALS))
        for _ in range(blows.hits):
            after: Standing = defaultdict(Fraction)
            numbers = _totals(blows.times) if blows.times else {1: Fraction(1)}
            for number in range(1, max(numbers) + 1):
                standing = _after_a_hit(
                    standing, fails, 1 if blows.destroys else structure.integrity
                )
                for damage, chance in standing.items():
                    after[damage] += chance * numbers.get(number, 0)
            standing = {damage: chance for damage, chance in after.items() if chance}
    at_once = 1 - sum(standing.values(), Fraction())
    later = sum(chance * Fraction(min(6, damage), 6) for damage, chance in standing.items())
    has_rolled = game.ticked("collapse", structure.id)
    return Prospect(standing, at_once, at_once if has_rolled else at_once + later)


def _after_a_hit(standing: Standing, fails: Fraction, falls_at: int) -> Standing:
    after: Standing = defaultdict(Fraction)
    for damage, chance in standing.items():
        after[damage] += chance * (1 - fails)
        if damage + 1 < falls_at:
            after[damage + 1] += chance * fails
    return after


def _totals(roll: DiceRoll) -> dict[int, Fraction]:
    totals = Counter(sum(faces) + roll.plus for faces in product(roll.faces, repeat=roll.dice))
    return {total: Fraction(ways, totals.total()) for total, ways in totals.items()}


def of_fire(game: Game, command: Shoot | OpenFire) -> tuple[Prospect, list[Fire]]:
    """A weapon's own rolls are taken at their average."""
    shoots = aiming.shoots_of(game, command)
    fires, batterings = zip(*(aiming.aimed(game, each) for each in shoots), strict=True)
    return prospect(game, structures.find(game, shoots[0].model), batterings), list(fires)


def in_brief(found: Prospect, fires: list[Fire]) -> str:
    about = (
        "~"
        if any(fire.unrolled or fire.unasked or fire.is_placed_by_dice for fire in fires)
        else ""
    )
    return f"falls {likelihood(found.by_the_turns_end, about)}"


def burials(game: Game, beneath: Iterable[tuple[Structure, Battering]]) -> dict[Model, Fraction]:
    """The chance, for each model inside, that these templates bring its structure down on it."""
    by_structure: dict[Structure, list[Battering]] = defaultdict(list)
    for structure, blows in beneath:
        by_structure[structure].append(blows)
    return {
        model: chance
        for structure, batterings in by_structure.items()
        if not structure.numbers.is_open
        and (chance := prospect(game, structure, batterings).at_once)
        for model in structures.occupants(game, structure)
    }


def or_buried(model: Model, outlook: Outlook, chance: Fraction) -> Outlook:
    """Its prospects, if with that chance it is buried before any shot is rolled."""
    if not chance:
        return outlook
    spared = chance.denominator - chance.numerator
    ways = {condition: count * spared for condition, count in outlook.ways.items() if spared}
    dead = replace(model.condition, status="destroyed")
    ways[dead] = ways.get(dead, 0) + outlook.total * chance.numerator
    return Outlook(
        ways,
        outlook.total * chance.denominator,
        outlook.collapsed * (1 - chance),
        chance + outlook.killed * (1 - chance),
        chance + outlook.destroyed * (1 - chance),
        outlook.markers * (1 - chance),
    )


def with_burials(
    odds: VolleyOdds, models: list[Model], buried: dict[Model, Fraction]
) -> VolleyOdds:
    """Others of the targets' side who are inside count among the casualties."""
    pairs = zip(models, odds.outlooks, strict=True)
    outlooks = [or_buried(model, its, buried.get(model, Fraction())) for model, its in pairs]
    others = (p for each, p in buried.items() if each not in models and each.side is models[0].side)
    casualties = sum((each.destroyed for each in outlooks), sum(others, Fraction()))
    return VolleyOdds(outlooks[0], casualties, outlooks)
