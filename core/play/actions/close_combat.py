"""Fights, and losses that the players have already worked out."""

from core.game import lookup
from core.game.events import Fought
from core.play.assault import Fighter, Loser, plan_fight
from core.play.attack import can_be_mended
from core.play.commands import Fight, Lost
from core.play.resolution import Resolution
from core.play.volley import leave_note, markers_now, roll_dice
from core.rules import combat, damage
from core.rules.modifiers import NEVER
from core.rules.shot import FAILURES, Harming, Test
from core.rules.wounds import Attack, Die

SAVE = Test("saves", "close-combat save", FAILURES)


def fight(resolution: Resolution, command: Fight) -> None:
    first, second = plan_fight(resolution.game, command)
    dice_lead = _roll_score(resolution, first) - _roll_score(resolution, second)
    resolution.emit(Fought((first.model.id, second.model.id)))
    if margin := combat.margin(first.stance, second.stance, dice_lead):
        loser = second if margin > 0 else first
        _lose(resolution, loser.if_beaten, abs(margin))
    elif dice_lead + first.stance.bonus == second.stance.bonus:
        resolution.say("A tie: nobody is harmed")
    else:
        resolution.say("A tie: a collapsed model cannot win (rule 9, collapsed-cannot-win)")


def lost(resolution: Resolution, command: Lost) -> None:
    game = resolution.game
    model = lookup.targets(lookup.find_unit(game, command.model))[0]
    harm = damage.of(model.profile, Attack(no_regeneration=command.noregen), game.options)
    mechanic = command.mechanic and can_be_mended([model])
    loser = Loser(model, harm, combat.to_save(model.profile, command.save), mechanic)
    _lose(resolution, loser, command.margin)
    if command.wounds:
        resolution.add("no wound die, which replaces rule 20 alone")


def _roll_score(resolution: Resolution, fighter: Fighter) -> int:
    model, stance = fighter.model, fighter.stance
    resolution.begin(model.label)
    if not stance.dice:
        resolution.add(f"collapsed, scores its CAF alone (rule 8) = {stance.caf}")
        return 0
    total = sum(resolution.roll(model.side, "close combat", Die(6, "close combat"), stance.dice))
    parts = [f"CAF {stance.caf:+}", *map(str, stance.modifiers)]
    resolution.add(f"{', '.join(parts)} = {total + stance.bonus}")
    return total


def _lose(resolution: Resolution, loser: Loser, lost_by: int) -> None:
    model, harm = loser.model, loser.damage
    resolution.begin(model.label)
    resolution.add(f"loses a close combat by {lost_by}")
    blows = harm.blows(lost_by)
    if loser.to_save.number <= 1:
        blows = 0
    elif loser.to_save.number < NEVER:
        blows = resolution.test(model.side, SAVE, [loser.to_save] * blows).count(False)
    if not blows:
        resolution.add("unharmed")
        return
    face, mended = None, False
    if harm.combat_die:
        ((face, *mechanic),) = roll_dice(resolution, [(model, Harming(harm, loser.mechanic))])
        mended = any(mechanic)
    leave_note(resolution, model, harm.note(lost_by=lost_by))
    after, why = harm.lose_combat(model.condition, blows, face, mended)
    resolution.change(model, after, "combat")
    resolution.add(why)
    resolution.add(markers_now(model))
