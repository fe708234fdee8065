"""Boarding, leaving and bailing out of transports, and waiting in reserve."""

from collections import deque

from core.army.model import Profile
from core.controller import settling
from core.controller.actions import scatter
from core.controller.commands import Arrive, Bail, Disembark, Embark, Reserve
from core.controller.resolution import Resolution
from core.controller.shooting.plan import Target, after_failed_save
from core.controller.shooting.volley import roll_shots
from core.errors import Refused
from core.game import due, kills, lookup
from core.game.events import Boarded, Reserved, Ticked
from core.game.state import Detachment, Game, Model
from core.rules import transports
from core.rules.modifiers import NEVER
from core.rules.shot import Test
from core.rules.special import abilities
from core.rules.wounds import Attack
from core.text import either, plural

BAIL_OUT = Test("bail-out", "bail-outs", "bail out", "saved")


def _ids(models: list[Model]) -> tuple[str, ...]:
    return tuple(model.id for model in models)


def seating(stands: list[Model], vehicles: list[Model], own_only: bool) -> dict[Model, list[Model]]:
    """Who would board which transport. With `own_only`, each keeps to its own detachment's."""
    carriers = dict.fromkeys(
        each
        for each in vehicles
        if each.condition.stands and not each.aboard and transports.is_transport(each.profile)
    )
    pools: dict[Detachment | None, list[Model]] = {}
    for vehicle in carriers:
        pools.setdefault(vehicle.detachment if own_only else None, []).append(vehicle)
    seats: dict[Model, list[Model]] = {}
    # A transport that has no room for one stand has none for the next of its kind.
    untried: dict[tuple[Detachment, Profile], deque[Model]] = {}
    for stand in stands:
        if not stand.condition.stands or stand.aboard or stand in carriers:
            continue
        like = stand.detachment, stand.profile
        if like not in untried:
            untried[like] = deque(pools.get(stand.detachment if own_only else None, ()))
        while queue := untried[like]:
            aboard = [each.profile for each in (*queue[0].passengers, *seats.get(queue[0], ()))]
            if transports.has_room(queue[0].profile, aboard, stand.profile):
                seats.setdefault(queue[0], []).append(stand)
                break
            queue.popleft()
    return seats


def own_seating(models: list[Model]) -> dict[Model, list[Model]]:
    """Stands take their own detachment's transports, or else any on their card."""
    vehicles = models[0].card.models if models else []
    return seating(models, vehicles, own_only=True) or seating(models, vehicles, own_only=False)


def embark(resolution: Resolution, command: Embark) -> None:
    game = resolution.game
    unit = lookup.find_unit(game, command.unit)
    carrier = unit if command.transport is None else lookup.find_unit(game, command.transport)
    if carrier.card.side is not unit.card.side:
        raise Refused(f"{unit.label} and {carrier.label} are not on the same side")
    if command.transport is None:
        seats = own_seating(unit.models)
    else:
        seats = seating(unit.models, carrier.models, own_only=False)
    if not seats:
        raise Refused(_why_nobody_boards(unit, carrier, command))
    boarded = [stand for stands in seats.values() for stand in stands]
    resolution.begin(unit.who)
    resolution.add(f"{plural(len(boarded), 'stand')} aboard {lookup.label(list(seats))}")
    for vehicle, stands in seats.items():
        resolution.emit(Boarded(_ids(stands), vehicle.id))
        if elsewhere := [each for each in stands if each.in_reserve != vehicle.in_reserve]:
            resolution.emit(Reserved(_ids(elsewhere), vehicle.in_reserve))
    kinds = set(map(lookup.kind, boarded))
    left = [each for each in unit.models if lookup.kind(each) in kinds and lookup.is_exposed(each)]
    if left:
        resolution.add(f"no room for {len(left)}")


def _why_nobody_boards(unit: lookup.Unit, carrier: lookup.Unit, command: Embark) -> str:
    models = unit.card.models if command.transport is None else carrier.models
    if not any(transports.is_transport(each.profile) and each.condition.stands for each in models):
        if command.transport is None:
            return f"{unit.label} has no transport of its own: write 'embark UNIT TRANSPORT'"
        return (
            f"{carrier.label} has no transport left: "
            f"if its file leaves that out, 'set {carrier.card.id} abilities transport 2'"
        )
    return f"{unit.label} has no stand on foot that there is room for"


def riders(models: list[Model]) -> list[Model]:
    """Those of the models that are aboard something, and the passengers of the others."""
    found = [each for model in models for each in (model, *model.passengers) if each.aboard]
    return list(dict.fromkeys(found))


