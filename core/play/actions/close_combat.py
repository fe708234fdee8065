"""Fights, and losses that the players have already worked out."""

from core.army.notation import whole
from core.errors import Refused
from core.game import lookup
from core.game.events import Fought
from core.game.state import Model
from core.play.actions.attacks import add_tally, note_for_template, roll_harm, suffer
from core.play.attack import Fighter, attack_of, plan_fight
from core.play.commands import VERBS, Command
from core.play.dice import FAILURES
from core.play.resolution import Resolution, Test
from core.rules import combat, wounds
from core.rules.shooting import NEVER


def fight(resolution: Resolution, command: Command) -> None:
    first, second = plan_fight(resolution.game, command)
    dice_lead = _roll_score(resolution, first) - _roll_score(resolution, second)
    resolution.emit(Fought((first.model.id, second.model.id)))
    if margin := combat.margin(first.stance, second.stance, dice_lead):
        _lose(resolution, (second if margin > 0 else first).model, abs(margin), command)
    elif dice_lead + first.stance.bonus == second.stance.bonus:
        resolution.say("A tie: nobody is harmed")
    else:
        resolution.say("A tie: a collapsed model cannot win (rule 9, collapsed-cannot-win)")


def lost(resolution: Resolution, command: Command) -> None:
    if command.by is None:
        raise Refused(f"write it as: {VERBS['lost'].usage}")
    model = lookup.targets(lookup.find_unit(resolution.game, command.names[0]))[0]
    _lose(resolution, model, whole(command.by, 1, 999), command)


def _roll_score(resolution: Resolution, fighter: Fighter) -> int:
    model, stance = fighter
    resolution.begin(model.label)
    if not stance.dice:
        resolution.add(f"collapsed, scores its CAF alone (rule 8) = {stance.caf}")
        return 0
    total = sum(resolution.roll(model.side, "close combat", "close combat", stance.dice))
    parts = ", ".join(f"{name} {value:+}" for name, value in stance.modifiers.items())
    resolution.add(f"CAF {stance.caf:+}{parts and ', '}{parts} = {total + stance.bonus}")
    return total


def _lose(resolution: Resolution, model: Model, lost_by: int, command: Command) -> None:
    resolution.begin(model.label)
    resolution.add(f"loses a close combat by {lost_by}")
    attack = attack_of(command)
    blows = combat.blows(model.profile, lost_by)
    takes_markers = wounds.takes_markers(model.profile)
    if attack.wound_die:
        resolution.add("no wound die, which replaces rule 20 alone")
    need = combat.to_save(model.profile, command.save)
    if need <= 1:
        blows = 0
    elif need < NEVER:
        test = Test("saves", f"close-combat save {need}+", FAILURES)
        blows = resolution.test(model.side, test, [need] * blows).count(False)
    face, mended = None, False
    if blows and not takes_markers:
        face, mended = roll_harm(resolution, [model], attack, command.mechanic)[0]
        note_for_template(resolution, model, f"lost a close combat by {lost_by}")
    harm = combat.lose(model.profile, model.condition, blows, attack, face, mended)
    suffer(resolution, model, harm, "combat")
    add_tally(resolution, model)
