"""What each ability does, as a table. The other rules read its effects, never its name."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from core.army.model import HouseRule, Profile, Weapon
from core.rules.modifiers import ALWAYS, Fact, Modifier, When, unless, when

Healer = Literal["medic", "mechanic"]
Dread = Literal["Fear", "Terror", "Creates Fear"]


class FixedSave(NamedTuple):
    source: str
    number: int
    when: When
    comes_first: bool = False  # It is a roll of its own, before the armour save.
    fades: bool = False  # It is one worse in each turn after the first.


class Reroll(NamedTuple):
    """Close-combat dice that show no more than `up_to` are rolled again, once."""

    source: str
    up_to: int
    when: When
    once_a_turn: bool = False


class Ability(NamedTuple):
    modifiers: tuple[Modifier, ...] = ()
    saves: tuple[FixedSave, ...] = ()
    rerolls: tuple[Reroll, ...] = ()
    facts: tuple[Fact, ...] = ()  # These are true of every roll that the model makes.
    auras: tuple[Fact, ...] = ()  # Friends near it can claim these.
    heals: tuple[Healer, ...] = ()
    dread: tuple[Dread, ...] = ()
    # Shooting.
    fires_first: bool = False
    fires_from_above: bool = False
    point_defence: int = 0
    one_shot: bool = False
    psychic_field: bool = False
    # Close combat.
    never_outnumbered: bool = False
    denies_regeneration: bool = False
    elite: bool = False
    # Morale.
    fearless: bool = False
    commands: bool = False
    independent: bool = False
    static: bool = False
    daemonic: bool = False
    immune_to_chaos: bool = False
    hive_mind_points: int = 0
    # Where it can be.
    flies: bool = False
    airborne: bool = False
    skims: bool = False
    tunnels: bool = False
    arrives_late: bool = False
    capacity: int = 0
    carries_anything: bool = False
    open_top: bool = False
    bulky: bool = False


_NO_FIELD: tuple[Fact, ...] = ("close combat", "ignores shields")


def _holofield(source: str) -> tuple[FixedSave, ...]:
    """With any other order, or none, it counts as on First Fire."""
    useless: tuple[Fact, ...] = (*_NO_FIELD, "template")
    return (
        FixedSave(source, 4, When((), useless), comes_first=True),
        FixedSave(f"{source} on Advance", 3, When(("advance",), useless), comes_first=True),
        FixedSave(f"{source} on Charge", 2, When(("charge",), useless), comes_first=True),
    )


def _displacement(number: int) -> Ability:
    field = FixedSave("Displacement Field", number, unless(*_NO_FIELD, "warp"), comes_first=True)
    return Ability(saves=(field,))


def _harder_to_hit(source: str, holds: When) -> tuple[Modifier, ...]:
    return (Modifier(source, "to be hit", -1, holds),)


_AIRBORNE = Ability(facts=("armoured all round",), airborne=True, fires_from_above=True)

ABILITIES = {
    "all-around armour": Ability(facts=("armoured all round",)),
    "anti-aircraft": Ability(facts=("anti-aircraft",)),
    "bulky": Ability(bulky=True),
    "combat leader": Ability(auras=("leader near",)),
    "command": Ability(fires_first=True, commands=True),
    "company transport": Ability(capacity=1000, carries_anything=True),
    "creates fear": Ability(dread=("Creates Fear",)),
    "daemon hunter": Ability(immune_to_chaos=True, denies_regeneration=True),
    "daemonic": Ability(daemonic=True),
    "deep strike": Ability(arrives_late=True),
    "dispersion field": Ability(
        saves=(FixedSave("Dispersion Field", 2, unless(*_NO_FIELD), fades=True),)
    ),
    "displacement field": _displacement(4),
    "dodge": Ability(saves=(FixedSave("Dodge", 5, when("close combat")),)),
    "elite": Ability(elite=True),
    "fear": Ability(dread=("Fear",)),
    "fearless": Ability(fearless=True),
    "fieldcraft": Ability((Modifier("Fieldcraft", "caf", +2, when("woods")),)),
    "fires first": Ability(fires_first=True),
    "floater": _AIRBORNE,
    "flyer": _AIRBORNE._replace(
        modifiers=_harder_to_hit("evading flyer", when("first-fire")), flies=True
    ),
    "glamour of slaanesh": Ability(_harder_to_hit("Glamour of Slaanesh", unless("template"))),
    "hard to hit": Ability(_harder_to_hit("Hard To Hit", unless("template"))),
    "hard to hit on charge": Ability(
        _harder_to_hit("Hard To Hit", When(("charge",), unless=("template",)))
    ),
    "hatred of chaos": Ability(
        rerolls=(Reroll("Hatred of Chaos", 2, when("infantry", "against chaos")),)
    ),
    "holofields": Ability(saves=_holofield("Holofields"), psychic_field=True),
    "holosuit": Ability(
        _harder_to_hit("HoloSuit", unless("template", "cover", "ignores cover", "ethereal"))
    ),
    "ignores cover": Ability(facts=("ignores cover",)),
    "ignores shields": Ability(facts=("ignores shields",)),
    "immune to chaos": Ability(immune_to_chaos=True),
    "independent": Ability(independent=True),
    "inspirational": Ability(auras=("inspired",)),
    "markerlights": Ability(auras=("marked",)),
    "mechanic": Ability(heals=("mechanic",)),
    "medic": Ability(heals=("medic",)),
    "never give up": Ability((Modifier("Never Give Up", "caf", +2, cancels="Fall Back"),)),
    "never outnumbered": Ability(never_outnumbered=True),
    "one shot": Ability(one_shot=True),
    "open-top": Ability(open_top=True),
    "quickdraw": Ability((Modifier("Quickdraw", "to hit", +1, cancels="snap fire"),)),
    "shadow field": Ability(saves=_holofield("Shadow Field"), psychic_field=True),
    "shock lance": Ability(
        (
            Modifier("Shock Lance", "caf", 0, When(("charging",), ("ganging up",)), doubles=True),
            Modifier(
                "Shock Lance",
                "caf",
                0,
                when("charging", "ganging up", "against a giant"),
                doubles=True,
            ),
        )
    ),
    "skimmer": Ability(skims=True),
    "squat mastery": Ability(
        rerolls=(
            Reroll("Squat mastery", 1, when("infantry"), once_a_turn=True),
            Reroll("hatred of Orks", 2, when("infantry", "against orks"), once_a_turn=True),
        )
    ),
    "static artillery": Ability(static=True),
    "teleport": Ability(arrives_late=True),
    "terror": Ability(dread=("Terror",)),
    "tunneler": Ability(arrives_late=True, tunnels=True),
}
# These take a number, as 'transport 2' does.
NUMBERED: dict[str, Callable[[int], Ability]] = {
    "displacement field": _displacement,
    "hive mind points": lambda number: Ability(hive_mind_points=number),
    "knight shield": lambda number: Ability(
        saves=(FixedSave("Knight shield", number, When(("front",), _NO_FIELD)),)
    ),
    "point defence": lambda number: Ability(point_defence=number),
    "transport": lambda number: Ability(capacity=number),
}
# Every model of these types has this much, whatever its file says.
BY_TYPE = {
    "infantry": Ability(facts=("armoured all round", "infantry")),
    "bio-titan": ABILITIES["all-around armour"],
    "praetorian": ABILITIES["fires first"],
    "skimmer": ABILITIES["skimmer"],
    "flyer": ABILITIES["flyer"],
    "floater": ABILITIES["floater"],
}

POINT_DEFENCE = Weapon("Point Defence", hit=6, range="15cm")


def of(profile: Profile) -> Ability:
    """All of a model's abilities and house rules, as one."""
    return _combined(profile.type, profile.abilities, profile.house_rules)


