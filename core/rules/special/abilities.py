"""A model's abilities as one effect, and the weapons and claims that they give it."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from core.army.abilities import without_number
from core.army.model import HouseRule, Profile, Weapon
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.claims import Claim
from core.factions.vocabulary.conditions import ALWAYS, when
from core.factions.vocabulary.effects import Effect, Modifier
from core.rules.special import rows

# Every model of these types has this ability, whatever its file says.
BY_TYPE = {
    "bio-titan": "all-around armour",
    "praetorian": "fires first",
    "skimmer": "skimmer",
    "flyer": "flyer",
    "floater": "floater",
}
_INFANTRY = Effect(facts=("armoured all round", "infantry"))

POINT_DEFENCE = Weapon("Point Defence", hit=6, range="15cm")


def of(profile: Profile) -> Effect:
    """All of a model's abilities and house rules, as one."""
    return _combined(profile.type, profile.abilities, profile.house_rules)


@lru_cache(maxsize=1024)
def _combined(kind: str, names: tuple[str, ...], house_rules: tuple[HouseRule, ...]) -> Effect:
    if kind in BY_TYPE:
        names = (BY_TYPE[kind], *names)
    found = [_INFANTRY if kind == "infantry" else None, *map(_effect_of, names)]
    return merged([*dict.fromkeys(filter(None, found)), *map(_house_effect, house_rules)])


def with_more(own: Effect, more: tuple[Effect, ...]) -> Effect:
    """A power that lasts and is also claimed counts once."""
    return _with_more(own, more) if more else own


@lru_cache(maxsize=256)
def _with_more(own: Effect, more: tuple[Effect, ...]) -> Effect:
    return merged([own, *dict.fromkeys(more)])


def merged(effects: Sequence[Effect]) -> Effect:
    if len(effects) < 2:
        return effects[0] if effects else Effect()
    fields = zip(Effect(), zip(*effects, strict=True), strict=True)
    return Effect._make(sum(each, ()) if nothing == () else max(each) for nothing, each in fields)


def _effect_of(name: str) -> Effect | None:
    stem, _, number = name.rpartition(" ")
    if number.isascii() and number.isdigit() and len(number) < 5:
        row = rows.of_ability(stem)
        return row.effect_with(int(number)) if row and row.numbers else None
    row = rows.of_ability(name)
    return row.effect_with(0) if row and (row.usual or not row.numbers) else None


def _house_effect(rule: HouseRule) -> Effect:
    holds = when(rule.when) if rule.when else ALWAYS
    return Effect(modifiers=(Modifier(rule.name, rule.roll, rule.change, holds),))


def claims(profile: Profile) -> tuple[Claim, ...]:
    """What the model lets the players claim, for it or for others."""
    return _claims(profile.abilities)


@lru_cache(maxsize=1024)
def _claims(names: tuple[str, ...]) -> tuple[Claim, ...]:
    found = (rows.of_ability(without_number(name)) for name in names)
    return tuple(claim for row in found if row for claim in row.claims)


def shields(profile: Profile) -> int:
    """How many it starts with, of every kind."""
    own = of(profile)
    of_rules = own.deflectors + own.living_metal + own.sustained_field
    return profile.void_shields + profile.power_fields + of_rules


def weapons(profile: Profile) -> tuple[Weapon, ...]:
    """Its own weapons, then its Point Defence, then its specials, so that numbers stay put."""
    ability, own = of(profile), profile.weapons
    if ability.one_shot:
        own = tuple(replace(weapon, ammunition=1) for weapon in own)
    if ability.point_defence:
        own = (*own, replace(POINT_DEFENCE, dice=ability.point_defence))
    return (*own, *(special.weapon for special in ability.specials))


def is_point_defence(profile: Profile, place: int) -> bool:
    return place == len(profile.weapons) + 1 and of(profile).point_defence > 0


def specials(profile: Profile) -> dict[int, Special]:
    """Each by its number among the model's weapons."""
    ability = of(profile)
    first = len(profile.weapons) + (2 if ability.point_defence else 1)
    return dict(enumerate(ability.specials, first))
