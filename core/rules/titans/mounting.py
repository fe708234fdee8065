"""Which parts of a template carry its model's weapons."""

import re
from collections.abc import Sequence

from core.army.template import Template
from core.text import plain

# Each of the catalogues' words for a place has the templates' words for it.
_PLACES = {
    "any arm": ("arm",),
    "any carapace": ("carapace", "torso"),
    "any turret": ("shoulder",),
    "any centerline": ("belly",),
    "any head": ("head",),
    "any tail": ("tail",),
    "any upgrade": (),
}
# Any other label may be the kind of a gun that its player has renamed. Orks name their shells.
_A_MODE = r"mode|\d ?cm|\b(?:fire|klanger|banger)\b"
_NO_MOUNTS = ("any centerline", "any head", "any tail")


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", plain(text))


def place_named(group: str) -> str:
    """Where the weapons of a catalogue's group go, as 'Warlord Titan Arm Weapons' says."""
    places = (f"any {word.removesuffix('s')}" for word in plain(group).split())
    return next((place for place in places if place in _PLACES), "")


def carriers(
    template: Template, weapons: Sequence[str], placed: Sequence[str] = ()
) -> tuple[tuple[str, ...], ...]:
    """For each weapon's name, the parts that carry it. It is lost when all of them are out.

    `placed` has the part that a player gave each, or a kind such as 'any arm'. A name may also
    say its place, as 'Gatling Blaster (left arm)' does, or a part may know the weapon. The
    others take the free mounts in order, and any left over have no part.
    """
    placed = [*placed, *[""] * (len(weapons) - len(placed))]
    found = [_known_carriers(template, _letters(weapon)) for weapon in weapons]
    for index, name in enumerate(placed):
        if any(part.name == name for part in template.parts):
            found[index] = (name,)
    taken = {name for names in found for name in names}
    free = [part.name for part in template.parts if part.mount and part.name not in taken]
    unplaced = [modes for modes in _by_gun(weapons) if not all(found[index] for index in modes)]
    for modes in sorted(unplaced, key=lambda modes: placed[modes[0]] not in _PLACES):
        known = next(filter(None, (found[index] for index in modes)), None)
        parts = known or _take_a_mount(template, free, placed[modes[0]])
        for index in modes:
            found[index] = found[index] or parts
    return tuple(found)


def _by_gun(weapons: Sequence[str]) -> list[list[int]]:
    """The places of each gun's modes, which follow each other with a label in brackets."""
    guns: list[list[int]] = []
    for index, name in enumerate(weapons):
        earlier = [weapons[each] for each in guns[-1]] if guns else []
        gun, bracket, label = name.partition(" (")
        is_a_mode = bracket and re.search(_A_MODE, plain(label)) and name not in earlier
        if is_a_mode and earlier and earlier[0].partition(" (")[0] == gun:
            guns[-1].append(index)
        else:
            guns.append([index])
    return guns


def _take_a_mount(template: Template, free: list[str], place: str) -> tuple[str, ...]:
    def is_there(name: str) -> bool:
        return place not in _PLACES or any(word in name.split() for word in _PLACES[place])

    if mount := next(filter(is_there, free), None):
        free.remove(mount)
        return (mount,)
    # A head or a belly is no mount, but is where such a weapon is.
    others = [part.name for part in template.parts if not part.mount and is_there(part.name)]
    return tuple(others[:1]) if place in _NO_MOUNTS else ()


def _known_carriers(template: Template, weapon: str) -> tuple[str, ...]:
    armed = [part for part in template.parts if part.mount or part.weapons]
    if placed := tuple(part.name for part in armed if _letters(part.name) in weapon):
        return placed
    # The longest name wins, so that an aft burst cannon is not also the burst cannon.
    known = [_letters(each) for part in armed for each in part.weapons if _letters(each) in weapon]
    best = max(known, key=len, default="")
    return tuple(part.name for part in armed if best and best in map(_letters, part.weapons))
