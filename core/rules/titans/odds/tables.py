"""Every outcome of a roll on a damage table, and of an End Phase, with its chance.

This weighs what `damage_rolls.py` rolls, and the tests hold the two together. An outcome
that destroys the model is left out, so the chances of a spread add up to that of living.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from core.army.damage_tables import FIRE, Effect, Half, Row
from core.army.template import Square
from core.rules.modifiers import Need
from core.rules.titans import parts
from core.rules.titans.damage_rolls import HIGHEST_FACE
from core.rules.titans.odds import states
from core.rules.titans.odds.states import (
    BLOCKS,
    DESTROYED,
    FIRES,
    HARD,
    HITS,
    MUST_REPAIR,
    SNAP,
    Layout,
    Slot,
)

Chance = Any  # This is a float, or a Fraction where the answer is wanted as one.
Spread = dict[int, Chance]
Moves = list[tuple[int, Chance]]  # Each has a number to add to the state.

_STINT = 1500  # So many steps are about half a millisecond.


class Pause(Exception):
    """A stint of work is done. What it found is kept, so the call can simply be made again."""


class Blow(NamedTuple):
    """Where a roll comes from."""

    slot: Slot
    bonus: int = 0
    half: Half | None = None


class EndPhase(NamedTuple):
    """What this turn's End Phase has yet to roll."""

    burns: bool = True
    repairs: bool = True
    to_hold: Need = Need(1)


def each_of(spread: Spread, then: Callable[[int], Spread]) -> Spread:
    after: Spread = defaultdict(int)
    for state, chance in spread.items():
        for new, its_chance in then(state).items():
            after[new] += chance * its_chance
    return after


def mixed(shares: Iterable[tuple[Chance, Spread]]) -> Spread:
    whole: Spread = defaultdict(int)
    for share, spread in shares:
        for state, chance in spread.items() if share else ():
            whole[state] += share * chance
    return whole


