"""What each ability does, as a table. The other rules read its effects, never its name."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from core.army.model import HouseRule, Profile, Weapon
from core.rules.modifiers import ALWAYS, Fact, Modifier, When, unless, when
from core.rules.special.specials import SPECIALS, Special

Healer = Literal["medic", "mechanic"]
Dread = Literal["Fear", "Terror", "Creates Fear", "Reputation"]
ArtilleryRoll = Literal["shots", "barrage points"]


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
    only_one: bool = False  # It is the lowest of them.


class Ability(NamedTuple):
    modifiers: tuple[Modifier, ...] = ()
    saves: tuple[FixedSave, ...] = ()
    rerolls: tuple[Reroll, ...] = ()
    facts: tuple[Fact, ...] = ()  # These are true of every roll that the model makes.
    auras: tuple[Fact, ...] = ()  # Friends near it can claim these.
    heals: tuple[Healer, ...] = ()
    dread: tuple[Dread, ...] = ()
    inflicts: tuple[Modifier, ...] = ()  # These change its enemy's rolls.
    on_death: tuple[str, ...] = ()  # The log says these when it is destroyed.
    initiative: int = 0
    seizes_initiative: bool = False  # It adds 1 to the roll once in a game.
    reward_cards: int = 0
    # Shooting.
    specials: tuple[Special, ...] = ()
    saves_again: tuple[When, ...] = ()
    immune_to: tuple[Fact, ...] = ()
    psychic_save: int = 0
    spends_rewards: bool = False
    fires_first: bool = False
    fires_from_above: bool = False
    point_defence: int = 0
    one_shot: bool = False
    psychic_field: bool = False
    variable_save: tuple[int, ...] = ()  # This is its armour for each face of a D6.
    reflects_lasers: bool = False
    hit_by_a_laser: bool = False
    backfires: tuple[ArtilleryRoll, ...] = ()  # A misfire on these is a hit on the model itself.
    duds: tuple[ArtilleryRoll, ...] = ()  # A misfire on these only loses the attack.
    doubles_on_first_fire: bool = False
    penetrates_titans: int = 0
    # Close combat.
    dice: tuple[Modifier, ...] = ()  # The change of each is a number of D6.
    psychic_lance: bool = False
    combat_penetrating: int = 0
    never_outnumbered: bool = False
    denies_regeneration: bool = False
    elite: bool = False
    # Morale.
    fearless: bool = False
    tests_again: bool = False
    loses_a_stand: Literal["", "instead", "on failing", "until it passes"] = ""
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
    carries_cavalry: bool = False
    open_top: bool = False
    bulky: bool = False
    sealed: bool = False  # Nobody bails out of it.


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
    "cavalry transport": Ability(carries_cavalry=True),
    "combat leader": Ability(auras=("leader near",)),
    "command": Ability(fires_first=True, commands=True),
    "company transport": Ability(capacity=1000, carries_anything=True),
    "creates fear": Ability(dread=("Creates Fear",)),
    "daemon hunter": Ability(immune_to_chaos=True, denies_regeneration=True),
    "daemonic": Ability(daemonic=True),
    "deep strike": Ability(arrives_late=True),
    "dispersion field": Ability(
        saves=(FixedSave("Dispersion Field", 2, unless(*_NO_FIELD), comes_first=True, fades=True),)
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
_DEATH_TEST = "{} must now test, with 'morale UNIT'"
_ONE_DIE_MORE = Modifier("extra die", "caf", +1)
# These belong to one army or another. A Claim is for those that the players must judge.
ABILITIES |= {
    "aura of dread": Ability(
        inflicts=(
            Modifier(
                "Androids", "caf", -1, When(("against morale",), ("against the immune to chaos",))
            ),
        )
    ),
    "backfiring barrage": Ability(backfires=("barrage points",)),
    "backfiring gun": Ability(backfires=("shots",)),
    "barrage cover": Ability(saves=(FixedSave("barrage cover", 6, when("barrage")),)),
    "blessed": Ability(rerolls=(Reroll("Blessed", 3, when("infantry")),)),
    "denies rewards": Ability(facts=("no rewards",)),
    "doubles on first fire": Ability(doubles_on_first_fire=True),
    "drop pod": Ability(sealed=True),
    "dud barrage": Ability(duds=("barrage points",)),
    "extra combat die": Ability(dice=(_ONE_DIE_MORE,)),
    "feared by orks": Ability(dread=("Reputation",)),
    "flyer hunter": Ability(
        inflicts=(Modifier("against a flyer", "save", -2, when("against a flyer")),)
    ),
    "frontal armour": Ability(saves_again=(When(("front",), unless=("close combat",)),)),
    "immune to ethereal": Ability(immune_to=("ethereal",)),
    "inspire minions": Ability(on_death=(_DEATH_TEST.format("Units within 25cm"),)),
    "jungle skills": Ability(dice=(Modifier("Jungle Skills", "caf", +1, when("woods")),)),
    "lurks in cover": Ability(
        _harder_to_hit("lurking", When(("cover",), unless=("ignores cover",)))
    ),
    "lurks on first fire": Ability(
        _harder_to_hit("lurking", When(("cover", "first-fire"), unless=("ignores cover",)))
    ),
    "master of initiative": Ability(initiative=1),
    "penal discipline": Ability(loses_a_stand="until it passes"),
    "psychic attacks": Ability(facts=("psychic",)),
    "psychic lance": Ability(psychic_lance=True),
    "scorpion strike": Ability(
        dice=(Modifier("against light troops", "caf", +1, when("against light troops")),)
    ),
    "seizes the initiative": Ability(seizes_initiative=True),
    "tau ethereal": Ability(on_death=(_DEATH_TEST.format("Tau detachments that saw it"),)),
    "thick flanks": Ability(
        (
            Modifier("thick flanks", "save", +1, cancels="side"),
            Modifier("thick flanks", "save", +1, cancels="rear"),
        )
    ),
    "titan bane": Ability(penetrates_titans=1),
    "urban fighting": Ability((Modifier("Urban Fighting", "to hit", +1, cancels="cover"),)),
    "variable save": Ability(variable_save=(1, 1, 2, 2, 3, 3)),
    "warp blast": Ability((Modifier("on Advance", "to hit", -1, when("advance")),)),
    "wraithbone shield": Ability(
        saves=(FixedSave("Wraithbone Shield", 6, unless("close combat")),), reflects_lasers=True
    ),
}
ABILITIES |= {
    name: ABILITIES.get(name, Ability())._replace(specials=given)
    for name, given in SPECIALS.items()
}
# These take a number, as 'transport 2' does.
NUMBERED: dict[str, Callable[[int], Ability]] = {
    "chaos reward cards": lambda number: Ability(reward_cards=number),
    "combat penetrating": lambda number: Ability(combat_penetrating=number),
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
    return merged([*dict.fromkeys(row for row in found if row), *map(_house_row, house_rules)])


def merged(rows: Sequence[Ability]) -> Ability:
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
