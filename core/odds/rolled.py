"""The odds of a volley whose shots, barrage points or TSM are yet to be rolled."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from math import lcm, prod

from core.controller.commands import Shoot
from core.controller.shooting.firers import Fire, Unrolled
from core.controller.shooting.plan import plan_volley
from core.game.state import Game
from core.odds import exact
from core.odds.exact import Outlook, VolleyOdds, Ways
from core.rules.chances import Working


def _totals(wanted: Unrolled) -> Working[Counter[int]]:
    """The ways to make each total."""
    totals = Counter({wanted.roll.plus * wanted.times: 1})
    for _ in range(wanted.roll.dice * wanted.times):
        before, totals = totals, Counter()
        for (total, ways), face in product(before.items(), wanted.faces):
            totals[total + face] += ways
        yield
    return totals


def volley_odds(game: Game, command: Shoot, fire: Fire) -> Working[VolleyOdds]:
    """Each volley that the rolls can make is weighed by its chance."""
    rolls = []
    for wanted in fire.unrolled:
        rolls.append((yield from _totals(wanted)).items())
    odds: dict[tuple[int, ...], VolleyOdds] = {}
    shares: Counter[tuple[int, ...]] = Counter()
    for falls in product(*rolls):
        totals = {each.what: total for each, (total, _) in zip(fire.unrolled, falls, strict=True)}
        volley = plan_volley(game, command, totals)
        key = volley.fire.number, volley.fire.hit, volley.fire.tsm, volley.fire.effect
        if key not in odds:
            odds[key] = yield from exact.volley_odds(volley, game.options)
        shares[key] += prod(ways for _, ways in falls)
        yield
    outlooks = []
    for place in range(command.spread):
        outlooks.append(_mixed([(shares[key], odds[key].outlooks[place]) for key in odds]))
        yield
    return VolleyOdds(outlooks[0], sum((each.destroyed for each in outlooks), Fraction()), outlooks)


def _mixed(parts: list[tuple[int, Outlook]]) -> Outlook:
    whole = sum(share for share, _ in parts)
    common = lcm(*(outlook.total for _, outlook in parts))
    ways: Ways = defaultdict(int)
    for share, outlook in parts:
        for condition, weight in outlook.ways.items():
            ways[condition] += weight * share * (common // outlook.total)

    def mean(field: str) -> Fraction:
        return Fraction(sum(share * getattr(outlook, field) for share, outlook in parts), whole)

    return Outlook(
        ways, whole * common, *map(mean, ("collapsed", "killed", "destroyed", "markers"))
    )