class Tables:
    def __init__(self, layout: Layout, one: Chance) -> None:
        self.layout, self.one = layout, one
        self.steps = 0
        self._pause_at = _STINT
        self._known: dict[tuple[Blow, int], Moves] = {}

    def is_tired(self, steps: int) -> bool:
        """Counts work, and says when it is time for a pause."""
        self.steps += steps
        if self.steps < self._pause_at:
            return False
        self._pause_at = self.steps + _STINT
        return True

    def roll(self, blow: Blow, state: int) -> Spread:
        seen = state & blow.slot.reads
        moves = self._known.get((blow, seen))
        if moves is None:
            moves = [(new - seen, chance) for new, chance in self._roll(blow, seen).items()]
            self._known[blow, seen] = moves
            if self.is_tired(150 + 10 * len(moves)):
                raise Pause
        self.steps += 4 * len(moves)
        return {state + move: chance for move, chance in moves}

    def _roll(self, blow: Blow, state: int) -> Spread:
        slot = blow.slot
        fields = slot.of(state)
        if slot.table is None or fields & DESTROYED or not (slot.part or state & FIRES):
            return {state: self.one}
        if slot.part is None:
            bonus, state = (state & FIRES) - 1, slot.put(state, 0)
        else:
            bonus = blow.bonus + (fields & HITS)
            state = slot.put(state, fields + 1 if fields & HITS < slot.most_hits else fields)
        faces: Counter[tuple[int, int]] = Counter()
        for total in range(bonus + 1, bonus + 7):
            row = slot.table.row_for(total)
            has_excess = any(effect.excess for effect in row.effects)
            faces[row.low, max(0, total - HIGHEST_FACE) if has_excess else 0] += 1
        return mixed(
            (self.one * ways / 6, self._suffer(blow, slot.table.row_for(low), excess, state))
            for (low, excess), ways in faces.items()
        )

    def _suffer(self, blow: Blow, row: Row, excess: int, state: int) -> Spread:
        if states.is_fatal(row):
            return {}
        slot = blow.slot
        repair = self.layout.template.repair_number(row, Square(slot.name, 0))
        fields = states.with_repair(slot, slot.of(state), repair)
        if row.state == "destroyed":
            fields = states.once_destroyed(fields)
        effects = [each for each in states.bearing(row) if each.half in (None, blow.half)]
        if not effects:
            return {slot.put(state, fields): self.one}
        by_face = Counter(
            tuple(
                each for each in effects if not each.faces or each.faces[0] <= face <= each.faces[1]
            )
            for face in range(1, 7)
        )
        shares = []
        for happening, ways in by_face.items():
            spread = {slot.put(state, fields): self.one}
            for effect in happening:
                spread = each_of(spread, partial(self._do, blow, effect, excess, repair))
            shares.append((self.one * ways / 6, spread))
        return mixed(shares)

    def _do(
        self, blow: Blow, effect: Effect, excess: int, repair: int | None, state: int
    ) -> Spread:
        layout, slot = self.layout, blow.slot
        if effect.lost:
            gone = sum(bool(each.of(state) & DESTROYED) for each in layout.group(slot))
            if gone < effect.lost:
                return {state: self.one}
        if effect.kind in ("wrecked", "explodes"):
            return {}
        if effect.kind in ("wounds", "fires"):
            unit = layout.marker if effect.kind == "wounds" else 1
            return {state + unit * count: each for count, each in self._amounts(effect).items()}
        target = layout.target(effect, slot)
        if effect.kind == "roll" and target:
            bonus = excess if effect.excess else 0
            return self.roll(Blow(target, bonus, blow.half), state)
        if effect.kind == "destroy" and target:
            state = target.put(state, states.once_destroyed(target.of(state)))
        elif effect.kind == "fires out":
            state &= ~FIRES
        else:
            fields = slot.of(state) | states.flag_of(effect, repair)
            state = slot.put(state, states.once_destroyed(fields) if fields & DESTROYED else fields)
        return {state: self.one}

    def _amounts(self, effect: Effect) -> Spread:
        if not effect.sides:
            return {effect.count: self.one}
        faces = range(1, effect.sides + 1)
        totals = {0: self.one}
        for _ in range(effect.count):
            totals = each_of(
                totals, lambda so_far: {so_far + f: self.one / len(faces) for f in faces}
            )
        return totals

    def end_phase(self, state: int, to_come: EndPhase) -> Spread:
        spread = {state: self.one}
        if to_come.burns:
            spread = self.roll(Blow(self.layout.slots[FIRE]), state)
        if self.layout.flagged:
            spread = each_of(spread, lambda each: self._repairs(each, to_come.repairs))
            spread = each_of(spread, lambda each: self._legs(each, to_come.to_hold))
        return spread

    def _with(self, flag: int, state: int) -> list[Slot]:
        return [slot for slot in self.layout.flagged if slot.of(state) & states.either_way(flag)]

    def _repairs(self, state: int, all_parts: bool) -> Spread:
        is_blocked, is_hard = self._with(BLOCKS, state), self._with(HARD, state)
        rolls = []
        for slot in self.layout.flagged:
            fields = slot.of(state)
            number = (fields & states.REPAIR) >> states.REPAIR_SHIFT
            has_power = fields & BLOCKS or not is_blocked
            if number and (fields & MUST_REPAIR or (all_parts and has_power)):
                rolls.append((slot, Need(parts.HARD_REPAIR if is_hard else number).faces))
        shares = []
        for outcome in product((True, False), repeat=len(rolls)):
            share, after, lost = self.one, state, []
            for (slot, faces), is_repaired in zip(rolls, outcome, strict=True):
                share = share * (faces if is_repaired else 6 - faces) / 6
                if is_repaired:
                    after = slot.put(after, slot.of(after) & ~states.REPAIRABLE)
                elif slot.of(after) & MUST_REPAIR:
                    lost.append(slot)
            spread = {after: self.one}
            for slot in lost:
                spread = self._last_row(slot, spread)
            shares.append((share, spread))
        return mixed(shares)

    def _legs(self, state: int, to_hold: Need) -> Spread:
        spread, holds = {state: self.one}, self.one * to_hold.faces / 6
        for slot in self._with(SNAP, state):
            spread = mixed(((holds, spread), (1 - holds, self._last_row(slot, spread))))
        return spread

    def _last_row(self, slot: Slot, spread: Spread) -> Spread:
        assert slot.table
        row = slot.table.rows[-1]
        return each_of(spread, lambda state: self._suffer(Blow(slot), row, 0, state))
