"""Exact chances, found by putting every outcome of the dice through the rules that play uses.

Long sums are generators that pause often, so a screen can take keys between the pauses.
"""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple, TypeVar

from core.army.model import Profile
from core.game.state import Model
from core.play.attack import Fighter, Target, Volley
from core.play.commands import MOST_SHOTS
from core.rules import combat, shooting, wounds
from core.rules.options import Options
from core.rules.shooting import NEVER
from core.rules.wounds import Attack, Condition

T = TypeVar("T")
Working = Generator[None, None, T]
Ways = dict[Condition, int]

MILESTONES = (50, 90, 99)
_PAUSE_EVERY = 64


class Outlook(NamedTuple):
    """One model's prospects."""

    ways: Ways  # to end the attack in each condition
    total: int
    collapsed: Fraction
    killed: Fraction  # by the attack itself
    destroyed: Fraction  # once its next regeneration roll is over
    markers: Fraction  # expected, on top of those it has


class VolleyOdds(NamedTuple):
    first: Outlook
    casualties: Fraction  # expected among all the targets, after regeneration
    outlooks: list[Outlook]


class FightOdds(NamedTuple):
    win: Fraction
    tie: Fraction
    lose: Fraction
    outlooks: tuple[Outlook, Outlook]


def finish(working: Working[T]) -> T:
    try:
        while True:
            next(working)
    except StopIteration as stop:
        result: T = stop.value
        return result


def _reaching(need: int) -> int:
    """How many faces of a D6 reach a number."""
    return min(6, max(0, NEVER - need))


def _ways_to_live(profile: Profile, condition: Condition, options: Options) -> tuple[int, int]:
    """Of the 6 ** dice ways that its regeneration roll can fall; and the dice."""
    if condition.stands or condition.destroyed:
        return int(condition.stands), 0
    dice = wounds.regeneration_dice(profile, condition)
    good = _reaching(profile.regeneration or NEVER)
    ways = 0
    for healed in range(dice, -1, -1):
        if wounds.regenerate(profile, condition, healed, options).destroyed:
            break
        ways += comb(dice, healed) * good**healed * (6 - good) ** (dice - healed)
    return ways, dice


@lru_cache(maxsize=256)
def survival(profile: Profile, condition: Condition, options: Options) -> Fraction:
    """The chance that the model lives through its next regeneration roll."""
    ways, dice = _ways_to_live(profile, condition, options)
    return Fraction(ways, 6**dice)


def _outlook(model: Model, ways: Ways, options: Options) -> Working[Outlook]:
    total = sum(ways.values())
    lives: dict[int, int] = defaultdict(int)
    collapsed = killed = markers = 0
    for place, (condition, weight) in enumerate(ways.items(), 1):
        living, dice = _ways_to_live(model.profile, condition, options)
        lives[dice] += weight * living
        collapsed += weight * condition.collapsed
        killed += weight * condition.destroyed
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


class _Barrage:
    """Shot after shot of one volley at one target. Conditions are numbered, for speed."""

    def __init__(self, volley: Volley, target: Target, options: Options) -> None:
        self._volley, self._options = volley, options
        self._profile = profile = target.model.profile
        first, second = shooting.hit_dice(target.to_hit.number)
        self._hit = Fraction(_reaching(first) * _reaching(second or 1), 36)
        if volley.stage != "shots":
            self._hit = Fraction(1)
        saves = (target.to_save.number, shooting.further_save(profile, volley.helped))
        self._unsaved = Fraction((6 - _reaching(saves[0])) * (6 - _reaching(saves[1])), 36)
        die = wounds.die_after_failed_save(profile, volley.attack, options)
        self._faces: list[int | None] = [*range(1, die.sides + 1)] if die else [None]
        # Every chance in one shot is a whole number of these parts.
        self._parts = self._hit.denominator * self._unsaved.denominator * len(self._faces)
        self._parts *= 6 ** (bool(profile.power_fields) + volley.helped)
        self._shares = cache(self._share_out)
        self._conditions = [target.model.condition]
        self._numbers = {target.model.condition: 0}
        self._moves: dict[int, list[tuple[int, int]]] = {}
        self._weights = {0: 1}

    @property
    def ways(self) -> Ways:
        return {self._conditions[number]: weight for number, weight in self._weights.items()}

    def _share_out(self, shielded: bool, mechanic: int) -> tuple[int, int, int]:
        """The parts that strike a shield, and that harm by each face without and with help."""
        slips = _reaching(shooting.SLIPS_THROUGH) if self._profile.power_fields else 0
        through = Fraction(slips, 6) if shielded else Fraction(1)
        harm = self._parts * self._hit * through * self._unsaved / len(self._faces)
        mended = harm * _reaching(mechanic) / 6
        return int(self._parts * self._hit * (1 - through)), int(harm - mended), int(mended)

    def _outcomes(self, before: Condition) -> Iterator[tuple[Condition, int]]:
        volley, profile = self._volley, self._profile
        shielded = shooting.shielded(profile, before, volley.attack.ethereal)
        absorbed, unmended, mended = self._shares(
            shielded and volley.stage != "failed",
            shooting.mechanic_need(profile, before, volley.helped),
        )
        yield before, self._parts - absorbed - (unmended + mended) * len(self._faces)
        if absorbed:
            yield shooting.absorb(before, volley.tsm), absorbed
        for helped, share in ((False, unmended), (True, mended)):
            for face in self._faces if share else ():
                harm = wounds.fail_save(profile, before, volley.attack, self._options, face, helped)
                yield harm.condition, share

    def _moves_from(self, number: int) -> list[tuple[int, int]]:
        moves: dict[int, int] = defaultdict(int)
        for after, share in self._outcomes(self._conditions[number]):
            if share:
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


