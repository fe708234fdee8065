"""Turns over the sealed orders that a command needs, or refuses if they are the enemy's."""

from core.errors import Refused
from core.game import lookup, sealing
from core.game.apply import Trail
from core.game.events import Ordered
from core.game.state import Detachment, Game, Model, Side
from core.play import commands, pairing
from core.play.attack import plan_volley
from core.play.commands import Command
from core.play.fire import plan_fire
from core.play.resolution import Resolution
from core.rules import parts
from core.rules.orders import ORDERS


def check_own(resolution: Resolution, side: Side, what: str) -> None:
    if resolution.game.side_of(resolution.seat) is not side:
        raise Refused(f"orders are sealed: only {side.label}'s own players {what}")


def turn_over(resolution: Resolution, detachment: Detachment) -> str:
    """Gives the words for the order."""
    order = resolution.game.sealed[detachment.id]
    if order == "none":
        raise Refused(f"this copy of the game lacks {detachment.label}'s order: give it again")
    resolution.emit(Ordered((detachment.id,), order))
    return ORDERS[order]


def reveal_for(resolution: Resolution, command: Command) -> None:
    game = resolution.game
    if not game.sealed:
        return
    own = game.side_of(resolution.seat)
    needed = {model.detachment for model in _needing_their_orders(game, command)}
    acting = {model.detachment for model in _fighting(game, command) if model.side is own}
    for detachment in sorted(needed | acting, key=lambda each: each.models[0].place):
        if not game.is_sealed(detachment):
            continue
        if detachment.card.side is not own:
            raise _still_sealed(detachment)
        resolution.say(f"{detachment.label}: {turn_over(resolution, detachment)}, revealed")


def check_known(game: Game, command: Command) -> None:
    """Odds that go by an order which the viewer may not see would be wrong."""
    for model in _needing_their_orders(game, command) if game.sealed else ():
        if game.is_hidden(model.detachment):
            raise _still_sealed(model.detachment)


def _still_sealed(detachment: Detachment) -> Refused:
    return Refused(f"this needs {detachment.label}'s sealed order: its player reveals it first")


def _models(game: Game, *names: str) -> list[Model]:
    units = (lookup.find_unit(game, name) for name in names)
    return [model for unit in units for model in unit.models if not model.condition.destroyed]


def _fighting(game: Game, command: Command) -> list[Model]:
    if isinstance(command, commands.Fight):
        units = (lookup.find_unit(game, name) for name in (command.first, command.second))
        return [lookup.fighter(game, unit) for unit in units]
    if isinstance(command, commands.Melee):
        return [model for couple in pairing.pair_off(game, command) for model in couple]
    return []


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


def _needing_their_orders(game: Game, command: Command) -> list[Model]:
    """Those that the command activates, and those whose order would change its dice."""
    activated: list[Model] = []
    attacked = _fighting(game, command)
    match command:
        case commands.Shoot():
            attacked = lookup.neighbours(lookup.find_unit(game, command.model))[: command.spread]
            activated = plan_fire(game, command, attacked[0]).firers if command.firer else []
            sealed = (each for each in attacked if game.is_sealed(each.detachment))
            attacked = [each for each in sealed if _changes_the_volley(game, command, each)]
        case commands.Fighting() if command.claims:
            activated = attacked
        case commands.Strike():
            activated, attacked = _models(game, command.striker), _models(game, command.model)
        case commands.Repel():
            attacked = _models(game, command.titan, command.unit)
        case commands.Legs() | commands.Next() if game.phase == "end":
            activated = [each for each in game.marked.values() if parts.weakened(each.condition)]
    return [*activated, *(model for model in attacked if sealing.order_matters(model.profile))]
