"""Close combat: scores, who loses, and what losing does."""

from typing import NamedTuple

from core.army.model import Profile, Save
from core.rules import wounds
from core.rules.options import Options
from core.rules.shooting import NEVER
from core.rules.wounds import Attack, Condition, Harm

SCORE_MODIFIERS = {"Fall Back": -2, "Fear": -2, "Combat Leader": 1}


class Stance(NamedTuple):
    """How one model goes into a combat."""

    dice: int
    caf: int
    modifiers: dict[str, int]
    can_win: bool

    @property
    def bonus(self) -> int:
        return self.caf + sum(self.modifiers.values())


def stance(
    profile: Profile,
    condition: Condition,
    extra_dice: int,
    modifiers: dict[str, int],
    options: Options,
) -> Stance:
    """Rules 8 and 9."""
    if condition.collapsed:
        return Stance(0, profile.caf, {}, "collapsed-cannot-win" not in options)
    return Stance(2 + extra_dice, profile.caf, modifiers, True)


def margin(first: Stance, second: Stance, dice_lead: int) -> int:
    """By how much the first model wins, given how far its dice beat the second's. 0 is a tie."""
    lead = dice_lead + first.bonus - second.bonus
    return lead if (first if lead > 0 else second).can_win else 0


def blows(profile: Profile, lost_by: int) -> int:
    """Rule 11: a marker for each point. Any other loser takes one blow."""
    return lost_by if wounds.takes_markers(profile) else 1


def to_save(profile: Profile, given: Save | None = None) -> int:
    """Only a save that says so works in close combat, or one that the player gives for it."""
    if given is not None:
        return min(given.close_combat or NEVER, given.fixed or NEVER, given.armour or NEVER, NEVER)
    return min((profile.save and profile.save.close_combat) or NEVER, NEVER)


def lose(
    profile: Profile,
    before: Condition,
    unsaved: int,
    attack: Attack,
    face: int | None = None,
    mechanic: bool = False,
) -> Harm:
    """The loser after `unsaved` blows. `face` is its table die, if it has one."""
    if not unsaved:
        return Harm(before, "unharmed")
    if wounds.takes_markers(profile):
        after, why = wounds.add_markers(profile, before, unsaved, attack)
        return Harm(after, f"rule 11: {why}")
    return wounds.fail_save(profile, before, attack, (), face, mechanic)
