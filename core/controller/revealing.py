"""Turns over the sealed orders that a command needs, or refuses if they are the enemy's."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.controller import commands
from core.controller.combat import pairing
from core.controller.commands import Command
from core.controller.machine import later
from core.controller.resolution import Resolution
from core.controller.shooting import declaring
from core.controller.shooting.firers import plan_fire
from core.controller.shooting.plan import plan_volley, targets_of
from core.errors import Refused
from core.game import lookup, sealing
from core.game.apply import Trail
from core.game.events import Ordered
from core.game.log import Who
from core.game.seating import Player
from core.game.state import Detachment, Game, Model, Side, of_transports
from core.rules.orders import orders_text
from core.rules.titans import parts


class OrdersNeeded(NamedTuple):
    """The models whose orders a command turns over."""

    in_any_case: Sequence[Model] = ()  # It activates them, or their orders would change its dice.
    if_ours: Sequence[Model] = ()


def check_own(game: Game, player: Player, side: Side, what: str) -> None:
    if game.side_of(player.name) is not side:
        raise Refused(f"orders are sealed: only {side.label}'s own players {what}")


def turned_over(resolution: Resolution, detachment: Detachment) -> str:
    """Reveals its order, and gives that in words."""
    order = resolution.known_orders.get(detachment.id)
    if order is None:
        raise _still_sealed(detachment)
    if order == "none":
        raise Refused(f"this copy of the game lacks {detachment.label}'s order: give it again")
    transports = resolution.known_orders.get(of_transports(detachment.id))
    resolution.emit(Ordered((detachment.id,), order, transports=transports))
    return orders_text(order, transports)


def turn_over(resolution: Resolution, detachment: Detachment, who: Who) -> None:
    order = turned_over(resolution, detachment)
    resolution.begin(who)
    resolution.add(f"{order}, revealed")


def reveal(resolution: Resolution, needed: OrdersNeeded) -> None:
    known = resolution.known_orders
    ours = (model for model in needed.if_ours if model.detachment.id in known)
    wanted = {model.detachment for model in (*needed.in_any_case, *ours)}
    for detachment in sorted(wanted, key=lambda each: each.models[0].place):
        if resolution.game.is_sealed(detachment):
            turn_over(resolution, detachment, detachment.who)


def check_known(game: Game, needed: OrdersNeeded) -> None:
    """Odds that go by an order which this seat may not see would be wrong."""
    for model in needed.in_any_case:
        if game.is_hidden(model.detachment):
            raise _still_sealed(model.detachment)


def _still_sealed(detachment: Detachment) -> Refused:
    return Refused(f"this needs {detachment.label}'s sealed order: its player reveals it first")


def _models(game: Game, *names: str) -> list[Model]:
    units = (lookup.find_unit(game, name) for name in names)
    return [model for unit in units for model in unit.models if not model.condition.destroyed]


def _changes_the_volley(game: Game, command: commands.Shoot, target: Model) -> bool:
    """Whether any two orders would give other numbers. That tells nothing of the real one."""
    if command.failed is not None or not sealing.order_matters(target.profile):
        return False
    numbers, trail = set(), Trail()
    try:
        for order in sealing.SEALED_ORDERS:
            trail.put(game.orders, target.detachment.id, order)
            targets = plan_volley(game, command).targets
            numbers.add(tuple((each.to_hit, each.field, each.to_save) for each in targets))
    finally:
        trail.unwind()
    return len(numbers) > 1 or bool(command.aim)


def _if_it_matters(models: Iterable[Model]) -> list[Model]:
    return [model for model in models if sealing.order_matters(model.profile)]


def for_a_volley(game: Game, command: commands.Shoot) -> OrdersNeeded:
    targets = targets_of(game, command)
    firers = plan_fire(game, command, targets[0]).firers if command.firer else []
    sealed = (each for each in targets if game.is_sealed(each.detachment))
    return OrdersNeeded([*firers, *(e for e in sealed if _changes_the_volley(game, command, e))])


def for_a_whole_volley(game: Game, command: commands.OpenFire) -> OrdersNeeded:
    shoots = declaring.each_weapon_at_each_target(game, command)
    needed = [model for each in shoots for model in for_a_volley(game, each).in_any_case]
    return OrdersNeeded([*_models(game, command.firer), *needed])


def for_activating(
    game: Game, command: commands.Activate | commands.Hold | commands.Call
) -> OrdersNeeded:
    return OrdersNeeded(_models(game, command.unit))


def for_a_fight(game: Game, command: commands.Fight | commands.Melee) -> OrdersNeeded:
    if isinstance(command, commands.Melee):
        fighters = [model for couple in pairing.pair_off(game, command) for model in couple]
    else:
        units = (lookup.find_unit(game, name) for name in (command.first, command.second))
        fighters = [lookup.fighter(game, unit) for unit in units]
    return OrdersNeeded(fighters if command.claims else _if_it_matters(fighters), fighters)


def for_a_strike(game: Game, command: commands.Strike) -> OrdersNeeded:
    struck = _if_it_matters(_models(game, command.model))
    return OrdersNeeded([*_models(game, command.striker), *struck])


def for_repelling(game: Game, command: commands.Repel) -> OrdersNeeded:
    return OrdersNeeded(_if_it_matters(_models(game, command.titan, command.unit)))


def for_a_blast(game: Game, command: commands.SettleBlast) -> OrdersNeeded:
    return OrdersNeeded(_if_it_matters(_models(game, *(each.model for each in command.targets))))


def for_weakened_legs(game: Game, command: Command) -> OrdersNeeded:
    return OrdersNeeded([each for each in game.marked.values() if parts.weakened(each.condition)])


def for_leaving_a_phase(game: Game, command: Command) -> OrdersNeeded:
    leaves_the_turn = isinstance(command, commands.Next) and command.times > len(later(game.phase))
    return for_weakened_legs(game, command) if leaves_the_turn else OrdersNeeded()