def volley_odds(volley: Volley, options: Options) -> Working[VolleyOdds]:
    known: dict[object, Outlook] = {}
    outlooks = []
    for place, target in enumerate(volley.targets):
        shots = len(range(place, volley.number, len(volley.targets)))
        key = (shots, target.model.profile, target.model.condition)
        if key not in known:
            barrage = _Barrage(volley, target, options)
            for _ in range(shots):
                yield from barrage.shoot()
            known[key] = yield from _outlook(target.model, barrage.ways, options)
        outlooks.append(known[key])
    casualties = sum((each.destroyed for each in outlooks), Fraction())
    return VolleyOdds(outlooks[0], casualties, outlooks)


def shots_needed(volley: Volley, options: Options) -> Working[dict[int, int | None]]:
    """How many shots at the first target reach each milestone. None: more than a volley has."""
    target = volley.targets[0]
    barrage = _Barrage(volley, target, options)
    needed: dict[int, int | None] = dict.fromkeys(MILESTONES)
    for shots in range(MOST_SHOTS + 1):
        outlook = yield from _outlook(target.model, barrage.ways, options)
        for percent in MILESTONES:
            if needed[percent] is None and outlook.destroyed * 100 >= percent:
                needed[percent] = shots
        if None not in needed.values():
            break
        yield from barrage.shoot()
    return needed


@cache
def _totals(dice: int) -> dict[int, int]:
    if not dice:
        return {0: 1}
    totals: dict[int, int] = defaultdict(int)
    for total, ways in _totals(dice - 1).items():
        for face in range(1, 7):
            totals[total + face] += ways
    return totals


def fight_odds(
    first: Fighter, second: Fighter, attack: Attack, options: Options
) -> Working[FightOdds]:
    margins: Counter[int] = Counter()
    # A die and seven less that die are alike, so the lead is one sum of all the dice.
    for total, ways in _totals(first.stance.dice + second.stance.dice).items():
        margins[combat.margin(first.stance, second.stance, total - 7 * second.stance.dice)] += ways
    outlooks = []
    for sign, (model, _) in ((-1, first), (1, second)):
        losses = {margin * sign: ways for margin, ways in margins.items()}
        after = yield from _after_combat(model, losses, attack)
        outlooks.append((yield from _outlook(model, after, options)))
    won = sum(ways for margin, ways in margins.items() if margin > 0)
    win, tie = Fraction(won, margins.total()), Fraction(margins[0], margins.total())
    return FightOdds(win, tie, 1 - win - tie, (outlooks[0], outlooks[1]))


def _after_combat(model: Model, losses: dict[int, int], attack: Attack) -> Working[Ways]:
    profile = model.profile
    saving = _reaching(combat.to_save(profile))
    die = wounds.die_after_failed_save(profile, attack, ())
    faces: list[int | None] = [*range(1, die.sides + 1)] if die else [None]
    most = combat.blows(profile, max(*losses, 1))
    after: Ways = defaultdict(int)
    for lost_by, ways in losses.items():
        blows = combat.blows(profile, lost_by) if lost_by > 0 else 0
        for unsaved in range(blows + 1) if saving else (blows,):
            weight = comb(blows, unsaved) * (6 - saving) ** unsaved * saving ** (blows - unsaved)
            for face in faces if weight else ():
                harm = combat.lose(profile, model.condition, unsaved, attack, face)
                after[harm.condition] += ways * weight * 6 ** (most - blows)
        yield
    return after
