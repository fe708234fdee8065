"""What an attack can tell of the model that it is made against."""

from functools import lru_cache

from core.army.model import Profile, Save
from core.rules import abilities, classes
from core.rules.modifiers import Fact

_ROBOTIC = {"robot", "robotic", "artificial intelligence"}
_ON_FOOT = ("infantry", "cavalry")


@lru_cache(maxsize=1024)
def as_enemy(profile: Profile) -> frozenset[Fact]:
    ability, kind, save = abilities.of(profile), classes.of(profile), profile.save or Save()
    names = {*profile.abilities, *(rule.name.casefold() for rule in profile.rules)}
    robotic = not names.isdisjoint(_ROBOTIC)
    light = profile.type in _ON_FOOT or (profile.type == "light artillery" and not robotic)
    holds: dict[Fact, object] = {
        "against a small ground target": classes.is_small_ground_target(profile),
        "against a giant": kind.is_giant,
        "against a Knight or more": kind.pinning >= classes.KNIGHT,
        "against infantry": profile.type == "infantry",
        "against infantry or cavalry": profile.type in _ON_FOOT,
        "against light troops": light and not save.fixed,
        "against a save": save.armour
        or save.fixed
        or ability.variable_save
        or kind.pinning == classes.TITAN,
        "against morale": profile.morale and not ability.fearless,
        "against the mindless": robotic or "inorganic" in names,
        "against the immune to chaos": ability.immune_to_chaos,
        "against the aerial": ability.airborne or ability.skims,
        "against a flyer": ability.flies,
    }
    return frozenset(fact for fact, true in holds.items() if true)
