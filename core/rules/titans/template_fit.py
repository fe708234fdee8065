"""Which template a model uses, and which of its parts carry the model's weapons."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from core.army.model import Profile, Save
from core.army.template import Fit, Template
from core.rules import damage
from core.text import plain

TEMPLATE_TYPES = ("titan", "praetorian", "bio-titan")

# A model's own name or an upgrade may follow, as in 'Warlord (Deus Irae)'.
_QUALIFIER = re.compile(r"""[(\[:,"\u201c]| [-'\u2018]""")
_FILLERS = frozenset({"the", "titan", "bio", "class", "battle", "chaos", "ork", "tyranid", "slann"})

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

_F = TypeVar("_F", bound=Fit)


def may_have_template(name: str, kind: str) -> bool:
    """An Ork Warlord is no titan, but a 'Warlord Titan' is one though its type was left out."""
    return kind in TEMPLATE_TYPES or bool(re.search(r"\b(titan|gargant)s?[ \d]*$", plain(name)))


def unit_key(name: str) -> tuple[str, ...]:
    """The words that tell one unit from another, so that 'Warlord Titans 2' is 'Warlord'."""
    words = re.findall(r"[^\W\d_]+", _QUALIFIER.split(plain(name))[0])
    kept = (word for word in words if not {word, word.removesuffix("s")} & _FILLERS)
    return tuple(word.removesuffix("s") for word in kept)


def fitting(fits: Iterable[_F], name: str, faction: str, kind: str) -> _F | None:
    """The one template for a model of this name, faction and type. In doubt there is none."""
    key = unit_key(name)
    if not key or not may_have_template(name, kind):
        return None
    fits = list(fits)
    named = [fit for fit in fits if key in map(unit_key, fit.units)]
    found = (
        [fit for fit in named if any(each in plain(faction) for each in fit.factions)]
        or [fit for fit in named if not fit.factions]
        or [fit for fit in fits if key == unit_key(fit.name)]
    )
    return found[0] if len(found) == 1 else None


def fitted(profile: Profile, template: Template) -> Profile:
    """The model with this template, and with its saves if it is a bio-titan that has none."""
    profile = replace(profile, template=template.name)
    if template.saves and profile.save is None:
        front, side, rear = template.saves
        unread = tuple(item for item in profile.unread if item.field != "save")
        return replace(profile, save=Save(front, side=side, rear=rear), unread=unread)
    return profile


def suits(profile: Profile, template: Template) -> bool:
    """A file that gives a titan wounds, or a bio-titan none, has a rule of its own for it."""
    takes_markers = damage.kind(profile).takes_markers
    return profile.type in TEMPLATE_TYPES and takes_markers == bool(template.saves)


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
