"""Giving orders, sealing and revealing them, and marking who has fired."""

from typing import cast

from core.errors import Refused
from core.game import counters, lookup, sealing
from core.game.events import Ordered, Sealed, Ticked
from core.game.state import Detachment, Game
from core.play import activation
from core.play.commands import Fired, GiveOrder, Reveal
from core.play.resolution import Resolution
from core.play.tokens import as_token
from core.rules.orders import ORDERS, Order
from core.text import choose


def _name(game: Game, name: str, detachments: list[Detachment]) -> str:
    if side := lookup.side_named(game, name):
        return side.label
    card = detachments[0].card
    if len(detachments) == sum(bool(each.living) for each in card.detachments):
        return card.label
    return ", ".join(each.label for each in detachments)


def order(resolution: Resolution, command: GiveOrder) -> None:
    game = resolution.game
    name, word = command.unit, command.order
    given = cast(Order, choose("order", {"ff": "first", "fb": "fall"}.get(word, word), ORDERS))
    named = lookup.find_detachments(game, name)
    side = named[0].card.side
    keeps_secrets = game.keeps_secrets(side)
    if keeps_secrets:
        activation.check_own(resolution, side, "give its orders")
    if given == "fall-back" and named[0].card.faction.hive_mind:
        raise Refused("Tyranids are never on Fall Back: use 'instinct'")
    free = [each for each in named if game.order(each) != "fall-back"]
    if given == "none" and len(named) == 1:
        free = named
    if not free:
        raise Refused(
            f"{named[0].label} is on Fall Back until it rallies: "
            f"'order {named[0].id} none' lifts that by hand"
        )
    ids = tuple(each.id for each in free)
    # The enemy can move the phase on at any moment, so a late order is sealed too.
    is_face_up = game.phase != "orders" and all(game.open_order(each) != "none" for each in free)
    is_a_late_change = game.phase != "orders" and any(map(game.is_sealed, free))
    if keeps_secrets and given in sealing.SEALED_ORDERS and not is_face_up:
        resolution.emit(Sealed(ids, given))
        resolution.say(f"{_name(game, name, named)}: order sealed")
        resolution.recorded_as = f"order {as_token(name)} (sealed)"
        if game.phase != "orders":
            resolution.add(f"{'changed' if is_a_late_change else 'given'} after the Orders Phase")
    else:
        resolution.emit(Ordered(ids, given))
        resolution.say(f"{_name(game, name, named)}: {ORDERS[given]}")
        if is_a_late_change:
            resolution.add("in place of its sealed order")
        elif "sealed-orders" in game.options and not keeps_secrets:
            resolution.add("not sealed, as nobody has a seat on this side")
    if len(free) < len(named):
        resolution.add(f"{len(named) - len(free)} still on Fall Back")


def reveal(resolution: Resolution, command: Reveal) -> None:
    game = resolution.game
    named = lookup.find_detachments(game, command.unit)
    sealed = list(filter(game.is_sealed, named))
    if not sealed:
        raise Refused(f"{_name(game, command.unit, named)} has no sealed order")
    activation.check_own(resolution, named[0].card.side, "reveal its orders")
    for detachment in sealed:
        order = activation.turn_over(resolution, detachment)
        resolution.say(f"{_name(game, detachment.id, [detachment])}: {order}, revealed")


def fired(resolution: Resolution, command: Fired) -> None:
    name, has = command.unit, command.answer == "yes"
    named = lookup.find_detachments(resolution.game, name)
    for detachment in named:
        resolution.emit(Ticked("fired", detachment.id, has))
        for model in detachment.models:
            places = range(1, len(model.profile.weapons) + 1)
            for key in (model.id, *(counters.weapon_id(model, place) for place in places)):
                if not has and resolution.game.ticked("fired", key):
                    resolution.emit(Ticked("fired", key, on=False))
    resolution.say(f"{_name(resolution.game, name, named)} has {'' if has else 'not '}fired")
