"""The numbers that a shot must roll: to hit, past the shields, and to save."""

from typing import Literal

from core.army.model import Profile, Save
from core.errors import Refused
from core.rules import damage
from core.rules.modifiers import NEVER, Need
from core.rules.needs import Facts, need
from core.rules.options import Options
from core.rules.wounds import Condition

Facing = Literal["front", "side", "rear"]

KNOCKS_DOWN = -1  # This is the weakest TSM that takes a shield.
SLIPS_THROUGH = 6
SHIELD_RETURNS = 4
SHIELD_PSYCHIC_SAVE = 4
HEALER_SAVE = 5


class SaveWanted(Refused):
    """A bio-titan's save is on its template, so the player has to give it."""


def barrage_to_hit(barrage_points: int) -> int:
    return max(2, 7 - (barrage_points + 1) // 2)


def to_hit(base: int, facts: Facts, options: Options) -> Need:
    if facts.enemy.condition.collapsed and "collapsed-plus-one" not in options:
        return Need(2, because="collapsed, rule 6")
    needed = need("to hit", base, facts)
    if needed.number < 2:
        return needed._replace(number=2, because="a 1 always misses")
    return needed


def after_a_six(needed: Need) -> Need | None:
    """A shot that needs 7, 8 or 9 must roll a 6, and then this."""
    return Need(needed.number - 3) if 7 <= needed.number <= 9 else None


def shields_up(profile: Profile, condition: Condition) -> int:
    return max(0, profile.void_shields + profile.power_fields - condition.shields_down)


def shields_to_raise(profile: Profile, condition: Condition) -> int:
    """Power fields never come back."""
    return 0 if condition.destroyed else min(profile.void_shields, condition.shields_down)


def shielded(profile: Profile, condition: Condition, ethereal: bool) -> bool:
    """Whether a hit meets a shield. Void shields meet an ethereal one with a psychic save."""
    return shields_up(profile, condition) > 0 and not (ethereal and profile.void_shields)


def psychic_save(facts: Facts) -> Need:
    profile, condition = facts.roller.profile, facts.roller.condition
    number = profile.psychic_save or NEVER
    if profile.void_shields and shields_up(profile, condition):
        number = min(number, SHIELD_PSYCHIC_SAVE)
    return Need(number, because="psychic")


def to_save(facts: Facts, facing: Facing, given: Save | None) -> Need:
    """The better of the armour save and a fixed one. `given` replaces the model's own."""
    profile = facts.roller.profile
    save = given or profile.save
    if save is None:
        if profile.type == "bio-titan":
            raise SaveWanted(
                f"{profile.name}'s save depends on the facing and its army file gives none: "
                "add it, as in 'save 2+'"
            )
        return Need(NEVER, because="in its file" if damage.save_is_on_template(profile) else "")
    best = Need(NEVER)
    of_facing = {"front": None, "side": save.side, "rear": save.rear}[facing]
    if of_facing:
        # A save that is written for the facing has its penalty in it already.
        facts = facts.adding("armoured all round")
    if armour := of_facing or save.armour:
        best = need("save", armour, facts)
        best = best._replace(number=min(NEVER, best.number))
    if save.fixed and save.fixed < best.number:
        return Need(save.fixed, because="fixed")
    return best
