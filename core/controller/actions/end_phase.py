"""The End Phase's rolls: shields, repairs and regeneration."""

from msgspec.structs import replace

from core.controller import healers
from core.controller.commands import Mend, RaiseShields, Regen, Repair
from core.controller.resolution import Resolution
from core.controller.shooting.volley import markers_now
from core.controller.titans import locating
from core.errors import Refused
from core.game import due, lookup, reminders
from core.game.events import Noted, Ticked
from core.game.state import Game, Model
from core.rules import shooting, wounds
from core.rules.modifiers import Need
from core.rules.shot import MECHANIC, Test
from core.rules.titans import parts
from core.text import either, plural

REGENERATE = Test("regenerate", "regeneration", "regenerate", "healed")
RAISE = Test("void-shields", "shields", "void shields", "raised")


def rollers(game: Game, verb: str, name: str | None, said: int | None) -> list[Model]:
    waiting, roll = due.models_due(game, verb), due.CHORES[verb].roll
    labels = [model.label for model in waiting]
    if name is not None:
        unit = lookup.find_unit(game, name)
        if named := [model for model in unit.models if model in waiting]:
            return named[:1]
        others = f": one is for {either(labels, 'and')}" if waiting else ""
        raise Refused(f"no {roll} is due for {unit.label}{others}")
    if not waiting:
        raise Refused(f"no {roll} is due")
    if said is not None and len(waiting) > 1:
        raise Refused(f"say whose {roll} it is: {either(labels)}")
    return waiting


def regen(resolution: Resolution, command: Regen) -> None:
    game = resolution.game
    for model in rollers(game, "regen", command.model, command.healed):
        before = model.condition
        resolution.begin(model.who)
        resolution.remind(reminders.of_what_is_due(game, model))
        needs = [Need(number, because="rule 12") for number in due.dice_due(game, "regen", model)]
        healed = sum(resolution.test(model.side, REGENERATE, needs, command.healed))
        after = wounds.regenerate(model.profile, before, healed, game.options)
        resolution.change(model, after, "regeneration")
        if after.destroyed:
            left = plural(after.markers, "marker")
            resolution.add(f"{left} left on W{model.profile.wounds}: destroyed", "rule 13", True)
            continue
        if before.collapsed:
            resolution.add("stands up", "rule 13")
        if after.permanent > before.permanent:
            resolution.add(f"{after.permanent - before.permanent} more permanent", "rule 14")
        resolution.add(markers_now(model) or "no markers left")


def shields(resolution: Resolution, command: RaiseShields) -> None:
    game = resolution.game
    for model in rollers(game, "shields", command.model, command.raised):
        resolution.begin(model.who)
        note = model.template.shield_note if model.template and not command.need else ""
        numbers = due.dice_due(game, "shields", model)
        needs = [Need(command.need or number, because=note) for number in numbers]
        raised = sum(resolution.test(model.side, RAISE, needs, command.raised))
        # An older save can have more down than there are.
        down = shooting.with_shields_it_has(model.profile, model.condition).shields_down
        after = replace(model.condition, shields_down=down - raised)
        resolution.change(model, after, "shields")
        resolution.emit(Ticked("shields", model.id))
        resolution.add(f"{shooting.shields_up(model.profile, after)} up")


def repair(resolution: Resolution, command: Repair) -> None:
    game = resolution.game
    for model in rollers(game, "repair", command.model, command.repaired):
        resolution.begin(model.who)
        resolution.remind(reminders.of_what_is_due(game, model))
        notes, rolls = due.notes_to_repair(game, model), due.parts_to_repair(game, model)
        count = len(notes) + len(rolls)
        if command.repaired is not None and command.repaired not in (0, count):
            raise Refused(
                f"{model.label} has {plural(count, 'thing' if rolls else 'note')} to repair: "
                "give a die for each, so that it is clear which are mended"
            )
        if model.condition.shields_down and not due.dice_due(game, "shields", model):
            # What keeps its shields down does so for this whole End Phase, repaired or not.
            resolution.emit(Ticked("shields", model.id))
        said = None if command.repaired is None else min(1, command.repaired)
        kept = list(model.notes)
        for note in notes:
            test = Test(f"note {note.text}", "repairs", f"repair '{note.text}'", "repaired")
            if resolution.test(model.side, test, [Need(due.to_repair(model, note))], said)[0]:
                kept.remove(note)
        if len(kept) < len(model.notes):
            resolution.emit(Noted(model.id, tuple(kept)))
        if rolls:
            _repair_parts(resolution, model, rolls, said)
        resolution.emit(Ticked("repair", model.id))


def _repair_parts(
    resolution: Resolution, model: Model, rolls: list[parts.RepairRoll], said: int | None
) -> None:
    verb = "regenerate" if model.profile.regeneration else "repair"
    with locating.damaging(resolution, model, "repair") as work:
        lost = []
        for roll in rolls:
            warning = " (last chance)" if roll.is_last_chance else ""
            test = Test(
                f"repair {roll.part}", "repairs", f"{verb} the {roll.part}{warning}", "repaired"
            )
            if resolution.test(model.side, test, [roll.need], said)[0]:
                work.condition = parts.without(work.condition, roll.results)
            elif roll.is_last_chance:
                doomed = [result for result in roll.results if result.has("must repair")]
                work.condition = parts.without(work.condition, doomed)
                lost.append(roll.part)
        for part in lost:
            if not work.condition.destroyed:
                work.suffer_last_row(part)


def mend(resolution: Resolution, command: Mend) -> None:
    game = resolution.game
    named = lookup.find_unit(game, command.model).models if command.model else []
    # A Mechanic that is not on the list, or has no attempt left, is still obeyed.
    patients = [model for model in named if due.can_be_mended(game, model)][:1]
    for model in patients or rollers(game, "mend", command.model, command.mended):
        resolution.begin(model.who)
        resolution.emit(Ticked("mend", model.id))
        if resolution.test(model.side, MECHANIC, [Need(shooting.HEALER_SAVE)], command.mended)[0]:
            whole = replace(model.condition, status="standing", mended=True)
            resolution.change(model, whole, "repair")
            resolution.add("no longer damaged")
        healers.count_attempts(resolution, model, "mechanic")
