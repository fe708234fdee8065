"""The life of one shot, as a sequence of steps. Play rolls their dice, and the odds weigh them."""

import re
from collections.abc import Callable, Sequence, Set
from typing import Literal, NamedTuple, Protocol

from msgspec.structs import replace

from core.army.model import Profile, known_as
from core.factions.vocabulary.conditions import Fact
from core.factions.vocabulary.effects import Healer
from core.rules import shooting
from core.rules.damage import Damage
from core.rules.modifiers import NEVER, Need
from core.rules.needs import Facts
from core.rules.special import abilities
from core.rules.wounds import Condition, Die

FAILURES = "failed"

Start = Literal["shots", "hits", "failed"]  # Players may say the result up to any of these.


class Test(NamedTuple):
    """A kind of D6 that has a number to reach."""

    key: str  # Saves know its dice by this, so it stays when the words change.
    purpose: str  # The report adds dice up by this word.
    name: str
    counted: str  # A player may count these in place of typing faces.
    by_target: bool = False


class Check(NamedTuple):
    test: Test
    need: Need
    on_the_die: int = 0  # It is given only where the die needs less than `need` says.

    @property
    def face(self) -> Need:
        return Need(self.on_the_die) if self.on_the_die else self.need


TO_HIT = Test("hit", "to hit", "hit", "hit")
TO_HIT_FIRST = Test("hit", "to hit", "hit", "to roll on")
TO_HIT_AGAIN = Test("after-a-6", "to hit", "after a 6,", "hit")
POWER_FIELDS = Test("past-power-fields", "power fields", "past power fields", "slipped")
NEXT_SHIELD = Test("next-shield", "shields overloaded", "next shield", "overloaded")
FATAL = Test("fatal", "damage", "fatal", "fatal")
DEFLECTOR = Test("deflector-save", "saves", "deflector save", "deflected", by_target=True)
LIVING_METAL = Test("living-metal", "saves", "Living Metal", "held", by_target=True)
SAVE = Test("save", "saves", "save", FAILURES, by_target=True)
SAVE_AGAIN = Test("second-save", "saves", "second save", FAILURES, by_target=True)
FIELD_SAVE = Test("field-save", "saves", "field save", FAILURES, by_target=True)
COMBAT_SAVE = Test("close-combat-save", "saves", "close-combat save", FAILURES, by_target=True)
HEALERS: dict[Healer, Test] = {
    "medic": Test("medic-save", "saves", "Medic save", FAILURES, by_target=True),
    "mechanic": Test("mechanic-save", "saves", "Mechanic save", FAILURES, by_target=True),
}
MECHANIC = Test("mechanic", "repairs", "Mechanic", "passed", by_target=True)


class Outcome(NamedTuple):
    condition: Condition
    goes_on: bool
    why: str = ""


class Step:
    """A step with nothing to do lets the shot through, so all sequences have the same length."""

    dice: tuple[Check | Die, ...] = ()

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        """`rolls` has a face for each Die, and 1 or 0 for each Check that was reached or not."""
        return Outcome(before, True)

    def is_settled_by(self, rolls: Sequence[int]) -> bool:
        """Whether its other dice need not be rolled."""
        return False


class Retried(Step):
    """A roll to hit that is made once more if it misses."""

    def __init__(self, check: Check) -> None:
        self.dice = (check, check._replace(test=check.test._replace(name="re-roll")))

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        return Outcome(before, any(rolls))

    def is_settled_by(self, rolls: Sequence[int]) -> bool:
        return any(rolls)


def retried(step: Step) -> Step:
    return Retried(step.dice[0]) if step.dice and isinstance(step.dice[0], Check) else step


class ToHit(Step):
    def __init__(self, check: Check) -> None:
        self.dice = (check,)

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        return Outcome(before, bool(rolls[0]))


class Shields(Step):
    def __init__(self, profile: Profile, condition: Condition, tsm: int, attack: Set[Fact]) -> None:
        self._profile, self._attack = profile, attack
        is_sustained = abilities.of(profile).sustained_field
        self.knocks_down = tsm <= shooting.KNOCKS_DOWN and not is_sustained
        if (profile.power_fields or is_sustained) and shooting.shielded(profile, condition, attack):
            self.dice = (Check(POWER_FIELDS, Need(shooting.SLIPS_THROUGH)),)

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        if any(rolls) or not shooting.shielded(self._profile, before, self._attack):
            return Outcome(before, True)
        if self.knocks_down:
            return Outcome(replace(before, shields_down=before.shields_down + 1), False)
        return Outcome(before, False)


