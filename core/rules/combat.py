"""Close combat: each side's score, who loses, and the loser's save."""

from typing import NamedTuple

from core.army.model import Profile, Save
from core.rules.modifiers import NEVER, Modifier, Need, total
from core.rules.needs import Facts, modifiers
from core.rules.options import Options

USUAL_DICE = 2


class Stance(NamedTuple):
    """How one model goes into a combat."""

    dice: int
    caf: int
    modifiers: tuple[Modifier, ...] = ()
    can_win: bool = True

    @property
    def bonus(self) -> int:
        return self.caf + total(self.modifiers)


def stance(facts: Facts, extra_dice: int, options: Options) -> Stance:
    """Rules 8 and 9."""
    profile = facts.roller.profile
    if facts.roller.condition.collapsed:
        return Stance(0, profile.caf, can_win="collapsed-cannot-win" not in options)
    return Stance(USUAL_DICE + extra_dice, profile.caf, modifiers("caf", facts))


def margin(first: Stance, second: Stance, dice_lead: int) -> int:
    """By how much the first model wins, given how far its dice beat the second's. 0 is a tie."""
    lead = dice_lead + first.bonus - second.bonus
    winner = first if lead > 0 else second
    return lead if winner.can_win else 0


def to_save(profile: Profile, given: Save | None = None) -> Need:
    """Only a save that says so works in close combat, or one that the player gives for it."""
    if given is not None:
        return Need(min(given.close_combat or NEVER, given.fixed or NEVER, given.armour or NEVER))
    return Need((profile.save and profile.save.close_combat) or NEVER)
