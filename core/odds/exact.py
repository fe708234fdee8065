"""Exact chances, found by putting every outcome of the dice through the rules that play uses.

Long sums are generators that pause often, so a screen can take keys between the pauses.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby, product
from math import comb, lcm, prod
from typing import NamedTuple

from core.controller.combat.assault import Fighter, Loser
from core.controller.limits import MOST_SHOTS
from core.controller.shooting.plan import Volley
from core.factions.vocabulary.effects import Reroll
from core.game.state import Model
from core.rules import close_combat, shooting
from core.rules.chances import Working, all_rolls, finish, ways_to_live
from core.rules.modifiers import Need
from core.rules.options import Options
from core.rules.shot import NOTHING, Fork, Shot, Step
from core.rules.wounds import Condition

Ways = dict[Condition, int]

MILESTONES = (50, 90, 99)
_PAUSE_EVERY = 64


class Outlook(NamedTuple):
    """One model's prospects."""

    ways: Ways  # These count the ways to end the attack in each condition.
    total: int
    collapsed: Fraction
    killed: Fraction  # The attack itself destroys it.
    destroyed: Fraction  # It is gone once its next regeneration roll is over.
    markers: Fraction  # It can expect these on top of those that it has.


class VolleyOdds(NamedTuple):
    first: Outlook
    casualties: Fraction  # These are expected among all the targets, after regeneration.
    outlooks: list[Outlook]


class FightOdds(NamedTuple):
    win: Fraction
    tie: Fraction
    lose: Fraction
    outlooks: tuple[Outlook, Outlook]


def _outlook(model: Model, ways: Ways, options: Options) -> Working[Outlook]:
    total = sum(ways.values())
    lives: dict[int, int] = defaultdict(int)
    collapsed = killed = markers = 0
    for place, (condition, weight) in enumerate(ways.items(), 1):
        living, dice = ways_to_live(model.profile, condition, options)
        lives[dice] += weight * living
        if condition.collapsed:
            collapsed += weight
        elif condition.destroyed:
            killed += weight
        markers += weight * (condition.markers - model.condition.markers)
        if place % 8 == 0:
            yield
    alive, most = 0, max(lives)
    for dice in range(most + 1):
        alive = alive * 6 + lives.get(dice, 0)
        if dice % _PAUSE_EVERY == 0:
            yield
    return Outlook(
        ways,
        total,
        Fraction(collapsed, total),
        Fraction(killed, total),
        1 - Fraction(alive, total * 6**most),
        Fraction(markers, total),
    )


def as_it_stands(model: Model, options: Options) -> Outlook:
    return finish(_outlook(model, {model.condition: 1}, options))


