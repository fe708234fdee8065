"""A line that only points to a weapon which its model has from a profile or an ability."""

import re

from msgspec.structs import replace

from core.army.model import Profile
from core.notation.fields import squeezed
from core.rules.special import abilities, rows

_POINTER = r"([^:]+?)(?: ?(?::| - )(?:[^+]*(?:see|special|varies)\D*)?)?"


def named_in(line: str) -> str:
    """The weapon's name, if the line is one such as 'Nova Cannon - See weapon profile'."""
    found = re.fullmatch(_POINTER, line.strip(), re.IGNORECASE)
    return found[1] if found else ""


def has_weapon(profile: Profile, name: str) -> bool:
    """A power that it can cast is as good as one."""
    names = [squeezed(weapon.name) for weapon in abilities.weapons(profile)]
    names += (squeezed(power.name) for power in rows.powers(profile))
    found = (rows.named(rule.name) for rule in profile.rules)
    names += (squeezed(row.name) for row in found if row and row.powers)
    return bool(squeezed(name)) and any(each.startswith(squeezed(name)) for each in names)


def followed(profile: Profile) -> Profile:
    """The profile with no warning about such a line."""
    pointers = [
        item
        for item in profile.unread
        if item.field == "weapon" and has_weapon(profile, named_in(item.text))
    ]
    return replace(profile, unread=tuple(item for item in profile.unread if item not in pointers))
