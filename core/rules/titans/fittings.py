"""A titan's fists and other fittings: where they are, and what it loses with them."""

from functools import lru_cache

from msgspec.structs import replace

from core.army.abilities import without_ability, without_number
from core.army.model import Fitting, Profile
from core.army.template import Template
from core.rules.special import abilities, rows
from core.rules.special.grants import grant_of
from core.rules.titans import parts
from core.rules.titans.mounting import carriers
from core.rules.wounds import Condition


def of(profile: Profile) -> tuple[Fitting, ...]:
    """Those that its file lists, and then those that it has only as abilities."""
    given = {name for each in profile.fittings for name in grant_of(each.name).abilities}
    names = (without_number(name) for name in profile.abilities if name not in given)
    others = map(rows.of_ability, names)
    return (
        *profile.fittings,
        *(Fitting(row.name, row.mount) for row in others if row and row.mount),
    )


def carried(template: Template, profile: Profile) -> list[tuple[str, tuple[str, ...]]]:
    """The name of each gun and then of each fitting, with the parts that carry it."""
    guns, fittings = parts.mounts(template, profile.weapons), of(profile)
    names = [each.name for each in profile.weapons] + [each.name for each in fittings]
    # The guns keep their parts, and the fittings share what is left.
    placed = [where[0] if where else "any upgrade" for where in guns]
    found = carriers(template, names, [*placed, *(each.mount for each in fittings)])
    return list(zip(names, (*guns, *found[len(guns) :]), strict=True))


@lru_cache(maxsize=64)
def as_damaged(template: Template, condition: Condition, profile: Profile) -> Profile:
    """The model without the fittings whose parts are out of action, or their abilities."""
    fittings, out = of(profile), parts.out_of_action(condition)
    if not (fittings and out):
        return profile
    places = carried(template, profile)[len(profile.weapons) :]
    working = tuple(
        fitting
        for fitting, (_, where) in zip(fittings, places, strict=True)
        if not where or not out.keys() >= set(where)
    )
    kept = {name for each in working for name in grant_of(each.name).abilities}
    for name in {name for each in fittings for name in grant_of(each.name).abilities} - kept:
        profile = without_ability(profile, name)
    return replace(profile, fittings=working)


def weak_mounts(template: Template, profile: Profile) -> tuple[tuple[str, int], ...]:
    """The parts whose fitting thins their armour, each with the best save that is left to it."""
    if not abilities.of(profile).save_of_its_mount:
        return ()
    places = carried(template, profile)[len(profile.weapons) :]
    found = ((rows.named(name), where) for name, where in places)
    saves = ((row.effect_with(0).save_of_its_mount, where) for row, where in found if row)
    return tuple((part, save) for save, where in saves if save for part in where)


def lashes(profile: Profile) -> int:
    """What its fittings add to its anti-personnel roll."""
    found = (rows.named(each.name) for each in of(profile))
    return sum(row.effect_with(0).lashes for row in found if row)
