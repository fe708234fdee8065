"""Who fits into a transport, and who gets out of a wrecked one."""

from collections.abc import Sequence

from core.army.abilities import has
from core.army.model import Profile
from core.factions.vocabulary.effects import Modifier
from core.rules import classes
from core.rules.modifiers import NEVER, Need
from core.rules.special import abilities

BAIL_OUT = 4


def is_transport(profile: Profile) -> bool:
    return abilities.of(profile).capacity > 0


def _places(profile: Profile) -> int:
    return 2 if abilities.of(profile).bulky else classes.of(profile).places


def _places_beside_cavalry(profile: Profile) -> float:
    """Three places hold one cavalry stand or two with jump packs, and never a walker."""
    if profile.type != "infantry":
        return 3 if profile.type == "cavalry" else 0
    return max(_places(profile), 1.5 if has(profile, "jump packs") else 1)


def has_room(transport: Profile, aboard: Sequence[Profile], stand: Profile) -> bool:
    ability, kind = abilities.of(transport), classes.of(stand)
    if not ability.capacity:
        return False
    if ability.carries_anything:
        return kind.pinning < classes.KNIGHT
    if kind.towed:
        # A transport on the ground tows one gun, on top of what it carries.
        return not ability.airborne and not any(classes.of(each).towed for each in aboard)
    places = _places_beside_cavalry if ability.carries_cavalry else _places
    return places(stand) > 0 and sum(map(places, (*aboard, stand))) <= ability.capacity


def to_bail_out(profile: Profile, tsm: int) -> Need:
    """4+ with the weapon's TSM, or the stand's own better or fixed save."""
    if not (_places(profile) or classes.of(profile).towed):
        return Need(NEVER, because="too large to bail out")
    save = profile.save
    base = min(BAIL_OUT, (save and save.armour) or NEVER)
    modifiers = (Modifier("TSM", "save", tsm),) if tsm else ()
    best = Need(min(NEVER, base - tsm), base, modifiers)
    if save and save.fixed and save.fixed < best.number:
        return Need(save.fixed, because="fixed")
    return best
