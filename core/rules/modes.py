"""The ways in which one gun can fire. Each is a weapon in its model's list, and only one fires."""

import re
from collections.abc import Sequence

from core.army.model import Weapon

_A_PLACE = r"\b(?:arm|carapace|head|belly|left|right|fore|aft|front|rear|top)\b"
_A_BAND = r"\d ?cm|\b(?:short|medium|long)\b"


def _apart(weapon: Weapon) -> tuple[str, str]:
    gun, _, label = weapon.name.casefold().partition(" (")
    return gun, label


def places(weapons: Sequence[Weapon], place: int) -> list[int]:
    """The modes of the gun at this place. They follow each other, with labels in brackets."""
    guns: list[list[int]] = []
    for number, weapon in enumerate(weapons, 1):
        gun, label = _apart(weapon)
        earlier = [_apart(weapons[each - 1]) for each in guns[-1]] if guns else []
        is_a_mode = (
            label
            and not (re.search(_A_PLACE, label) or gun in label)
            and (gun, label) not in earlier
        )
        if is_a_mode and earlier and earlier[0][0] == gun:
            guns[-1].append(number)
        else:
            guns.append([number])
    return next((each for each in guns if place in each), [place])


def is_a_later_one(weapons: Sequence[Weapon], place: int) -> bool:
    if not 0 < place <= len(weapons) or "(" not in weapons[place - 1].name:
        return False
    return " (mode " in weapons[place - 1].name or places(weapons, place)[0] != place


def bands(weapons: Sequence[Weapon], place: int) -> dict[int, int]:
    """If the gun has a mode for each band of range, how many centimetres each reaches."""
    if not 0 < place <= len(weapons) or not re.search(_A_BAND, _apart(weapons[place - 1])[1]):
        return {}
    reaches = {each: re.findall(r"\d+", weapons[each - 1].range) for each in places(weapons, place)}
    is_banded = len(reaches) > 1 and all(reaches.values())
    return {each: int(numbers[-1]) for each, numbers in reaches.items()} if is_banded else {}


def at_rest(weapons: Sequence[Weapon], place: int) -> int:
    """The gun's mode for a model that has not moved, or else this one."""
    if not 0 < place <= len(weapons):
        return place
    resting = (
        each for each in places(weapons, place) if "stationary" in _apart(weapons[each - 1])[1]
    )
    return next(resting, place)
