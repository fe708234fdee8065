"""The chances for each square that a volley can be aimed at: exact, or sampled if that is slow.

Hits land independently of the damage, so parts that cannot affect each other are summed apart and
then put together. That is what keeps a whole grid to a few thousand states.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate
from math import comb
from random import Random
from typing import NamedTuple

from core.army.template import Place
from core.rules.chances import Working
from core.rules.shot import Shot
from core.rules.titans import parts
from core.rules.titans.odds.strikes import Question, Strike, Strikes
from core.rules.titans.odds.tables import Chance, Spread, mixed

MOST_STEPS = 6_000_000  # These take about two seconds.
MOST_STEPS_AS_FRACTIONS = 150_000
_SAMPLED_HITS = 12_000
_FEWEST_SAMPLES, _MOST_SAMPLES = 400, 4000
_NEGLIGIBLE = 1e-15
_DIGITS = 12
_STEPS_AT_A_TIME = 300

Weights = dict[Strike, Chance]


class Prospect(NamedTuple):
    destroyed: Chance  # It is gone once this turn's End Phase is over.
    killed: Chance  # The volley itself destroys it.
    collapsed: Chance
    markers: Chance
    harming: Chance  # One hit that passes the shields fails its save.
    samples: int = 0  # It is 0 for an exact sum.


class _TooLong(Exception):
    pass


def places(question: Question) -> list[Place]:
    return parts.open_places(question.aim.grid, question.condition)


def terms(question: Question) -> Working[object]:
    """Equal terms give equal prospects. A shot counts only for the hits that it lands."""
    through = yield from Strikes(question, 1.0).hits_through(_NEGLIGIBLE)
    return question._replace(shot=Shot()), through


def prospects(question: Question, wanted: Iterable[Place]) -> Working[dict[Place, Prospect]]:
    """The squares are summed in their order until the time is spent. The rest are sampled."""
    strikes = Strikes(question, 1.0)
    through = yield from strikes.hits_through(_NEGLIGIBLE)
    found = {}
    for place in wanted:
        weights = strikes.from_aim(place)
        try:
            spread = yield from _Sum(strikes, MOST_STEPS, _NEGLIGIBLE).after(weights, through)
            prospect = yield from _prospect(strikes, spread, weights, MOST_STEPS)
        except _TooLong:
            prospect = yield from _sampled(strikes, weights, through)
        # Floats leave dust, which must not show as a chance where there is none.
        destroyed, killed, *others = (max(0.0, round(each, _DIGITS)) for each in prospect[:-1])
        found[place] = Prospect._make((destroyed, killed, *others, prospect.samples))
    return found


def as_fraction(question: Question, place: Place | None) -> Working[Fraction | None]:
    """The chance of destruction as a fraction, if that is quick. With no place there is no hit."""
    strikes = Strikes(question, Fraction(1))
    through = yield from strikes.hits_through(0)
    weights = strikes.from_aim(place) if place else {}
    try:
        spread = yield from _Sum(strikes, MOST_STEPS_AS_FRACTIONS, 0).after(weights, through)
        prospect = yield from _prospect(strikes, spread, weights)
    except _TooLong:
        return None
    return Fraction(prospect.destroyed)


def best(found: dict[Place, Prospect]) -> Place:
    """Between equal chances, the square that is likelier to harm it, and then the first."""
    return max(sorted(found), key=lambda place: (found[place].destroyed, found[place].harming))


def _prospect(
    strikes: Strikes, spread: Spread, weights: Weights, most_steps: int | None = None
) -> Working[Prospect]:
    alive = collapsed = lives = markers = strikes.one * 0
    for state, chance in spread.items():
        fate = yield from strikes.fate(state)
        alive += chance * fate.alive
        collapsed += chance * fate.collapsed
        lives += chance * fate.lives
        markers += chance * fate.markers
        if strikes.tables.is_tired(4):
            yield
        if weights and most_steps and strikes.tables.steps > most_steps:
            raise _TooLong
    return Prospect(1 - lives, 1 - alive, collapsed, markers, sum(weights.values()))


def _clusters(weights: Weights) -> list[Weights]:
    """The strikes, gathered so that none changes what a strike of another cluster depends on."""
    clusters: list[Weights] = []
    for strike, weight in weights.items():
        joined, apart = {strike: weight}, []
        for cluster in clusters:
            if any(strike.touches & each.reads or each.touches & strike.reads for each in cluster):
                joined |= cluster
            else:
                apart.append(cluster)
        clusters = [*apart, joined]
    return clusters


class _Sum:
    def __init__(self, strikes: Strikes, most_steps: int, negligible: float) -> None:
        self._strikes, self._most_steps, self._negligible = strikes, most_steps, negligible

    def _is_tired(self, steps: int) -> bool:
        tables = self._strikes.tables
        if tables.steps > self._most_steps:
            raise _TooLong
        return tables.is_tired(steps)

    def after(self, weights: Weights, through: dict[int, Chance]) -> Working[Spread]:
        """The states after the volley, cut down to what the End Phase reads."""
        strikes = self._strikes
        harming = sum(weights.values(), strikes.one * 0)
        # Each is the chance of the volley's other hits, given so many failed saves in some order.
        others: list[Chance] = []
        for count in range(max(through) + 1 if weights else 1):
            terms = (
                chance * comb(hits, count) * (1 - harming) ** (hits - count)
                for hits, chance in through.items()
                if hits >= count
            )
            others.append(sum(terms))
            if self._is_tired(4 * len(through)):
                yield
        while len(others) > 1 and others[-1] * harming ** (len(others) - 1) <= self._negligible:
            others.pop()
        by_count: list[Spread] = [{strikes.start & strikes.layout.in_end_phase: strikes.one}]
        for cluster in _clusters(weights):
            its_own = yield from self._of_cluster(cluster, len(others) - 1)
            by_count = yield from self._together(by_count, its_own, len(others) - 1)
        return mixed(zip(others, by_count, strict=False))

    def _of_cluster(self, cluster: Weights, most: int) -> Working[list[Spread]]:
        """For each number of failed saves in the cluster, the changes that they make."""
        strikes = self._strikes
        kept = strikes.layout.in_end_phase
        start = strikes.start & kept
        spread: Spread = {strikes.start: strikes.one}
        by_count: list[Spread] = [{0: strikes.one}]
        while spread and len(by_count) <= most:
            spread = yield from self._one_more(spread, cluster, is_last=len(by_count) == most)
            changes: Spread = defaultdict(int)
            for place, (state, chance) in enumerate(spread.items()):
                changes[(state & kept) - start] += chance
                if place % 1000 == 999 and self._is_tired(1000):
                    yield
            by_count.append(changes)
        return by_count

    def _one_more(self, spread: Spread, cluster: Weights, is_last: bool) -> Working[Spread]:
        """After the last failed save only what the End Phase reads matters, which is far less."""
        strikes = self._strikes
        kept = strikes.layout.in_end_phase if is_last else -1
        after: Spread = defaultdict(int)
        for strike, weight in cluster.items():
            known, reads, steps = strike.known[is_last], strike.reads, 0
            for state, chance in spread.items():
                moves = known.get(state & reads)
                if moves is None:
                    moves = yield from strikes.moves(strike, state, is_last)
                share, base = chance * weight, state & kept
                for move, its_chance in moves:
                    after[base + move] += share * its_chance
                steps += 1 + len(moves)
                if steps > _STEPS_AT_A_TIME:
                    if self._is_tired(steps):
                        yield
                    steps = 0
            if self._is_tired(steps):
                yield
        return after

    def _together(self, one: list[Spread], other: list[Spread], most: int) -> Working[list[Spread]]:
        both: list[Spread] = [defaultdict(int) for _ in range(most + 1)]
        for count, spread in enumerate(one):
            for its_count, changes in enumerate(other[: most - count + 1]):
                orders, into = comb(count + its_count, count), both[count + its_count]
                few, many = sorted((spread, changes), key=len)
                for state, chance in few.items():
                    share = chance * orders
                    for change, its_chance in many.items():
                        into[state + change] += share * its_chance
                    if self._is_tired(1 + len(many)):
                        yield
        return both


def _sampled(strikes: Strikes, weights: Weights, through: dict[int, float]) -> Working[Prospect]:
    """The volley is sampled, and the End Phase that follows each sample is still summed."""
    dice = Random(0)  # The same question always gets the same answer.
    harming = sum(weights.values())
    expected = harming * sum(hits * chance for hits, chance in through.items())
    samples = int(min(_MOST_SAMPLES, max(_FEWEST_SAMPLES, _SAMPLED_HITS / (1 + expected))))
    kinds: list[Strike | None] = [*weights, None]
    bounds = [*accumulate(weights.values()), max(1.0, harming)]
    spread: Spread = defaultdict(int)
    for hits in dice.choices(list(through), list(through.values()), k=samples):
        state: int | None = strikes.start
        for strike in filter(None, dice.choices(kinds, cum_weights=bounds, k=hits)):
            if state is None:
                break
            moves = strike.known[False].get(state & strike.reads)
            if moves is None:
                moves = yield from strikes.moves(strike, state)
            state = _pick(state, moves, dice.random())
        if state is not None:
            spread[state & strikes.layout.in_end_phase] += 1 / samples
        if strikes.tables.is_tired(10 + 3 * hits):
            yield
    prospect = yield from _prospect(strikes, spread, weights)
    return prospect._replace(samples=samples)


def _pick(state: int, moves: list[tuple[int, float]], luck: float) -> int | None:
    for move, chance in moves:
        luck -= chance
        if luck < 0:
            return state + move
    return None
