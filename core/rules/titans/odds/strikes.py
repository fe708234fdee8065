"""One volley at one model: how many hits get through, and what each failed save can do."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from core.army.model import Profile
from core.army.template import Place
from core.errors import Refused
from core.rules import damage, wounds
from core.rules.chances import Working, all_rolls, survival
from core.rules.modifiers import Need
from core.rules.options import Options
from core.rules.shot import NOTHING, Shot
from core.rules.titans import grids
from core.rules.titans.aiming import Aim
from core.rules.titans.odds.states import DESTROYED, FIRES, Layout
from core.rules.titans.odds.tables import (
    Blow,
    Chance,
    EndPhase,
    Moves,
    Pause,
    Spread,
    Tables,
    each_of,
    mixed,
)
from core.rules.wounds import Attack, Condition

T = TypeVar("T")


class Question(NamedTuple):
    profile: Profile
    condition: Condition
    options: Options
    aim: Aim
    to_come: EndPhase
    shot: Shot = Shot()  # These are the steps before a hit is located.
    number: int = 0


class Fate(NamedTuple):
    """The chances of one state, as it is straight after the volley."""

    alive: Chance
    collapsed: Chance
    lives: Chance  # It is still there when the End Phase is over.
    markers: Chance


class Strike:
    """A failed save on squares that are all alike."""

    def __init__(self, blow: Blow, critical: Need) -> None:
        self.blow, self.critical = blow, critical
        self.reads = blow.slot.reads
        self.touches = self.reads | FIRES if blow.slot.adds_fires else self.reads
        # The second of these has only the changes that the End Phase reads.
        self.known: tuple[dict[int, Moves], dict[int, Moves]] = ({}, {})


def patiently(sum_up: Callable[[], T]) -> Working[T]:
    while True:
        try:
            return sum_up()
        except Pause:
            yield
        except RecursionError:
            raise Refused("this template's knock-on rolls run too deep to weigh") from None


class Strikes:
    def __init__(self, question: Question, one: Chance) -> None:
        self.question, self.one = question, one
        self.layout = Layout(question.aim.template)
        self.tables = Tables(self.layout, one)
        self.start = self.layout.state_of(question.condition)
        self._harm = damage.of(question.profile, question.aim.attack, question.options)
        self._strikes: dict[tuple[Blow, int], Strike] = {}
        self._fates: dict[int, Fate] = {}
        self._has_halves = any(
            effect.half
            for table in question.aim.template.tables
            for row in table.rows
            for effect in row.effects
        )

    def hits_through(self, negligible: float) -> Working[dict[int, Chance]]:
        """The chance of each number of hits that pass the shields and fields."""
        counts: dict[Condition, dict[int, Chance]] = {self.question.condition: {0: self.one}}
        for _ in range(self.question.number):
            after: dict[Condition, dict[int, Chance]] = defaultdict(lambda: defaultdict(int))
            for condition, by_count in counts.items():
                for new, passes, share in self._one_shot(condition):
                    into = after[new]
                    for count, chance in by_count.items():
                        if chance > negligible:
                            into[count + passes] += chance * share
                yield
            counts = after
        return mixed((self.one, by_count) for by_count in counts.values())

    def _one_shot(self, before: Condition) -> list[tuple[Condition, int, Chance]]:
        stopped: dict[Condition, Chance] = defaultdict(int)
        going: dict[Condition, Chance] = {before: self.one}
        for step in self.question.shot:
            if step is NOTHING:
                continue
            rolls = all_rolls(step)
            every = sum(ways for _, ways in rolls)
            reached, going = going, defaultdict(int)
            for condition, share in reached.items():
                for faces, ways in rolls:
                    outcome = step.outcome(condition, faces)
                    (going if outcome.goes_on else stopped)[outcome.condition] += (
                        share / every * ways
                    )
        outcomes = [(new, 1, share) for new, share in going.items()]
        outcomes += [(new, 0, share) for new, share in stopped.items()]
        return [outcome for outcome in outcomes if outcome[2]]

    def from_aim(self, place: Place) -> dict[Strike, Chance]:
        """The chance that one hit, aimed there, is each kind of failed save."""
        aim = self.question.aim
        found: dict[Strike, Chance] = defaultdict(int)
        for landing, ways in aim.landings(place):
            square = grids.square_at(aim.grid, landing)
            if square is None or not (failures := aim.save_at(square).failures):
                continue
            slot = self.layout.slots[square.part]
            if slot.of(self.start) & DESTROYED:
                continue
            half = grids.half_of(aim.template, aim.facing, landing) if self._has_halves else None
            key = Blow(slot, aim.attack.penetrating, half), aim.critical_at(square)
            if key not in self._strikes:
                self._strikes[key] = Strike(key[0], Need(key[1]))
            found[self._strikes[key]] += self.one * ways * failures / 36**2
        return found

    def moves(self, strike: Strike, state: int, is_last: bool = False) -> Working[Moves]:
        seen, kept = state & strike.reads, self.layout.in_end_phase
        spread = yield from patiently(partial(self._strike, strike, seen))
        changes: Spread = defaultdict(int)
        for new, chance in spread.items():
            changes[(new & kept) - (seen & kept)] += chance
        strike.known[False][seen] = [(new - seen, chance) for new, chance in spread.items()]
        strike.known[True][seen] = list(changes.items())
        self.tables.steps += 40
        return strike.known[is_last][seen]

    def _strike(self, strike: Strike, state: int) -> Spread:
        if strike.blow.slot.of(state) & DESTROYED:
            return {state: self.one}
        critical = self.one * strike.critical.faces / 6
        spread = self.tables.roll(strike.blow, state) if critical else {}
        if critical < 1:
            spread = mixed(((critical, spread), (1 - critical, {state: self.one})))
        if self._harm.takes_markers:
            return each_of(spread, self._with_markers)
        return {} if self._harm.attack.slay else spread

    def _with_markers(self, state: int) -> Spread:
        die = self._harm.die
        faces = range(1, die.sides + 1) if die else [None]
        counts = [self._harm.fail_save(Condition(), face).condition.markers for face in faces]
        return {state + count * self.layout.marker: self.one / len(counts) for count in counts}

    def fate(self, state: int) -> Working[Fate]:
        if state not in self._fates:
            self._fates[state] = yield from patiently(partial(self._fate, state))
            if self.tables.is_tired(200):
                yield
        return self._fates[state]

    def _fate(self, state: int) -> Fate:
        question, one = self.question, self.one
        markers = state // self.layout.marker
        now = self._marked(question.condition, markers, question.aim.attack)
        lives = one * 0
        if not now.destroyed:
            by_markers: Spread = defaultdict(int)
            for after, chance in self.tables.end_phase(state, question.to_come).items():
                by_markers[after // self.layout.marker - markers] += chance
            for more, chance in by_markers.items():
                later = self._marked(now, more, Attack())
                lives += chance * survival(question.profile, later, question.options)
        counted = markers if self._harm.takes_markers else 0
        return Fate(int(not now.destroyed), int(now.collapsed), lives, counted)

    def _marked(self, condition: Condition, markers: int, attack: Attack) -> Condition:
        if not (markers and self._harm.takes_markers):
            return condition
        return wounds.add_markers(self.question.profile, condition, markers, attack)
