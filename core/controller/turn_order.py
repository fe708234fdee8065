"""Keeps the order of activations in step with what is entered [Core 11, 22]."""

from core.controller.resolution import Resolution
from core.game import activations, firing
from core.game.activations import in_phase
from core.game.events import Boarded, Counted, Fought, PhaseBegan, Reserved, Ticked, ToAct
from core.game.state import Detachment, Game, Side
from core.rules.orders import MOVING
from core.text import either

_MOST_NAMED = 3


def activate(resolution: Resolution, detachments: list[Detachment]) -> bool:
    """False if all of them had been activated in this phase already."""
    game = resolution.game
    fresh = [each for each in detachments if not activations.is_activated(game, each)]
    for detachment in fresh:
        resolution.emit(Ticked("activated", in_phase(game.phase, detachment.id)))
    return bool(fresh)


def hand_over(resolution: Resolution, side: Side) -> None:
    """That side has had its go."""
    game = resolution.game
    if activations.go(game) is side:
        resolution.emit(ToAct(game.phase, game.enemy(side).index))


def follow(resolution: Resolution) -> None:
    """To fire or to fight is to be activated, whichever command said so."""
    game = resolution.game
    fired: dict[Detachment, bool] = {}
    fought: dict[Detachment, None] = {}
    for event in tuple(resolution.events):
        match event:
            case PhaseBegan():
                fired, fought = {}, {}
            case Ticked(what="fired"):
                if detachment := _activated_by(game, event.subject):
                    fired[detachment] = event.on
            case Fought():
                fought |= dict.fromkeys(game.models[key].detachment for key in event.models)
            case Boarded() | Reserved():
                forget_cover(
                    resolution,
                    [game.models[key].detachment for key in event.models if key in game.models],
                )
    if game.phase not in activations.ALTERNATING:
        return
    chooser = activations.to_act(game) if fought else None
    if activate(resolution, list(fought)) and game.initiative is not None:
        hand_over(resolution, chooser or activations.go(game) or game.sides[0])
    for detachment, has_fired in fired.items():
        if not has_fired:
            resolution.emit(Ticked("activated", in_phase(game.phase, detachment.id), on=False))
        elif activate(resolution, [detachment]) and not _is_an_interruption(game, detachment):
            hand_over(resolution, detachment.card.side)


def _activated_by(game: Game, fired: str) -> Detachment | None:
    """A titan that snap fires a weapon may still move [Core 12]."""
    if model := game.models.get(fired.partition("#")[0]):
        is_free = game.phase == "movement" and firing.fires_weapon_by_weapon(model)
        return None if is_free else model.detachment
    detachment = game.detachments.get(fired)
    return detachment and _activated_by(game, detachment.models[0].id) and detachment


def _is_an_interruption(game: Game, detachment: Detachment) -> bool:
    """Snap fire comes out of turn, unless it is Fire on the Fly in the unit's own move."""
    return game.phase == "movement" and game.order(detachment) != "advance"


def forget_cover(resolution: Resolution, detachments: list[Detachment]) -> None:
    for detachment in detachments:
        if resolution.game.counted("cover", detachment.id):
            resolution.emit(Counted("cover", detachment.id, 0))


def forget_cover_of_those_who_moved(resolution: Resolution) -> None:
    """Where moves are not entered, an order to move is taken for one."""
    game = resolution.game
    keys = [key for (what, key), depth in game.counts.items() if what == "cover" and depth]
    for detachment in filter(None, map(game.detachments.get, keys)):
        is_ordered = game.open_order(detachment) in MOVING or game.is_sealed(detachment)
        has_stayed = game.phase == "movement" and activations.has_passed(game, detachment.card.side)
        if is_ordered and not has_stayed:
            forget_cover(resolution, [detachment])


def yet_to_act(queue: activations.Queue) -> list[Detachment]:
    """Those of whom the players would want to hear. A charge need not end in a fight."""
    game = queue.game
    if game.phase in activations.FIRING:
        sides = [side for side in game.sides if side.has_orders]
        is_followed = game.initiative is not None or activations.are_entered(game)
    else:
        sides = list(game.sides)
        is_followed = game.phase == "movement" and activations.are_entered(game)
    return [each for side in sides if is_followed for each in queue.of(side)]


def say_who_has_not_acted(resolution: Resolution) -> None:
    """A long list is cut to a line, and the full log has the rest by their ids."""
    if left := yet_to_act(activations.Queue(resolution.game)):
        named = left if len(left) <= _MOST_NAMED else left[: _MOST_NAMED - 1]
        names, others = [each.label for each in named], left[len(named) :]
        names += [f"{len(others)} more"] if others else []
        resolution.aside("Did not act", either(names, "and"), " ".join(each.id for each in others))
