"""A weapon that a model has both as a line of its profile and as a profile of its own."""

import re

from msgspec.structs import replace

from core.army.model import Profile, Weapon
from core.notation.fields import squeezed
from core.notation.weapon_text import numbers_text
from saves.armies.battlescribe import rules as named
from saves.armies.warnings import keep

_OF_EITHER = (
    *("penetrating", "wound_die", "slay", "ethereal", "no_regeneration", "ignores_cover"),
    *("ignores_shields", "anti_aircraft", "warp", "ammunition", "range", "notes"),
)


def once_each(profile: Profile, lines: int, free: set[int]) -> Profile:
    """Its first weapons are its `lines`. A namesake that was paid for is one more weapon.

    The two are made one in the line's place, so that the line's number still names it.
    """
    weapons, spare = list(profile.weapons), sorted(free)
    for place, line in enumerate(weapons[:lines] if free else ()):
        twins = [each for each in spare if _stem(weapons[each]) == _stem(line)]
        if not twins:
            continue
        spare.remove(twins[0])
        full = weapons[twins[0]]
        weapons[place] = _joined(line, full)
        # One line may add up the dice of several copies.
        if _numbers(line) != _numbers(full) or line.dice not in (full.dice, full.dice * len(twins)):
            weapons[place] = _joined(full, line)
            text = f"its own profile has {numbers_text(full)}, but its model's line is used"
            profile = keep(profile, "rule", f"{line.name}: {text}")
    kept = (each for place, each in enumerate(weapons) if place not in free or place in spare)
    return replace(profile, weapons=tuple(kept))


def _stem(weapon: Weapon) -> str:
    return squeezed(re.sub(r"(?i)^\d ?x |\((?:left|right)\)", "", weapon.name))


def _numbers(weapon: Weapon) -> tuple[object, ...]:
    rolls = weapon.dice_roll, weapon.barrage_roll, weapon.tsm_roll
    return weapon.barrage, weapon.hit, weapon.tsm, *rolls


def _joined(other: Weapon, main: Weapon) -> Weapon:
    """The main one's numbers, with the rules of both and a side that either name gives."""
    said = {field: getattr(main, field) or getattr(other, field) for field in _OF_EITHER}
    name = other.name if other.name.startswith(main.name) else main.name
    return replace(main, name=name, rules=named.merged(main.rules, other.rules), **said)
