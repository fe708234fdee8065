"""What a model's type means: its size, its healer, its room, and what an attack can tell of it."""

from functools import lru_cache
from typing import NamedTuple

from core.army.model import NO_TEMPLATE, Profile, Save
from core.factions.vocabulary.conditions import Fact
from core.factions.vocabulary.effects import Healer
from core.rules.special import abilities, rows

KNIGHT = 4
TITAN = 5


class UnitClass(NamedTuple):
    pinning: int  # The pinning classes run from 1 to 5.
    healer: Healer | None = None
    places: int = 0  # It takes so many in an ordinary transport, which cannot carry it if none.
    towed: bool = False
    is_titan: bool = False
    is_giant: bool = False


_VEHICLE = UnitClass(3, "mechanic")
_TITAN = UnitClass(TITAN, is_titan=True, is_giant=True)
CLASSES = {
    "infantry": UnitClass(1, "medic", places=1),
    "light artillery": UnitClass(1, towed=True),
    "artillery": UnitClass(1, towed=True),
    "cavalry": UnitClass(2, "medic"),
    "walker": UnitClass(2, "mechanic", places=2),
    "vehicle": _VEHICLE,
    "skimmer": _VEHICLE,
    "flyer": _VEHICLE,
    "floater": _VEHICLE,
    "heavy artillery": UnitClass(3),
    "superheavy": UnitClass(KNIGHT, "mechanic", is_giant=True),
    "knight": UnitClass(KNIGHT),
    "praetorian": UnitClass(TITAN, is_giant=True),
    "titan": _TITAN,
    "bio-titan": _TITAN,
}
_ANY_OTHER = UnitClass(3)


def of(profile: Profile) -> UnitClass:
    return CLASSES.get(profile.type, _ANY_OTHER)


def is_dwarfed(profile: Profile, by: Profile) -> bool:
    """True of anything smaller than a Knight, against a titan or a bio-titan."""
    return of(by).is_titan and of(profile).pinning < KNIGHT


def can_pin(profile: Profile, other: Profile) -> bool:
    theirs = abilities.of(other)
    if theirs.airborne or (theirs.skims and not abilities.of(profile).skims):
        return False
    return profile.type not in CLASSES or of(profile).pinning >= of(other).pinning


def is_small_ground_target(profile: Profile) -> bool:
    ability = abilities.of(profile)
    return of(profile).pinning < TITAN and not (ability.airborne or ability.skims)


_ON_FOOT = ("infantry", "cavalry")


@lru_cache(maxsize=1024)
def as_enemy(profile: Profile) -> frozenset[Fact]:
    ability, kind, save = abilities.of(profile), of(profile), profile.save or Save()
    found = [*map(rows.named, (*profile.abilities, *(rule.name for rule in profile.rules)))]
    natures = {row.nature for row in found if row}
    robotic = "robotic" in natures
    light = profile.type in _ON_FOOT or (profile.type == "light artillery" and not robotic)
    holds: dict[Fact, object] = {
        "against a small ground target": is_small_ground_target(profile),
        "against a giant": kind.is_giant,
        "against a Knight or more": kind.pinning >= KNIGHT,
        "against infantry": profile.type == "infantry",
        "against infantry or cavalry": profile.type in _ON_FOOT,
        "against light troops": light and not save.fixed,
        "against a save": save.armour
        or save.fixed
        or ability.variable_save
        or kind.pinning == TITAN,
        "against morale": profile.morale and not ability.fearless,
        "against the mindless": robotic or "inorganic" in natures,
        "against the immune to chaos": ability.immune_to_chaos,
        "against the aerial": ability.airborne or ability.skims,
        "against a flyer": ability.flies,
        "against a psyker": any(row and (row.powers or row.name == "Psyker") for row in found),
        "against a template": kind.pinning == TITAN or profile.template not in ("", NO_TEMPLATE),
        "against a titan": kind.is_titan,
        "against a vehicle or more": kind.pinning >= _VEHICLE.pinning,
        "against 1+ armour": save.armour == 1 and kind.pinning < TITAN,
        "against daemons": ability.daemonic,
    }
    return frozenset(fact for fact, true in holds.items() if true)