class Stripping(Shields):
    """Every shield falls, and the hit goes on."""

    def __init__(self, profile: Profile) -> None:
        self._profile, self.knocks_down = profile, True

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        return Outcome(replace(before, shields_down=abilities.shields(self._profile)), True)


class Overloading(Shields):
    """One shield falls, the next on 3+, the next on 4+. With the last, the hit lands."""

    FIRST_ROLL = 3

    def __init__(self, profile: Profile, condition: Condition, attack: Set[Fact]) -> None:
        super().__init__(profile, condition, shooting.KNOCKS_DOWN, attack)
        self._flickers = len(self.dice)
        needs = range(self.FIRST_ROLL, NEVER)[: shooting.shields_up(profile, condition) - 1]
        self.dice += tuple(Check(NEXT_SHIELD, Need(need)) for need in needs)

    def is_settled_by(self, rolls: Sequence[int]) -> bool:
        return any(rolls[: self._flickers]) or not all(rolls[self._flickers :])

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        up = shooting.shields_up(self._profile, before)
        if any(rolls[: self._flickers]) or not up:
            return Outcome(before, True)
        fallen = min(up, 1 + [*rolls[self._flickers :], 0].index(0))
        return Outcome(replace(before, shields_down=before.shields_down + fallen), fallen == up)


class Deflectors(Step):
    """Shields that each save a hit, or else fall and let it through."""

    def __init__(self, profile: Profile, tsm: int, attack: Set[Fact]) -> None:
        self._profile, self._attack = profile, attack
        self.knocks_down = tsm <= shooting.KNOCKS_DOWN
        self.dice = (Check(DEFLECTOR, Need(abilities.of(profile).deflector_save)),)

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        if not shooting.shielded(self._profile, before, self._attack):
            return Outcome(before, True)
        if rolls[0]:
            return Outcome(before, False)
        return Outcome(replace(before, shields_down=before.shields_down + self.knocks_down), True)


class LivingMetal(Shields):
    """It stops every hit, and loses a point unless a D6 beats the TSM."""

    def __init__(self, profile: Profile, condition: Condition, tsm: int, attack: Set[Fact]) -> None:
        super().__init__(profile, condition, tsm, attack)
        if self.knocks_down and shooting.shielded(profile, condition, attack):
            self.dice = (Check(LIVING_METAL, Need(min(NEVER, 1 - tsm))),)

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        if any(rolls) and shooting.shielded(self._profile, before, self._attack):
            return Outcome(before, False)
        return super().outcome(before, ())


def shields(profile: Profile, condition: Condition, tsm: int, attack: Set[Fact]) -> Step:
    if abilities.of(profile).living_metal:
        return LivingMetal(profile, condition, tsm, attack)
    if abilities.of(profile).deflectors and shooting.shielded(profile, condition, attack):
        return Deflectors(profile, tsm, attack)
    return Shields(profile, condition, tsm, attack)


class Saving(Step):
    """No die is rolled for a save that cannot fail or cannot succeed."""

    def __init__(self, test: Test, need: Need) -> None:
        self.check = Check(test, need)
        if 1 < need.number < NEVER:
            self.dice = (self.check,)

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        saved = rolls[0] if rolls else self.check.need.number <= 1
        return Outcome(before, not saved)


class VariableSaving(Step):
    """One die picks the armour and another saves. Play asks for the second only if it matters."""

    _ARMOUR = Die("variable-save", 6, "variable save", "1-2 is 1+, 3-4 is 2+, 5-6 is 3+")
    _TABLE = Die(
        "where-it-hits", 6, "where it hits", "1-3 passes through, 4-5 is a save, 6 has none"
    )

    def __init__(self, by_face: Sequence[Need], is_a_table: bool) -> None:
        self._by_face = by_face
        self.pick = self._TABLE if is_a_table else self._ARMOUR
        self.dice = (self.pick, Die("save", 6, "save"))

    def picked(self, face: int) -> Saving:
        return Saving(SAVE, self._by_face[face - 1])

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        return Outcome(before, rolls[1] < self._by_face[rolls[0] - 1].number)


class Rewarded(Step):
    """A Chaos Reward card negates each failed save, while there are enough."""

    def __init__(self, cost: int, held: int) -> None:
        self.cost, self._held = cost, held

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        spent = before.rewards_spent + self.cost
        if spent > self._held:
            return Outcome(before, True)
        return Outcome(replace(before, rewards_spent=spent), False)