def disembark(resolution: Resolution, command: Disembark) -> None:
    unit = lookup.find_unit(resolution.game, command.unit)
    stands = riders(unit.models)
    if not stands:
        raise Refused(f"{unit.label} has nobody aboard")
    for stand in stands:
        if stand.aboard and stand.aboard.condition.destroyed:
            raise Refused(f"{stand.aboard.label} is lost: 'bail {stand.aboard.id}' comes first")
    resolution.emit(Boarded(_ids(stands), None))
    resolution.begin(unit.who)
    resolution.add(f"{plural(len(stands), 'stand')} back on foot")


def _wreck(game: Game, name: str | None) -> Model:
    waiting = due.wrecks(game)
    named = waiting if name is None else lookup.find_unit(game, name).models
    if wreck := next((model for model in named if model in waiting), None):
        return wreck
    others = f": one is for {either((each.label for each in waiting), 'and')}" if waiting else ""
    raise Refused(f"no bail-out is due for that{others}")


def _hopeful(wreck: Model, tsm: int | None) -> list[Model]:
    stands = sorted(wreck.passengers, key=lambda stand: stand.place) if tsm is not None else []
    return [
        each for each in stands if transports.to_bail_out(each.profile, tsm or 0).number < NEVER
    ]


def lose_those_with_no_way_out(resolution: Resolution) -> None:
    """Where no die could save anybody, there is nothing to wait for."""
    game = resolution.game
    while doomed := [each for each in due.wrecks(game) if not _hopeful(each, game.wrecks[each.id])]:
        bail(resolution, Bail(doomed[0].id))
        resolution.emit(Ticked("no way out"))
        settling.take_stock(resolution)


def bail(resolution: Resolution, command: Bail) -> None:
    game = resolution.game
    if not due.wrecks(game) and game.ticked("no way out") and not (command.saved or command.dice):
        resolution.say("No bail-out is due: nobody could get out of the last wreck")
        return
    wreck = _wreck(game, command.model)
    tsm = game.wrecks[wreck.id] if command.tsm is None else command.tsm
    stands = sorted(wreck.passengers, key=lambda stand: stand.place)
    needs = {stand: transports.to_bail_out(stand.profile, tsm or 0) for stand in stands}
    hopeful = _hopeful(wreck, tsm)
    resolution.begin(wreck.who, "Passengers of {}")
    resolution.author = kills.Tally(game).killer(wreck.id)
    if command.saved and not hopeful:
        raise Refused("none of them can bail out")
    if len(hopeful) < len(stands):
        doomed = needs[next(stand for stand in stands if stand not in hopeful)]
        why = "it exploded" if tsm is None else doomed.why
        if abilities.of(wreck.profile).sealed:
            why = "it was sealed"
        resolution.add(f"{len(stands) - len(hopeful)} cannot bail out ({why})")
    results = resolution.test(
        wreck.side, BAIL_OUT, [needs[each] for each in hopeful], command.saved
    )
    saved = {stand for stand, result in zip(hopeful, results, strict=True) if result}
    resolution.emit(Boarded(_ids(stands), None))
    lost = [stand for stand in stands if stand not in saved]
    shots = [Target(each, after_failed_save(game, each, Attack(), None, lost)) for each in lost]
    roll_shots(resolution, shots, name_each=True)


def with_passengers(models: list[Model]) -> list[Model]:
    alive = [model for model in models if not model.condition.destroyed]
    return list(dict.fromkeys(each for model in alive for each in (model, *model.passengers)))


def reserve(resolution: Resolution, command: Reserve) -> None:
    unit = lookup.find_unit(resolution.game, command.unit)
    models = with_passengers(unit.models)
    if all(model.in_reserve for model in models):
        raise Refused(f"{unit.label} has no models on the table")
    move(resolution, models, to_reserve=True)
    resolution.tell(unit.who, "is in reserve")
    if not may_be_in_reserve(resolution.game, models):
        resolution.add("none of its abilities says that it can be")


def may_be_in_reserve(game: Game, models: list[Model]) -> bool:
    return game.scenario.reserves is not None or any(
        abilities.of(model.profile).arrives_by or model.card.faction.has_reserves
        for model in models
    )


def arrive(resolution: Resolution, command: Arrive) -> None:
    unit = lookup.find_unit(resolution.game, command.unit)
    models = with_passengers(unit.models)
    if not any(model.in_reserve for model in models):
        raise Refused(f"{unit.label} is not in reserve")
    if scatter.way_in(resolution, command, models):
        move(resolution, models, to_reserve=False)
        resolution.tell(unit.who, "arrives")


def move(resolution: Resolution, models: list[Model], to_reserve: bool) -> None:
    moving = [model for model in models if model.in_reserve != to_reserve]
    # The passengers of a wreck stay in it, since they have yet to bail out.
    carriers = {*models, *due.wrecks(resolution.game)}
    if parted := [model for model in moving if model.aboard and model.aboard not in carriers]:
        resolution.emit(Boarded(_ids(parted), None))
    resolution.emit(Reserved(_ids(moving), to_reserve))
