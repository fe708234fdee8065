"""Who takes morale tests, which tests a close combat calls for, and what failing does."""

from typing import Literal

from core import factions
from core.factions import Faction
from core.factions.vocabulary.effects import Dread
from core.rules import classes
from core.rules.modifiers import Need
from core.rules.needs import Facts, Party, need
from core.rules.special import abilities

Reason = Literal["break", "other", "rally", "engaged", "approach"] | Dread
Failure = Literal["instinct", "fall-back", "routs", "runs on", "afraid", "entranced", "stops"]

_FAILURES: dict[Reason, Failure] = {"Fear": "afraid", "Allure": "entranced", "approach": "stops"}


def test_name(faction: Faction) -> str:
    return "Hive Mind" if faction.hive_mind else "morale"


def takes_tests(party: Party) -> bool:
    ability = party.ability
    if party.faction.hive_mind:
        return not (ability.commands or ability.independent)
    return not ability.fearless


def can_fail(party: Party) -> bool:
    """A Morale of 1+ fails only when something makes the test harder."""
    base = party.profile.morale
    return takes_tests(party) and (base != 1 or need("morale", base, Facts(party)).number > 1)


def to_pass(base: int, facts: Facts) -> Need:
    needed = need("morale", max(base, facts.roller.ability.morale_at_best), facts)
    if needed.number < 2 and _fails_on_a_one(facts.roller, facts.enemy):
        return needed._replace(number=2, because="a 1 fails against the Daemonic")
    return needed._replace(number=min(7, max(1, needed.number)))


def _fails_on_a_one(party: Party, cause: Party) -> bool:
    immune = abilities.of(party.profile).immune_to_chaos
    return abilities.of(cause.profile).daemonic and not immune


def tests_on_meeting(party: Party, enemy: Party, charging: bool) -> list[Reason]:
    """The tests for the first round of a close combat. `charging` says that `party` began it."""
    own, its = party.ability, enemy.ability
    if party.faction.hive_mind or not (can_fail(party) or _fails_on_a_one(party, enemy)):
        return []
    if own.fearless or enemy.faction.name in own.unafraid_of:
        return []
    reasons: list[Reason] = ["engaged"] if party.order == "fall-back" else []
    of_the_warp = its.daemonic or enemy.faction is factions.CHAOS
    if enemy.condition.collapsed or (own.immune_to_chaos and of_the_warp):
        return reasons
    pins = classes.can_pin(enemy.profile, party.profile)
    if "Terror" in its.dread and pins:
        reasons.append("approach" if charging else "Terror")
    elif "Creates Fear" in its.dread and not charging:
        reasons.append("Creates Fear")
    if "Fear" in its.dread and pins:
        reasons.append("Fear")
    if "Reputation" in its.dread and party.faction is factions.ORKS and not charging:
        reasons.append("Reputation")
    if "Rot" in its.dread:
        reasons.append("Rot")
    if "Allure" in its.dread and "against the mindless" not in classes.as_enemy(party.profile):
        reasons.append("Allure")
    return reasons


def to_resist_musk(party: Party, enemy: Party) -> Need | None:
    """The test that it must pass, or die, after fighting this enemy."""
    is_immune = party.faction.hive_mind or party.ability.immune_to_chaos or not takes_tests(party)
    if is_immune or not (enemy.ability.musk and enemy.condition.stands and party.profile.morale):
        return None
    needed = to_pass(party.profile.morale, Facts(party, enemy))
    return needed._replace(number=max(2, needed.number))  # A 1 fails against Chaos [Chaos 4].


def failure(party: Party, reason: Reason) -> Failure:
    ability = abilities.of(party.profile)
    if party.faction.hive_mind:
        return "instinct"
    if reason == "rally":
        return "routs" if ability.flies or ability.static else "runs on"
    if party.order == "fall-back" or ability.static:
        return "routs"
    return _FAILURES.get(reason, "fall-back")


def may_rally(party: Party, turns_on_fall_back: int) -> bool:
    """It must first spend a whole turn running, unless it is a flyer."""
    return turns_on_fall_back > 0 or abilities.of(party.profile).flies