@lru_cache(maxsize=1024)
def _combined(kind: str, names: tuple[str, ...], house_rules: tuple[HouseRule, ...]) -> Ability:
    found = [BY_TYPE.get(kind), *map(_row, names)]
    rows = [*dict.fromkeys(row for row in found if row), *map(_house_row, house_rules)]
    fields: dict[str, Any] = {}
    for field, nothing in Ability()._asdict().items():
        values = [getattr(row, field) for row in rows]
        fields[field] = sum(values, ()) if nothing == () else max(values, default=nothing)
    return Ability(**fields)


def _row(name: str) -> Ability | None:
    stem, _, number = name.rpartition(" ")
    if stem in NUMBERED and number.isascii() and number.isdigit() and len(number) < 5:
        return NUMBERED[stem](int(number))
    return ABILITIES.get(name)


def _house_row(rule: HouseRule) -> Ability:
    holds = when(rule.when) if rule.when else ALWAYS
    return Ability((Modifier(rule.name, rule.roll, rule.change, holds),))


def weapons(profile: Profile) -> tuple[Weapon, ...]:
    """Its own weapons, and after them its Point Defence, so that theirs keep their numbers."""
    ability, own = of(profile), profile.weapons
    if ability.one_shot:
        own = tuple(replace(weapon, ammunition=1) for weapon in own)
    if ability.point_defence:
        return (*own, replace(POINT_DEFENCE, dice=ability.point_defence))
    return own
