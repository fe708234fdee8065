"""From the facts of a roll to the modifiers that hold. The prompt, log and odds all ask here."""

from typing import NamedTuple

from core.army.model import Profile
from core.rules import abilities
from core.rules.factions import ANY_OTHER, Faction
from core.rules.modifiers import GENERAL, Fact, Modifier, Need, Roll, total
from core.rules.orders import Order
from core.rules.wounds import Condition


class Party(NamedTuple):
    """A model as the rules see it."""

    profile: Profile
    condition: Condition = Condition()
    order: Order = "none"
    faction: Faction = ANY_OTHER


# This stands in for a firer that the players have not named.
ANYONE = Party(Profile(""))


class Facts(NamedTuple):
    roller: Party
    enemy: Party = ANYONE
    situation: frozenset[Fact] = frozenset()
    given: tuple[Modifier, ...] = ()  # These come with the command, as a weapon's TSM does.

    @property
    def true(self) -> frozenset[Fact]:
        roller = self.roller
        own = abilities.of(roller.profile).facts
        return self.situation | {roller.order, roller.condition.status, *own}

    def turned_round(self) -> "Facts":
        return Facts(self.enemy, self.roller, self.situation)

    def giving(self, source: str, roll: Roll, change: int) -> "Facts":
        return self._replace(given=(*self.given, Modifier(source, roll, change)))

    def adding(self, *facts: Fact) -> "Facts":
        return self._replace(situation=self.situation.union(facts))


def modifiers(roll: Roll, facts: Facts) -> tuple[Modifier, ...]:
    true = facts.true
    rows = (*facts.given, *GENERAL, *abilities.of(facts.roller.profile).modifiers)
    found = [row for row in rows if row.roll == roll and row.change and row.holds(true)]
    if roll == "to hit":
        found += modifiers("to be hit", facts.turned_round())
    return tuple(found)


def need(roll: Roll, base: int, facts: Facts) -> Need:
    found = modifiers(roll, facts)
    return Need(base - total(found), base, found)
