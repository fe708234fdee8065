"""Taking turns: who moves first, and activating, holding fire and passing [Core 11, 22]."""

from core.controller import turn_order
from core.controller.actions.orders import begin_line
from core.controller.commands import Activate, First, Hold, PassTheRest
from core.controller.lasting import end_for_movers
from core.controller.resolution import Resolution
from core.errors import Refused
from core.game import activations, firing, lasting, lookup
from core.game.activations import in_phase
from core.game.events import Ticked, ToAct
from core.game.state import Detachment, Game
from core.rules.orders import fires_in, orders_text
from core.text import plural


def first(resolution: Resolution, command: First) -> None:
    side = lookup.find_side(resolution.game, command.side)
    resolution.emit(ToAct("movement", side.index))
    resolution.say(f"{side.label} moves first")


def _on_the_table(game: Game, name: str) -> list[Detachment]:
    """Of a card's detachments, those that have had their go are not named again."""
    lookup.living(lookup.find_unit(game, name))
    named = lookup.find_detachments(game, name)
    return [each for each in named if not activations.is_activated(game, each)] or named


def activate(resolution: Resolution, command: Activate) -> None:
    game = resolution.game
    named = _on_the_table(game, command.unit)
    is_compulsory = all(activations.must_move(game, each) for each in named)
    begin_line(resolution, command.unit, named)
    if not turn_order.activate(resolution, named):
        resolution.add("it had been activated already")
        return
    if not is_compulsory:
        turn_order.hand_over(resolution, named[0].card.side)
    if game.phase != "movement":
        resolution.add("has had its go")
        return
    movers = [
        each for each in named if game.transports_order(each) or game.order(each) != "first-fire"
    ]
    turn_order.forget_cover(resolution, movers)
    resolution.add("moves" if movers else "stays, on First Fire")
    if movers and len(named) == 1 and (order := game.order(named[0])) != "none":
        resolution.add(f"on {orders_text(order, game.transports_order(named[0]))}")
    held_fast = (
        lasting.forbidding(game, model, "moving") for each in movers for model in each.living
    )
    if name := next(filter(None, held_fast), ""):
        resolution.add(f"those under {name} may not move")
    end_for_movers(resolution, movers)


def hold(resolution: Resolution, command: Hold) -> None:
    game = resolution.game
    named = _on_the_table(game, command.unit)
    models = [model for each in named for model in each.living]
    if all(firing.has_fired(game, model) for model in models):
        raise Refused(f"{named[0].label} has fired already, so it has no fire to hold")
    begin_line(resolution, command.unit, named)
    resolution.add("holds its fire until Advance Fire")
    orders = {model: game.order_of(model) for model in models}
    if not any(
        it == "none" or fires_in(game.phase, it, game.ability(model))
        for model, it in orders.items()
    ):
        resolution.add("by the book, only a unit on First Fire has that choice [Core 22]")
    for detachment in named:
        resolution.emit(Ticked("held", detachment.id))
    if turn_order.activate(resolution, named):
        turn_order.hand_over(resolution, named[0].card.side)


def pass_the_rest(resolution: Resolution, command: PassTheRest) -> None:
    game = resolution.game
    side = lookup.find_side(game, command.side)
    left = len(activations.waiting(game, side))
    resolution.emit(Ticked("passed", in_phase(game.phase, side.letter)))
    resolution.say(f"{side.label} passes")
    if left and game.phase != "close-combat":
        resolution.add(f"with {plural(left, 'detachment')} left")
    if game.phase == "movement":
        resolution.add("it may still snap fire")
