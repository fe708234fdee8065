"""From the facts of a roll to the modifiers that hold. The prompt, log and odds all ask here."""

from collections.abc import Iterator
from typing import NamedTuple

from core import factions
from core.army.damage_tables import Lasting
from core.army.model import Profile, Roll
from core.factions import ANY_OTHER, Faction
from core.factions.vocabulary.conditions import Fact
from core.factions.vocabulary.effects import Effect, Modifier
from core.rules import classes
from core.rules.modifiers import GENERAL, NEVER, Need, total
from core.rules.orders import Order
from core.rules.special import abilities
from core.rules.wounds import Condition


class Party(NamedTuple):
    """A model as the rules see it."""

    profile: Profile
    condition: Condition = Condition()
    order: Order = "none"
    faction: Faction = ANY_OTHER
    claimed: tuple[Effect, ...] = ()  # These last on it, or are claimed for this roll.
    is_winning: bool = False

    @property
    def ability(self) -> Effect:
        return abilities.with_more(abilities.of(self.profile), self.claimed)


# This stands in for a firer that the players have not named.
ANYONE = Party(Profile(""))


_OF_DAMAGE: dict[Lasting, Fact] = {"immobilised": "immobile", "-1 to hit": "impaired"}


class Facts(NamedTuple):
    roller: Party
    enemy: Party = ANYONE
    situation: frozenset[Fact] = frozenset()
    given: tuple[Modifier, ...] = ()  # These come with the command, as a weapon's TSM does.
    turn: int = 1

    @property
    def true(self) -> frozenset[Fact]:
        roller = self.roller
        own = roller.ability.facts
        true = self.situation | {roller.order, roller.condition.status, *own, *self._of_enemy()}
        if roller.is_winning:
            true |= {"winning"}
        return true.union(
            fact for effect, fact in _OF_DAMAGE.items() if roller.condition.suffers(effect)
        )

    def _of_enemy(self) -> Iterator[Fact]:
        enemy = self.enemy
        if enemy.faction is factions.ORKS:
            yield "against orks"
        if enemy.order == "fall-back":
            yield "against the fleeing"
        if enemy.faction is factions.CHAOS:
            yield "against chaos"
        if enemy.faction is factions.TYRANIDS:
            yield "against tyranids"
        shields = abilities.shields(enemy.profile)
        if shields > enemy.condition.shields_down and not enemy.condition.suffers("shields off"):
            yield "against shields"
        seen = classes.as_enemy(enemy.profile)
        if enemy.claimed:
            yield from enemy.ability.seen_as
            seen = seen - {"against morale"} if enemy.ability.fearless else seen
        yield from seen

    def turned_round(self) -> "Facts":
        return Facts(self.enemy, self.roller, self.situation, turn=self.turn)

    def giving(self, source: str, roll: Roll, change: int) -> "Facts":
        return self._replace(given=(*self.given, Modifier(source, roll, change)))

    def adding(self, *facts: Fact) -> "Facts":
        return self._replace(situation=self.situation.union(facts))


def modifiers(roll: Roll, base: int, facts: Facts) -> tuple[Modifier, ...]:
    true = facts.true
    found: list[Modifier] = []
    for row in (*facts.given, *GENERAL, *facts.roller.ability.modifiers):
        if row.roll != roll or not row.when.holds(true):
            continue
        if row.doubles:
            row = row._replace(change=base)
        if row.repeats:
            row = _repeating(row, found)
        if row.halves:
            row = row._replace(change=min(0, base // 2 - base))
        if row.change and (not row.cancels or _is_yet_to_cancel(row.cancels, found)):
            found.append(row)
    for row in facts.enemy.ability.inflicts:
        if row.roll == roll and row.when.holds(facts.turned_round().true):
            row = _repeating(row, found) if row.repeats else row
            found += [row] if row.change else []
    if roll == "to hit":
        found += modifiers("to be hit", base, facts.turned_round())
    return tuple(found)


def _repeating(row: Modifier, found: list[Modifier]) -> Modifier:
    return row._replace(change=total(each for each in found if each.source == row.repeats))


def _is_yet_to_cancel(source: str, found: list[Modifier]) -> bool:
    cancelled = any(each.cancels == source for each in found)
    return not cancelled and any(each.source == source for each in found)


def need(roll: Roll, base: int, facts: Facts) -> Need:
    found = modifiers(roll, base, facts)
    return Need(base - total(found), base, found)


def fixed_save(facts: Facts, comes_first: bool = False) -> Need:
    """The best fixed save that the model's abilities give it."""
    true, best = facts.true, Need(NEVER)
    for save in facts.roller.ability.saves:
        if save.comes_first == comes_first and save.when.holds(true):
            number = min(6, save.number + facts.turn - 1) if save.fades else save.number
            if number < best.number:
                best = Need(number, because=save.source)
    return best


def depends_on(profile: Profile, fact: Fact) -> bool:
    """Whether the players' saying so could change one of the model's own modifiers."""
    ability = abilities.of(profile)
    return any(fact in row.when.every for row in (*ability.modifiers, *ability.dice))