class Harming(Step):
    def __init__(self, damage: Damage, mechanic: bool) -> None:
        self.damage = damage
        if die := damage.die:
            self.dice = (die,)
            if mechanic and damage.has_table:
                self.dice = (die, Check(MECHANIC, Need(shooting.HEALER_SAVE)))

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        if before.destroyed:
            return Outcome(before, False)
        face = rolls[0] if rolls else None
        after, why = self.damage.fail_save(before, face, mended=any(rolls[1:]))
        return Outcome(after, False, why)


class Stopping(Step):
    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        return Outcome(before, False)


NOTHING = Step()
STOP = Stopping()


class Shot(NamedTuple):
    """The steps in the order in which their dice are rolled."""

    dice: Step = NOTHING
    to_hit: Step = NOTHING
    after_a_six: Step = NOTHING
    hits: Step = NOTHING
    shields: Step = NOTHING
    field: Step = NOTHING
    save: Step = NOTHING
    save_again: Step = NOTHING
    reward: Step = NOTHING
    healer: Step = NOTHING
    fatal: Step = NOTHING
    harm: Step = NOTHING


class Branch(Protocol):
    @property
    def shot(self) -> Shot: ...


class Fork(Step):
    """Its dice turn one shot into none, one or several, which go on from the next step."""

    def __init__(
        self,
        dice: tuple[Check | Die, ...],
        branches: Callable[[Sequence[int]], Sequence[Branch]],
        says: Callable[[Sequence[int]], str] = lambda _: "",
    ) -> None:
        self.dice, self.branches, self.says = dice, branches, says


class Sixes(Fork):
    """Its die is how a hit fell, and its highest face is a 6. Play reads the dice that hit."""


def hitting(need: Need) -> tuple[Step, Step]:
    if need.number <= 1:
        return NOTHING, NOTHING
    if again := shooting.after_a_six(need):
        return ToHit(Check(TO_HIT_FIRST, need, on_the_die=6)), ToHit(Check(TO_HIT_AGAIN, again))
    if need.number > NEVER:
        return ToHit(Check(TO_HIT, need, on_the_die=NEVER)), NOTHING
    return ToHit(Check(TO_HIT, need)), NOTHING


def own_save(facts: Facts) -> Step:
    """The model's own save, where neither the player nor the attack gives another."""
    by_face = shooting.variable_saves(facts)
    if len({need.number for need in by_face}) > 1:
        return VariableSaving(by_face, bool(facts.roller.ability.hit_table))
    return Saving(SAVE, shooting.to_save(facts, None))


def field(need: Need) -> Step:
    return Saving(FIELD_SAVE, need) if need.number < NEVER else NOTHING


def healing(damage: Damage, healer: Healer | None) -> Step:
    """A Medic's or Mechanic's further save. On a table it improves the result instead."""
    if healer is None or damage.has_table:
        return NOTHING
    return Saving(HEALERS[healer], Need(shooting.HEALER_SAVE))


ATTACKERS_DICE = 2


def is_greater_daemon(profile: Profile) -> bool:
    ability = abilities.of(profile)
    return ability.daemonic and "Creates Fear" in ability.dread


def _daemons_dice(profile: Profile) -> int:
    name = known_as(profile).casefold()
    if is_greater_daemon(profile) or "avatar" in name:
        return 3
    return 2 if re.search("wraithguard|wraithlord|dreadn[ao]ught", name) else 1


class Duel(Step):
    def __init__(self, kind: str, target: Profile) -> None:
        theirs = _daemons_dice(target) if kind == "daemon" else 1
        self.dice = (Die("psyker-die", 6, "psyker's die"),) * ATTACKERS_DICE + (
            Die("target-die", 6, "target's die"),
        ) * theirs
        self.terms = f"its {ATTACKERS_DICE}D6 must beat {theirs}D6"

    def outcome(self, before: Condition, rolls: Sequence[int]) -> Outcome:
        return Outcome(before, sum(rolls[:ATTACKERS_DICE]) > sum(rolls[ATTACKERS_DICE:]))

    @staticmethod
    def backfires(rolls: Sequence[int]) -> bool:
        return sum(rolls[ATTACKERS_DICE:]) >= 2 * sum(rolls[:ATTACKERS_DICE])
