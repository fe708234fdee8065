"""Fights, and losses that the players have already worked out."""

from core import naming
from core.actions.attacks import add_tally, note_for_template, roll_harm, suffer
from core.commands import VERBS, Command
from core.dice import FAILURES
from core.errors import Refused
from core.events import Fought
from core.game import Model
from core.notation import whole
from core.plans import Fighter, attack_of, plan_fight
from core.rules import combat, wounds
from core.rules.shooting import NEVER
from core.ruling import Ruling, Test


def fight(ruling: Ruling, command: Command) -> None:
    first, second = plan_fight(ruling.game, command)
    dice_lead = _roll_score(ruling, first) - _roll_score(ruling, second)
    ruling.emit(Fought((first.model.id, second.model.id)))
    if margin := combat.margin(first.stance, second.stance, dice_lead):
        _lose(ruling, (second if margin > 0 else first).model, abs(margin), command)
    elif dice_lead + first.stance.bonus == second.stance.bonus:
        ruling.say("A tie: nobody is harmed")
    else:
        ruling.say("A tie: a collapsed model cannot win (rule 9, collapsed-cannot-win)")


def lost(ruling: Ruling, command: Command) -> None:
    if command.by is None:
        raise Refused(f"write it as: {VERBS['lost'].usage}")
    model = naming.targets(naming.find_unit(ruling.game, command.names[0]))[0]
    _lose(ruling, model, whole(command.by, 1, 999), command)


def _roll_score(ruling: Ruling, fighter: Fighter) -> int:
    model, stance = fighter
    ruling.begin(model.label)
    if not stance.dice:
        ruling.add(f"collapsed, scores its CAF alone (rule 8) = {stance.caf}")
        return 0
    total = sum(ruling.roll(model.side, "close combat", "close combat", stance.dice))
    parts = ", ".join(f"{name} {value:+}" for name, value in stance.modifiers.items())
    ruling.add(f"CAF {stance.caf:+}{parts and ', '}{parts} = {total + stance.bonus}")
    return total


def _lose(ruling: Ruling, model: Model, lost_by: int, command: Command) -> None:
    ruling.begin(model.label)
    ruling.add(f"loses a close combat by {lost_by}")
    attack = attack_of(command)
    blows = combat.blows(model.profile, lost_by)
    takes_markers = wounds.takes_markers(model.profile)
    if attack.wound_die:
        ruling.add("no wound die, which replaces rule 20 alone")
    need = combat.to_save(model.profile, command.save)
    if need <= 1:
        blows = 0
    elif need < NEVER:
        test = Test("saves", f"close-combat save {need}+", FAILURES)
        blows = ruling.test(model.side, test, [need] * blows).count(False)
    face, mended = None, False
    if blows and not takes_markers:
        face, mended = roll_harm(ruling, [model], attack, command.mechanic)[0]
        note_for_template(ruling, model, f"lost a close combat by {lost_by}")
    harm = combat.lose(model.profile, model.condition, blows, attack, face, mended)
    suffer(ruling, model, harm, "combat")
    add_tally(ruling, model)
