"""`shoot`, `volley` and `wound`, where the target is a structure."""

from msgspec.structs import replace

from core.controller.actions import attacks, placing, volleys
from core.controller.commands import OpenFire, Shoot, Wound
from core.controller.resolution import Resolution
from core.controller.revealing import OrdersNeeded
from core.controller.shooting import backfire, declaring, weapon_rolls
from core.controller.shooting.volley import rolled_since
from core.controller.structures import aiming, falling
from core.game import lookup, structures
from core.game.state import Game, Model

_IS_BENEATH = "Is the structure beneath it, 1 or 0"


def orders_needed(game: Game, command: Shoot | OpenFire) -> OrdersNeeded:
    firers = lookup.find_unit(game, command.firer).models if command.firer else []
    return OrdersNeeded([model for model in firers if not model.condition.destroyed])


def shoot(resolution: Resolution, command: Shoot | OpenFire) -> None:
    remarks = aiming.what_is_forbidden(resolution.game, command)
    firer = lookup.find_unit(resolution.game, command.firer) if command.firer else None
    if isinstance(command, OpenFire) and (card := declaring.card_fired(resolution.game, command)):
        volleys.spend_card(resolution, card, command)
    for each in aiming.shoots_of(resolution.game, command):
        _fire_weapon(resolution, each, firer)
    attacks.remark_on(resolution, remarks)


def _fire_weapon(resolution: Resolution, command: Shoot, firer: lookup.Unit | None) -> None:
    game = resolution.game
    structure, (fire, blows) = structures.find(game, command.model), aiming.aimed(game, command)
    backfired: list[Model] = []
    side = firer.card.side if firer else game.sides[0]
    if not structure.fallen:
        by = lookup.who(fire.firers) if fire.firers else firer.who if firer else None
        resolution.begin(structures.who(structure), by=by, weapon=fire.weapon.name)
        if fire.place and (fire.gunnery.setting or fire.gunnery.store or fire.gunnery.reloads):
            command = replace(command, armed=attacks.armed_for(resolution, command, fire))
            fire, blows = aiming.aimed(game, command)
        if fire.unrolled:
            mark = len(resolution.events)
            rolled = weapon_rolls.roll(resolution, fire, structures.who(structure), side)
            backfired = backfire.backfired(fire, rolled_since(resolution, mark))
            fire, blows = aiming.aimed(game, command, rolled)
        if fire.is_placed_by_dice and fire.start == "shots":
            placing.place(resolution, fire, side)
            blows = blows._replace(hits=blows.hits * resolution.ask(_IS_BENEATH, 0, 1))
        falling.batter(resolution, structure, blows)
    attacks.record_firers(resolution, command, fire)
    backfire.backfire(resolution, fire, backfired)


def wound(resolution: Resolution, command: Wound) -> None:
    game = resolution.game
    structure = structures.find_standing(game, command.model)
    by = lookup.find_unit(game, command.firer).who if command.firer else None
    resolution.begin(structures.who(structure), by=by)
    failed = command.markers or command.times
    falling.batter(resolution, structure, aiming.Battering(failed, 0, command.slay, True))
