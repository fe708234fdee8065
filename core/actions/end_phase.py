"""The End Phase's rolls: shields, repairs and regeneration."""

from msgspec.structs import replace

from core import naming
from core.actions.attacks import add_tally
from core.checklist import dice_due, models_due
from core.commands import Command
from core.errors import Refused
from core.events import Noted, Ticked
from core.game import Game, Model
from core.rules import shooting, wounds
from core.ruling import Ruling, Test
from core.text import either, plural

_ROLLS = {"regen": "regeneration", "shields": "shield", "repair": "repair"}


def _rollers(game: Game, command: Command, said: int | None) -> list[Model]:
    due = models_due(game, command.verb)
    roll = f"{_ROLLS[command.verb]} roll"
    if command.names:
        unit = naming.find_unit(game, command.names[0])
        if mine := [model for model in unit.models if model in due]:
            return mine[:1]
        others = f": one is for {either((model.label for model in due), 'and')}" if due else ""
        raise Refused(f"no {roll} is due for {(unit.whole or unit.models[0]).label}{others}")
    if not due:
        raise Refused(f"no {roll} is due")
    if said is not None and len(due) > 1:
        raise Refused(f"say whose {roll} it is: {either(model.label for model in due)}")
    return due


def regen(ruling: Ruling, command: Command) -> None:
    game = ruling.game
    for model in _rollers(game, command, command.healed):
        before = model.condition
        ruling.begin(model.label)
        test = Test("regeneration", f"regenerate {model.profile.regeneration}+ (rule 12)", "healed")
        healed = sum(ruling.test(model.side, test, dice_due(game, "regen", model), command.healed))
        after = wounds.regenerate(model.profile, before, healed, game.options)
        ruling.change(model, after, "regeneration")
        if after.destroyed:
            left = plural(after.markers, "marker")
            ruling.add(f"{left} left on W{model.profile.wounds}: destroyed (rule 13)")
            continue
        if before.collapsed:
            ruling.add("stands up (rule 13)")
        if after.permanent > before.permanent:
            ruling.add(f"{after.permanent - before.permanent} more permanent (rule 14)")
        if not after.markers:
            ruling.add("no markers left")
        add_tally(ruling, model)


def shields(ruling: Ruling, command: Command) -> None:
    for model in _rollers(ruling.game, command, command.raised):
        ruling.begin(model.label)
        test = Test("shields", f"void shields {shooting.SHIELD_RETURNS}+", "raised")
        needs = dice_due(ruling.game, "shields", model)
        raised = sum(ruling.test(model.side, test, needs, command.raised))
        after = replace(model.condition, shields_down=model.condition.shields_down - raised)
        ruling.change(model, after, "shields")
        ruling.emit(Ticked("shields", model.id))
        ruling.add(f"{shooting.shields_up(model.profile, after)} up")


def repair(ruling: Ruling, command: Command) -> None:
    for model in _rollers(ruling.game, command, command.repaired):
        ruling.begin(model.label)
        broken = [note for note in model.notes if note.repair]
        if command.repaired is not None and command.repaired not in (0, len(broken)):
            raise Refused(
                f"{model.label} has {plural(len(broken), 'note')} to repair: "
                "give a die for each, so that it is clear which are mended"
            )
        kept = list(model.notes)
        for note in broken:
            test = Test("repairs", f"repair '{note.text}' {note.repair}+", "repaired")
            said = None if command.repaired is None else min(1, command.repaired)
            if ruling.test(model.side, test, [note.repair or 0], said)[0]:
                kept.remove(note)
        if len(kept) < len(model.notes):
            ruling.emit(Noted(model.id, tuple(kept)))
        ruling.emit(Ticked("repair", model.id))
