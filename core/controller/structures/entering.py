"""Going into a structure, and coming out of it [Core 19-20]."""

from core.controller import turn_order
from core.controller.commands import Enter, Leave
from core.controller.resolution import Resolution
from core.errors import Refused
from core.game import lookup, structures
from core.game.events import Entered
from core.game.state import Game, Model
from core.rules.structures import Structure, has_room
from core.text import plural


def enter(resolution: Resolution, command: Enter) -> None:
    game = resolution.game
    unit = lookup.find_unit(game, command.unit)
    shelters = [each for each in structures.find_all(game, command.structure) if not each.fallen]
    if not shelters:
        raise Refused("ruins are rough ground, and their -1 is the word 'cover' [Core 19]")
    if not shelters[0].numbers.protection:
        raise Refused(f"{shelters[0].label} shelters nobody")
    outside = _outside(unit, shelters)
    places = _places(game, outside, shelters, command.count)
    unplaced = [each for each in outside if each not in places]
    is_forced = bool(command.count and command.count > len(places))
    if command.count and command.count > len(outside):
        raise Refused(f"count {command.count} is too many: {unit.label} has {len(outside)} outside")
    if command.count:
        places |= dict.fromkeys(unplaced[: command.count - len(places)], shelters[0])
    if not places:
        raise Refused(
            f"{shelters[0].label} has no room for {unit.label} [Core 19-20]: "
            "'count N' puts them in all the same"
        )
    resolution.begin(unit.who)
    for shelter in dict.fromkeys(places.values()):
        ids = tuple(model.id for model, its in places.items() if its is shelter)
        resolution.emit(Entered(ids, shelter.id))
        resolution.add(f"{plural(len(ids), 'model')} in {shelter.label}")
    if unplaced and not command.count:
        resolution.add(f"no room for {len(unplaced)}")
    _forget_other_cover(resolution, list(places))
    if is_forced:
        resolution.aside("By the book", "it does not hold them all [Core 19-20]")


def _outside(unit: lookup.Unit, shelters: list[Structure]) -> list[Model]:
    """Those in the open, or else those who would cross from another structure."""
    lookup.check_exposed(lookup.living(unit)[0])
    ids = [each.id for each in shelters]
    others = [each for each in unit.models if lookup.is_exposed(each) and each.inside not in ids]
    if not others:
        raise Refused(f"{unit.label} is inside already")
    fitting = [each for each in others if has_room(shelters[0].numbers, (), each.profile)] or others
    return [each for each in fitting if not each.inside] or fitting


def _places(
    game: Game, models: list[Model], shelters: list[Structure], most: int | None
) -> dict[Model, Structure]:
    places: dict[Model, Structure] = {}
    for shelter in shelters:
        inside = [each.profile for each in structures.occupants(game, shelter)]
        for model in models:
            is_wanted = model not in places and len(places) != most
            if is_wanted and has_room(shelter.numbers, inside, model.profile):
                places[model] = shelter
                inside.append(model.profile)
    return places


def leave(resolution: Resolution, command: Leave) -> None:
    game = resolution.game
    if shelters := structures.named(game, command.unit):
        who = structures.who(shelters[0])
        models = [model for each in shelters for model in structures.occupants(game, each)]
    else:
        unit = lookup.find_unit(game, command.unit)
        who, models = unit.who, [m for m in unit.models if m.inside and lookup.is_exposed(m)]
    if not models:
        raise Refused(f"{who.label} has nobody inside")
    resolution.emit(Entered(tuple(model.id for model in models), ""))
    resolution.begin(who)
    resolution.add(f"{plural(len(models), 'model')} back in the open")
    _forget_other_cover(resolution, models)


def _forget_other_cover(resolution: Resolution, models: list[Model]) -> None:
    turn_order.forget_cover(resolution, [model.detachment for model in models])
