"""The End Phase's rolls: shields, repairs and regeneration."""

from msgspec.structs import replace

from core.errors import Refused
from core.game import lookup
from core.game.due import dice_due, models_due
from core.game.events import Noted, Ticked
from core.game.state import Game, Model
from core.play.actions.attacks import add_tally
from core.play.commands import Command
from core.play.resolution import Resolution, Test
from core.rules import shooting, wounds
from core.text import either, plural

_ROLLS = {"regen": "regeneration", "shields": "shield", "repair": "repair"}


def _rollers(game: Game, command: Command, said: int | None) -> list[Model]:
    due = models_due(game, command.verb)
    roll = f"{_ROLLS[command.verb]} roll"
    if command.names:
        unit = lookup.find_unit(game, command.names[0])
        if mine := [model for model in unit.models if model in due]:
            return mine[:1]
        others = f": one is for {either((model.label for model in due), 'and')}" if due else ""
        raise Refused(f"no {roll} is due for {(unit.whole or unit.models[0]).label}{others}")
    if not due:
        raise Refused(f"no {roll} is due")
    if said is not None and len(due) > 1:
        raise Refused(f"say whose {roll} it is: {either(model.label for model in due)}")
    return due


def regen(resolution: Resolution, command: Command) -> None:
    game = resolution.game
    for model in _rollers(game, command, command.healed):
        before = model.condition
        resolution.begin(model.label)
        test = Test("regeneration", f"regenerate {model.profile.regeneration}+ (rule 12)", "healed")
        healed = sum(
            resolution.test(model.side, test, dice_due(game, "regen", model), command.healed)
        )
        after = wounds.regenerate(model.profile, before, healed, game.options)
        resolution.change(model, after, "regeneration")
        if after.destroyed:
            left = plural(after.markers, "marker")
            resolution.add(f"{left} left on W{model.profile.wounds}: destroyed (rule 13)")
            continue
        if before.collapsed:
            resolution.add("stands up (rule 13)")
        if after.permanent > before.permanent:
            resolution.add(f"{after.permanent - before.permanent} more permanent (rule 14)")
        if not after.markers:
            resolution.add("no markers left")
        add_tally(resolution, model)


def shields(resolution: Resolution, command: Command) -> None:
    for model in _rollers(resolution.game, command, command.raised):
        resolution.begin(model.label)
        test = Test("shields", f"void shields {shooting.SHIELD_RETURNS}+", "raised")
        needs = dice_due(resolution.game, "shields", model)
        raised = sum(resolution.test(model.side, test, needs, command.raised))
        after = replace(model.condition, shields_down=model.condition.shields_down - raised)
        resolution.change(model, after, "shields")
        resolution.emit(Ticked("shields", model.id))
        resolution.add(f"{shooting.shields_up(model.profile, after)} up")


def repair(resolution: Resolution, command: Command) -> None:
    for model in _rollers(resolution.game, command, command.repaired):
        resolution.begin(model.label)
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
            if resolution.test(model.side, test, [note.repair or 0], said)[0]:
                kept.remove(note)
        if len(kept) < len(model.notes):
            resolution.emit(Noted(model.id, tuple(kept)))
        resolution.emit(Ticked("repair", model.id))
