"""A weapon that a catalogue names with no numbers, where they are to be had elsewhere."""

import re

from msgspec.structs import replace

from core.army.model import Profile, Unread
from core.notation.fields import squeezed
from core.notation.weapon_text import read_weapon
from core.rules.special import abilities

# The army books give these [Astartes, Militaris: the tables of unit statistics].
_FROM_THE_BOOKS = {
    "Mole Mortar": "150cm, 1BP (0), ignores cover, ignores shields",
    "Doomsday Cannon": "200cm, D6+3BP (-3)",
    "Leviathan Battlecannon Turret": "75cm, 1d 4+ (-2)",
    "Leviathan Lascannon Array": "75cm, 6d 5+ (-1)",
}
_POINTER = r"([^:]+?)(?: ?(?::| - )(?:\D*(?:see|special)\D*)?)?"


def named_in(line: str) -> str:
    """The weapon's name, if the line is one such as 'Nova Cannon - See weapon profile'."""
    found = re.fullmatch(_POINTER, line.strip(), re.IGNORECASE)
    return found[1] if found else ""


def has_weapon(profile: Profile, name: str) -> bool:
    names = (squeezed(weapon.name) for weapon in abilities.weapons(profile))
    return bool(squeezed(name)) and any(each.startswith(squeezed(name)) for each in names)


def filled(profile: Profile) -> Profile:
    """Its own profile, an ability or a book may give such a weapon, and settle its warning."""
    if not profile.unread:
        return profile
    left: list[Unread] = []
    for item in profile.unread:
        name = named_in(item.text) if item.field == "weapon" else ""
        if has_weapon(profile, name):
            continue
        if name in _FROM_THE_BOOKS and item.text.rstrip(":") == name:
            weapon = read_weapon(f"{name}: {_FROM_THE_BOOKS[name]}")
            profile = replace(profile, weapons=(*profile.weapons, weapon))
        else:
            left.append(item)
    return replace(profile, unread=tuple(left))
