"""The numbers that a shot must roll: to hit, past the shields, and to save."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.army.model import Profile, Save
from core.errors import Refused
from core.rules.options import Options
from core.rules.wounds import Condition, uses_table, uses_template

Facing = Literal["front", "side", "rear"]

NEVER = 7  # a need that no D6 meets
KNOCKS_DOWN = -1  # the weakest TSM that takes a shield
SLIPS_THROUGH = 6
SHIELD_RETURNS = 4
VOID_PSYCHIC_SAVE = 4
MEDIC_SAVE = 5
HIT_MODIFIERS = {"cover": -1, "hard cover": -2, "snap fire": -1, "Hard To Hit": -1, "damaged": -1}
FACING_MODIFIERS = {"front": 0, "side": -1, "rear": -2}


class Need(NamedTuple):
    number: int
    why: str = ""


class SaveWanted(Refused):
    """A bio-titan's save is on its template, so the player has to give it."""


def barrage_to_hit(barrage_points: int) -> int:
    return max(2, 7 - (barrage_points + 1) // 2)


def to_hit(base: int, modifiers: dict[str, int], target: Condition, options: Options) -> Need:
    if target.collapsed:
        if "collapsed-plus-one" not in options:
            return Need(2, "collapsed, rule 6")
        modifiers = modifiers | {"collapsed": 1}
    why = ", ".join([f"{base}+", *(f"{name} {value:+}" for name, value in modifiers.items())])
    number = base - sum(modifiers.values())
    if number < 2:
        return Need(2, f"{why}, a 1 always misses")
    return Need(number, why if modifiers else "")


def hit_dice(need: int) -> tuple[int, int | None]:
    """What the first die must show, and for 7 to 9 the die that follows a 6."""
    if need <= 6:
        return need, None
    return (6, need - 3) if need <= 9 else (NEVER, None)


def shields_up(profile: Profile, condition: Condition) -> int:
    return max(0, profile.void_shields + profile.power_fields - condition.shields_down)


def shields_to_raise(profile: Profile, condition: Condition) -> int:
    """Power fields never come back."""
    return 0 if condition.destroyed else min(profile.void_shields, condition.shields_down)


def _void_psychic_save(profile: Profile, condition: Condition) -> bool:
    return bool(profile.void_shields and shields_up(profile, condition))


def shielded(profile: Profile, condition: Condition, ethereal: bool) -> bool:
    """Whether a hit meets a shield. Void shields meet an ethereal one with a psychic save."""
    return shields_up(profile, condition) > 0 and not (ethereal and profile.void_shields)


def absorb(condition: Condition, tsm: int) -> Condition:
    return (
        replace(condition, shields_down=condition.shields_down + 1)
        if tsm <= KNOCKS_DOWN
        else condition
    )


def to_save(
    profile: Profile,
    condition: Condition,
    tsm: int,
    facing: Facing,
    ethereal: bool,
    given: Save | None,
) -> Need:
    """The save's D6: 1 cannot fail, and NEVER cannot succeed. `given` replaces the model's."""
    if ethereal and given is None:
        void = VOID_PSYCHIC_SAVE if _void_psychic_save(profile, condition) else NEVER
        return Need(min(profile.psychic_save or NEVER, void), "psychic")
    save = given or profile.save
    if save is None:
        if profile.type == "bio-titan":
            raise SaveWanted(
                f"{profile.name}'s save depends on the facing and its army file gives none: "
                "add it, as in 'save 2+'"
            )
        return Need(NEVER, "in its file" * uses_template(profile))
    best = Need(NEVER)
    own = {"front": save.armour, "side": save.side, "rear": save.rear}[facing]
    if armour := own or save.armour:
        all_round = profile.type in ("infantry", "bio-titan")
        all_round |= "all-around armour" in profile.abilities or (facing != "front" and bool(own))
        modifiers = {"TSM": tsm, facing: 0 if all_round else FACING_MODIFIERS[facing]}
        why = "".join(f", {name} {value}" for name, value in modifiers.items() if value)
        best = Need(min(NEVER, armour - sum(modifiers.values())), why and f"{armour}+{why}")
    return Need(save.fixed, "fixed") if save.fixed and save.fixed < best.number else best


def further_save(profile: Profile, helped: bool) -> int:
    """A Medic's or Mechanic's save. On the Superheavy table it improves the result instead."""
    return MEDIC_SAVE if helped and not uses_table(profile) else NEVER


def mechanic_need(profile: Profile, condition: Condition, helped: bool) -> int:
    return MEDIC_SAVE if helped and uses_table(profile) and not condition.mended else NEVER
