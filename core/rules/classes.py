"""What a model's type means: its size, who can heal it, and what room it takes in a transport."""

from typing import NamedTuple

from core.army.model import Profile
from core.rules import abilities
from core.rules.abilities import Healer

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
