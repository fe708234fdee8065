"""Which template a model uses."""

import re
from collections.abc import Iterable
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
