"""A template's own commands: locating hits that wait, fires, weakened legs and bleeding."""

from msgspec.structs import replace

from core.army.template import Facing
from core.controller.actions.end_phase import rollers
from core.controller.commands import Bleed, Burn, Legs, Locate, Wound
from core.controller.resolution import Resolution
from core.controller.shooting.firers import attack_of
from core.controller.shooting.plan import flank_of, said_facing, template_of
from core.controller.titans import aim_choice, locating
from core.errors import Refused
from core.game import due, lookup
from core.game.events import Cause, Ticked, Waiting
from core.game.state import Game, Model
from core.rules.needs import Facts
from core.rules.shot import Shot, Test
from core.rules.titans import aiming, fittings, parts
from core.rules.titans.aiming import Aim
from core.text import plural


def wound_at(resolution: Resolution, command: Wound, model: Model) -> None:
    """A failed save on a square. It stands for a hit that waited to be located, if one did."""
    assert command.at
    if command.markers is not None or command.healer:
        raise Refused("a failed save 'at' a square takes no 'markers', 'medic' or 'mechanic'")
    locating.find_template(resolution, model)
    template, facing = template_of(model), flank_of(command, said_facing(command))
    waited = locating.take_waiting(resolution, model, command.times)
    attack = attack_of(command)
    if waited and command.pen is None:
        attack = replace(attack, penetrating=waited[0].attack.penetrating)
    if waited and waited[0].stage == "combat" and facing == "front":
        facing = locating.facing_with(model, command.at)
    aim = Aim(template, facing, attack)
    place = aim_choice.chosen(resolution, model, aim, command.at, Shot(), command.times)
    locating.roll_hits(resolution, model, aim, place, command.times, command.result)
    if waited:
        resolution.add(f"that locates {plural(len(waited), 'hit')} that waited")


def first_waiting(game: Game, name: str) -> tuple[Model, Waiting]:
    unit = lookup.find_unit(game, name)
    for model in unit.models:
        if (note := due.waiting_note(model)) and note.waiting:
            return model, note.waiting
    raise Refused(f"no hit on {unit.label} waits to be located")


def plan_locate(game: Game, command: Locate) -> tuple[Model, Waiting, Aim]:
    model, waiting = first_waiting(game, command.model)
    template = template_of(model)
    facing: Facing = waiting.facing
    if command.front or command.side or command.rear or command.left:
        facing = flank_of(command, said_facing(command))
    elif waiting.stage == "combat" and command.at:
        facing = locating.facing_with(model, command.at)
    if waiting.stage != "hit" or command.result:
        scatters = waiting.stage == "unsaved" and not command.result
        return model, waiting, Aim(template, facing, waiting.attack, scatters=scatters)
    facts = Facts(game.party(model), turn=game.turn).giving("TSM", "save", waiting.tsm)
    saves = aiming.square_saves(template, facts, None)
    ring = aiming.ring_saves(template, facts, waiting.attack, waiting.tsm)
    weak = facts.roller.ability.weak_head, fittings.weak_mounts(template, model.profile)
    return model, waiting, Aim(template, facing, waiting.attack, saves, True, ring, *weak)


def locate(resolution: Resolution, command: Locate) -> None:
    model, waiting, aim = plan_locate(resolution.game, command)
    if command.drop == bool(command.at):
        raise Refused("say where, as in 'at head' or 'at r3c2', or 'drop' the hits")
    is_one = command.result or (waiting.attack.finish == "apart" and command.at)
    number = 1 if is_one else waiting.count
    locating.take_waiting(resolution, model, number)
    if not command.at:
        resolution.begin(model.who)
        resolution.add(f"{plural(number, 'hit')} dropped, with no damage")
        return
    resolution.killing_tsm = waiting.tsm
    place = aim_choice.chosen(resolution, model, aim, command.at, Shot(), number)
    cause: Cause = "combat" if waiting.stage == "combat" else "attack"
    locating.roll_hits(resolution, model, aim, place, number, command.result, cause)


def burn(resolution: Resolution, command: Burn) -> None:
    for model in rollers(resolution.game, "burn", command.model, command.result):
        resolution.begin(model.who)
        resolution.add(f"{plural(model.condition.fires, 'fire')} burning")
        resolution.emit(Ticked("burn", model.id))
        with locating.damaging(resolution, model, "fire") as work:
            work.roll_for_fires(command.result)


def legs(resolution: Resolution, command: Legs) -> None:
    game = resolution.game
    for model in rollers(game, "legs", command.model, command.held):
        weak = parts.weakened(model.condition)
        if command.held is not None and command.held > len(weak):
            raise Refused(f"{model.label} has {plural(len(weak), 'weakened part')}")
        resolution.begin(model.who)
        test = Test("weakened-legs", "weakened legs", f"weakened {' and '.join(weak)}", "held")
        needs = [parts.to_hold(game.order_of(model))] * len(weak)
        held = resolution.test(model.side, test, needs, command.held)
        resolution.emit(Ticked("legs", model.id))
        with locating.damaging(resolution, model, "damage") as work:
            for part, holds in zip(weak, held, strict=True):
                if not holds and not work.condition.destroyed:
                    work.suffer_last_row(part)


def bleed(resolution: Resolution, command: Bleed) -> None:
    game = resolution.game
    for model in rollers(game, "bleed", command.model, None):
        resolution.begin(model.who)
        resolution.emit(Ticked("bleed", model.id))
        with locating.damaging(resolution, model, "damage") as work:
            result = parts.bleeding(model.condition, game.turn)[0]
            resolution.add(result.text)
            work.take_wounds(next(each for each in result.effects if each.kind == "bleeds"))
