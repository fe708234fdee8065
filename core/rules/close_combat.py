"""Close combat: each side's dice and score, who loses, and the loser's save."""

from typing import NamedTuple

from core.army.model import Profile, Save
from core.factions.vocabulary.effects import Modifier, Reroll
from core.rules import classes
from core.rules.modifiers import NEVER, Need, total
from core.rules.needs import Facts, fixed_save, modifiers
from core.rules.options import Options
from core.rules.special import abilities
from core.rules.titans import fittings

USUAL_DICE = 2
REPELLED_ON = 3
_DRAINED = Modifier("drained of plasma", "caf", -USUAL_DICE)


class Stance(NamedTuple):
    """How one model goes into a combat."""

    dice: int
    caf: int
    modifiers: tuple[Modifier, ...] = ()
    can_win: bool = True
    reroll: Reroll | None = None
    why_no_dice: str = ""
    dice_from: tuple[Modifier, ...] = ()  # These are counted in `dice` already.
    wins_ties: bool = False
    times: int = 1  # The total of its dice is multiplied by this.

    @property
    def bonus(self) -> int:
        return self.caf + total(self.modifiers)

    @property
    def sum(self) -> str:
        dice = (f"{each}D6" for each in self.dice_from)
        return ", ".join([*dice, f"CAF {self.caf:+}", *map(str, self.modifiers)])


def stance(facts: Facts, extra_dice: int, has_rerolled: bool, options: Options) -> Stance:
    profile, true = facts.roller.profile, facts.true
    if facts.roller.condition.collapsed:
        can_win = "collapsed-cannot-win" not in options  # Rules 8 and 9.
        return Stance(0, profile.caf, can_win=can_win, why_no_dice="collapsed, rule 8")
    # Halving rounds up.
    lost = max(0, profile.caf) // 2 if facts.roller.condition.suffers("halve caf") else 0
    if "immobile" in true:
        why = "immobilised, and halved by damage" if lost else "immobilised"
        return Stance(0, profile.caf - lost, why_no_dice=why)
    if "entranced" in true:
        return Stance(0, profile.caf - lost, why_no_dice="entranced")
    ability = facts.roller.ability
    more = tuple(each for each in ability.dice if each.when.holds(true))
    if "drained" in true:
        # It keeps the dice of a Chain Fist or the like [Mechanicus 10].
        dice, more = extra_dice + total(more), (_DRAINED, *more)
        return Stance(dice, profile.caf - lost, why_no_dice="drained of plasma", dice_from=more)
    facts = facts.giving("halved by damage", "caf", -lost)
    rerolls = [
        each
        for each in ability.rerolls
        if each.when.holds(true) and not (each.once_a_turn and has_rerolled)
    ]
    best = max(rerolls, key=lambda each: (each.up_to, not each.only_one), default=None)
    caf = ability.base_caf or profile.caf
    found = modifiers("caf", caf, facts)
    theirs = facts.enemy.ability.enemy_dice
    more += tuple(each for each in theirs if each.when.holds(facts.turned_round().true))
    dice = USUAL_DICE + extra_dice + total(more)
    return Stance(
        dice,
        caf,
        found,
        reroll=best,
        dice_from=more,
        wins_ties=ability.wins_ties,
        times=1 + ability.doubles_its_dice,
    )


def can_outnumber(profile: Profile, opponent: Profile) -> bool:
    """Whether it gets extra dice against this opponent, and earns them for those that follow."""
    return not (abilities.of(opponent).never_outnumbered or classes.is_dwarfed(profile, opponent))


def to_be_repelled(profile: Profile, titan: Profile, is_drained: bool) -> Need:
    """What a titan's anti-personnel roll needs against this model. A 1 always misses."""
    changes = (
        Modifier("Elite", "to hit", -abilities.of(profile).elite),
        Modifier("drained of plasma", "to hit", -2 * is_drained),
        Modifier("its tentacles", "to hit", fittings.lashes(titan)),
    )
    found = tuple(each for each in changes if each.change)
    return Need(max(2, REPELLED_ON - total(found)), REPELLED_ON, found)


def margin(first: Stance, second: Stance, dice_lead: int) -> int:
    """By how much the first model wins, given how far its dice beat the second's. 0 is a tie."""
    lead = dice_lead + first.bonus - second.bonus
    lead = lead or first.wins_ties - second.wins_ties
    winner = first if lead > 0 else second
    return lead if winner.can_win else 0


def to_save(facts: Facts, given: Save | None = None) -> Need:
    """Only a save that says so works in close combat, or one that the player gives for it."""
    if given is not None:
        return Need(min(given.close_combat or NEVER, given.fixed or NEVER, given.armour or NEVER))
    save = facts.roller.profile.save
    own = Need((save and save.close_combat) or NEVER)
    saves = [fixed_save(facts.adding("close combat")), own]
    ability, theirs = facts.roller.ability, facts.turned_round().true
    kinds = {kind for kind, holds in facts.enemy.ability.strikes_as if holds.holds(theirs)}
    if not kinds.isdisjoint(ability.immune_to):
        return Need(1, because="immune")
    if "ethereal" in kinds:
        psychic = min(facts.roller.profile.psychic_save or NEVER, ability.psychic_save or NEVER)
        return Need(psychic, because="psychic")
    return min(saves, key=lambda each: each.number)
