"""Who may fire now. It is a guide for the players, and stops nobody."""

from collections.abc import Iterable
from typing import Literal

from core.game.state import Game, Model
from core.rules import abilities, orders

Mark = Literal["may fire", "fired", ""]


def has_fired(game: Game, model: Model) -> bool:
    return game.ticked("fired", model.detachment.id) or game.ticked("fired", model.id)


def is_able(model: Model) -> bool:
    """It stands on the table, or in a transport that it can fire from."""
    shut_in = model.aboard is not None and not abilities.of(model.aboard.profile).open_top
    return model.condition.stands and not model.in_reserve and not shut_in


def mark(game: Game, model: Model) -> Mark:
    """Nothing is said of an army that has been given no orders this turn."""
    if not model.side.has_orders or game.phase not in ("first-fire", "advance-fire"):
        return ""
    if has_fired(game, model):
        return "fired"
    in_its_phase = orders.fires_in(game.phase, game.order(model.detachment), model.profile)
    has_fought = model.id in game.opponents
    return "may fire" if in_its_phase and is_able(model) and not has_fought else ""


def mark_of_any(game: Game, models: Iterable[Model]) -> Mark:
    marks = {mark(game, model) for model in models if not model.condition.destroyed}
    if "may fire" in marks:
        return "may fire"
    return "fired" if "fired" in marks else ""
