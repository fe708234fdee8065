"""A player's own names and notes. They go on last, so that no rule can depend on them."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import Card, Profile
from core.text import LONGEST_NAME, clean
from saves.armies.notes import as_rules


class WeaponLabel(NamedTuple):
    modes: tuple[str, ...]  # Its model has a weapon of each of these names for it.
    name: str
    notes: str


class ModelLabel(NamedTuple):
    name: str = ""
    notes: str = ""
    weapons: tuple[WeaponLabel, ...] = ()
    detachment: str = ""


class CardLabel(NamedTuple):
    name: str
    notes: Sequence[str]
    models: Sequence[ModelLabel]  # There is one for each miniature, in order.


def remark(kind: str, own_name: str, notes: str) -> str:
    """The name and notes of something that has no place of its own for them."""
    whose = f"{own_name} ({kind})" if own_name else kind
    if notes:
        return f"{whose}: {notes}"
    return whose if own_name else ""


def labelled(card: Card, label: CardLabel) -> Card:
    labels = iter(label.models)
    models = [
        _labelled_model(profile, own, len(list(like)))
        for profile in card.models
        for own, like in groupby(islice(labels, profile.count))
    ]
    rules = (*as_rules(label.notes), *card.rules)
    if label.name:
        card = replace(card, counts_as=card.name)
    return replace(card, name=label.name or card.name, models=tuple(models), rules=rules)


def _labelled_model(profile: Profile, label: ModelLabel, count: int) -> Profile:
    weapons = list(profile.weapons)
    unclaimed = dict(enumerate(profile.weapons))
    for own in label.weapons:
        for mode in own.modes:
            place = next((at for at, each in unclaimed.items() if each.name == mode), None)
            if place is None:
                continue
            weapon = unclaimed.pop(place)
            # Its kind stays in its name, by which a template knows where it is mounted.
            name = remark(weapon.name, own.name, "")[:LONGEST_NAME].strip() or weapon.name
            weapons[place] = replace(weapon, name=name, notes=clean(f"{weapon.notes} {own.notes}"))
    return replace(
        profile,
        name=label.name or profile.name,
        counts_as=profile.name if label.name else "",
        count=count,
        detachment=label.detachment,
        weapons=tuple(weapons),
        notes=clean(f"{profile.notes} {label.notes}"),
    )