class _ShotAfterShot:
    """The same shot again and again at one target. Conditions are numbered, for speed."""

    def __init__(self, shot: Shot, ways: Ways) -> None:
        self._shot = shot
        self._rolls = cache(all_rolls)
        self._parts_from = cache(self._count_parts)
        # Every chance in one shot is a whole number of these parts.
        self._parts = self._parts_from(shot, 0)
        self._conditions = list(ways)
        self._numbers = {condition: number for number, condition in enumerate(ways)}
        self._moves: dict[int, list[tuple[int, int]]] = {}
        self._weights = dict(enumerate(ways.values()))

    @property
    def ways(self) -> Ways:
        return {self._conditions[number]: weight for number, weight in self._weights.items()}

    def _count_parts(self, shot: Shot, start: int) -> int:
        parts = 1
        for place, step in enumerate(shot[start:], start + 1):
            rolls = self._rolls(step)
            parts *= sum(ways for _, ways in rolls)
            if isinstance(step, Fork):
                forks = (step.branches(faces) for faces, _ in rolls)
                later = (prod(self._parts_from(each.shot, place) for each in it) for it in forks)
                return parts * lcm(*later)
        return parts

    def _outcomes(self, shot: Shot, start: int, going: Ways) -> Ways:
        ended: Ways = defaultdict(int)
        for place, step in enumerate(shot[start:], start + 1):
            if step is NOTHING:
                continue
            if isinstance(step, Fork):
                going = self._forked(step, place, going)
                break
            reached, going = going, defaultdict(int)
            every = sum(ways for _, ways in self._rolls(step))
            for condition, share in reached.items():
                for rolls, ways in self._rolls(step):
                    after, goes_on, _ = step.outcome(condition, rolls)
                    (going if goes_on else ended)[after] += share // every * ways
        for condition, share in going.items():
            ended[condition] += share
        return ended

    def _forked(self, fork: Fork, place: int, reached: Ways) -> Ways:
        kinds: Counter[tuple[Shot, ...]] = Counter()
        for rolls, ways in self._rolls(fork):
            kinds[tuple(each.shot for each in fork.branches(rolls))] += ways
        ended: Ways = defaultdict(int)
        for shots, ways in kinds.items():
            going = {each: share // kinds.total() * ways for each, share in reached.items()}
            for shot in shots:
                going = self._outcomes(shot, place, going)
            for condition, share in going.items():
                ended[condition] += share
        return ended

    def _moves_from(self, number: int) -> list[tuple[int, int]]:
        moves: dict[int, int] = defaultdict(int)
        for after, share in self._outcomes(
            self._shot, 0, {self._conditions[number]: self._parts}
        ).items():
            if after not in self._numbers:
                self._numbers[after] = len(self._conditions)
                self._conditions.append(after)
            moves[self._numbers[after]] += share
        self._moves[number] = list(moves.items())
        return self._moves[number]

    def shoot(self) -> Working[None]:
        weights: dict[int, int] = defaultdict(int)
        for place, (number, weight) in enumerate(self._weights.items()):
            for after, share in self._moves.get(number) or self._moves_from(number):
                weights[after] += weight * share
            if place % _PAUSE_EVERY == 0:
                yield
        self._weights = weights


def after_shots(model: Model, shots: Sequence[Shot], options: Options) -> Working[Outlook]:
    """One model's prospects once all of these have been fired at it, in this order."""
    ways = {model.condition: 1}
    for shot, run in groupby(shots):
        shots_at_it = _ShotAfterShot(shot, ways)
        for _ in run:
            yield from shots_at_it.shoot()
        ways = shots_at_it.ways
    return (yield from _outlook(model, ways, options))


def volley_odds(volley: Volley, options: Options) -> Working[VolleyOdds]:
    known: dict[object, Outlook] = {}
    outlooks = []
    for place, target in enumerate(volley.targets):
        shots = len(range(place, volley.fire.number, len(volley.targets)))
        key = (
            shots,
            target.model.profile,
            target.model.condition,
            target.to_hit,
            target.to_save,
            target.field,
            target.case,
        )
        if key not in known:
            known[key] = yield from after_shots(target.model, [target.shot] * shots, options)
        outlooks.append(known[key])
    casualties = sum((each.destroyed for each in outlooks), Fraction())
    return VolleyOdds(outlooks[0], casualties, outlooks)


def shots_needed(volley: Volley, options: Options) -> Working[dict[int, int | None]]:
    """How many shots at the first target reach each milestone. None: more than a volley has."""
    target = volley.targets[0]
    shots_at_it = _ShotAfterShot(target.shot, {target.model.condition: 1})
    needed: dict[int, int | None] = dict.fromkeys(MILESTONES)
    for shots in range(MOST_SHOTS + 1):
        outlook = yield from _outlook(target.model, shots_at_it.ways, options)
        for percent in MILESTONES:
            if needed[percent] is None and outlook.destroyed * 100 >= percent:
                needed[percent] = shots
        if None not in needed.values():
            break
        yield from shots_at_it.shoot()
    return needed


@cache
def _totals(dice: int, rerolled_up_to: int) -> dict[int, int]:
    """The ways for so many D6 to make each total, if low faces are rolled again once."""
    if not dice:
        return {0: 1}
    totals: dict[int, int] = defaultdict(int)
    for total, ways in _totals(dice - 1, rerolled_up_to).items():
        for face in range(1, 7):
            kept = 6 if face > rerolled_up_to else 0
            totals[total + face] += ways * (kept + rerolled_up_to)
    return totals


def _totals_with_one_reroll(dice: int, up_to: int) -> dict[int, int]:
    """The same, if only the lowest of those faces is."""
    falls = {(0, 6): 1}  # Each is a total and its lowest face.
    for _ in range(dice):
        before, falls = falls, defaultdict(int)
        for ((total, lowest), ways), face in product(before.items(), range(1, 7)):
            falls[total + face, min(lowest, face)] += ways
    totals: dict[int, int] = defaultdict(int)
    for ((total, lowest), ways), face in product(falls.items(), range(1, 7)):
        totals[total - lowest + face if lowest <= up_to else total] += ways
    return totals


def _dice_totals(dice: int, reroll: Reroll | None) -> dict[int, int]:
    if reroll and reroll.only_one:
        return _totals_with_one_reroll(dice, reroll.up_to)
    return _totals(dice, reroll.up_to if reroll else 0)


def fight_odds(first: Fighter, second: Fighter, options: Options) -> Working[FightOdds]:
    own, theirs = (_dice_totals(each.stance.dice, each.stance.reroll) for each in (first, second))
    leads: Counter[int] = Counter()
    for total, ways in own.items():
        for its_total, its_ways in theirs.items():
            leads[total * first.stance.times - its_total * second.stance.times] += ways * its_ways
        yield
    margins: Counter[int] = Counter()
    for lead, ways in leads.items():
        margins[close_combat.margin(first.stance, second.stance, lead)] += ways
    outlooks = []
    for sign, (model, _, loser, _) in ((-1, first), (1, second)):
        losses = {margin * sign: ways for margin, ways in margins.items()}
        after = _after_the_musk(loser, (yield from _after_combat(loser, losses)))
        outlooks.append((yield from _outlook(model, after, options)))
    won = sum(ways for margin, ways in margins.items() if margin > 0)
    win, tie = Fraction(won, margins.total()), Fraction(margins[0], margins.total())
    return FightOdds(win, tie, 1 - win - tie, (outlooks[0], outlooks[1]))


def _after_the_musk(loser: Loser, ways: Ways) -> Ways:
    if loser.to_resist_musk is None:
        return ways
    after: Ways = defaultdict(int)
    for condition, weight in ways.items():
        passing = 6 if condition.destroyed else loser.to_resist_musk.faces
        after[condition] += weight * passing
        if passing < 6:
            after[loser.slaying.fail_save(condition).condition] += weight * (6 - passing)
    return after


def _chance_to_get_past(step: Step, condition: Condition) -> Fraction:
    rolls = all_rolls(step)
    through = sum(ways for each, ways in rolls if step.outcome(condition, each).goes_on)
    return Fraction(through, sum(ways for _, ways in rolls))


def _after_combat(loser: Loser, losses: dict[int, int]) -> Working[Ways]:
    before, harm = loser.model.condition, loser.damage
    lands = Fraction(prod(_chance_to_get_past(step, before) for step in loser.saves))
    landing, parts = lands.numerator, lands.denominator
    mending = Need(shooting.HEALER_SAVE).faces if loser.has_mechanic_roll else 0
    most = harm.blows(max(*losses, 1))
    after: Ways = defaultdict(int)
    for lost_by, ways in losses.items():
        blows = harm.blows(lost_by) if lost_by > 0 else 0
        for unsaved in range(blows + 1):
            weight = (
                comb(blows, unsaved) * landing**unsaved * (parts - landing) ** (blows - unsaved)
            )
            weight *= ways * parts ** (most - blows)
            for mended, faces in ((True, mending), (False, 6 - mending)):
                if weight and faces:
                    hurt = (
                        harm.lose_combat(before, unsaved, mended).condition if unsaved else before
                    )
                    after[hurt] += weight * faces
        yield
    return after
