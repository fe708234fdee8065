"""Giving orders, sealing and revealing them, and marking who has fired."""

from typing import cast

from msgspec.structs import replace

from core.controller import revealing
from core.controller.commands import Fired, GiveOrder, Reveal
from core.controller.commands.tokens import as_token
from core.controller.resolution import Resolution
from core.errors import Refused
from core.game import lookup, sealing
from core.game.counters import weapon_id
from core.game.events import Ordered, Sealed, Ticked
from core.game.log import Who
from core.game.state import Detachment, of_transports
from core.rules.orders import ORDERS, Order, orders_text, takes_orders
from core.rules.transports import is_transport
from core.text import choose


def begin_line(resolution: Resolution, name: str, detachments: list[Detachment]) -> None:
    card = detachments[0].card
    if side := lookup.side_named(resolution.game, name):
        own = lookup.own_army(resolution.game, name, resolution.player.name)
        resolution.begin(None, own or side.label)
    elif len(detachments) == 1:
        resolution.begin(_who(detachments[0]))
    elif all(each.card is card for each in detachments) and len(detachments) == sum(
        bool(each.living) for each in card.detachments
    ):
        resolution.begin(card.who)
    else:
        resolution.begin(None, ", ".join(each.label for each in detachments))


def _who(detachment: Detachment) -> Who:
    """A card's only detachment goes by the card's name."""
    is_alone = sum(bool(each.living) for each in detachment.card.detachments) == 1
    return detachment.card.who if is_alone else detachment.who


def order(resolution: Resolution, command: GiveOrder) -> None:
    game = resolution.game
    name, word = command.unit, command.order
    given = cast(Order, choose("order", {"ff": "first", "fb": "fall"}.get(word, word), ORDERS))
    named = lookup.find_detachments(game, name, resolution.player.name)
    side = named[0].card.side
    keeps_secrets = game.keeps_secrets(side)
    if keeps_secrets:
        revealing.check_own(game, resolution.player, side, "give its orders")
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
    still_falling_back = len(named) - len(free)
    if given not in ("none", "fall-back"):
        # Command units take no order [Core 10], unless one is meant for them alone.
        free = [
            each for each in free if any(takes_orders(one.profile) for one in each.living)
        ] or free
    # The enemy can move the phase on at any moment, so a late order is sealed too.
    is_face_up = game.phase != "orders" and all(game.open_order(each) != "none" for each in free)
    is_a_late_change = game.phase != "orders" and any(map(game.is_sealed, free))
    counters = _counters(resolution, name, free, given)
    begin_line(resolution, name, named)
    if keeps_secrets and given in sealing.SEALED_ORDERS and not is_face_up:
        for (troops, transports), ids in counters.items():
            resolution.emit(Sealed(ids, troops, transports))
        resolution.add("order sealed")
        resolution.recorded_as = f"order {as_token(name)} (sealed)"
        if game.phase != "orders":
            resolution.add(f"{'changed' if is_a_late_change else 'given'} after the Orders Phase")
    else:
        for (troops, transports), ids in counters.items():
            resolution.emit(Ordered(ids, troops, transports=transports))
        resolution.add(orders_text(*next(iter(counters))) if len(counters) == 1 else ORDERS[given])
        if is_a_late_change:
            resolution.add("in place of its sealed order")
        elif "sealed-orders" in game.options and not keeps_secrets:
            resolution.add("not sealed, as nobody has a seat on this side")
    if still_falling_back:
        resolution.add(f"{still_falling_back} still on Fall Back")
    if given in sealing.SEALED_ORDERS and not any(
        takes_orders(one.profile) for one in free[0].living
    ):
        resolution.add("by the book, a Command unit takes no order [Core 10]")


def _counters(
    resolution: Resolution, name: str, detachments: list[Detachment], given: Order
) -> dict[tuple[Order, Order | None], tuple[str, ...]]:
    """Who gets which orders. Troops and transports that are named apart may differ [Core 10]."""
    game = resolution.game
    unit = None if lookup.side_named(game, name) else lookup.find_unit(game, name)
    is_apart = unit is not None and unit.whole is None and given in sealing.SEALED_ORDERS
    kinds = {is_transport(each.profile) for each in unit.models} if unit and is_apart else set()
    found: dict[tuple[Order, Order | None], tuple[str, ...]] = {}
    for each in detachments:
        known = resolution.known_orders if game.is_sealed(each) else game.orders
        troops, transports = known.get(each.id, "none"), known.get(of_transports(each.id))
        is_mixed = len({is_transport(model.profile) for model in each.living}) > 1
        counters: tuple[Order, Order | None] = given, None
        if is_mixed and kinds == {True} and troops in sealing.SEALED_ORDERS:
            counters = troops, given
        elif is_mixed and kinds == {True}:
            counters = given, given
        elif is_mixed and kinds == {False}:
            counters = given, transports or (troops if troops in sealing.SEALED_ORDERS else None)
        found[counters] = (*found.get(counters, ()), each.id)
    return found


def reveal(resolution: Resolution, command: Reveal) -> None:
    game = resolution.game
    named = lookup.find_detachments(game, command.unit, resolution.player.name)
    sealed = list(filter(game.is_sealed, named))
    if not sealed:
        whole = lookup.side_named(game, command.unit) or lookup.find_unit(game, command.unit)
        own = lookup.own_army(game, command.unit, resolution.player.name)
        raise Refused(f"{own or whole.label} has no sealed order")
    revealing.check_own(game, resolution.player, named[0].card.side, "reveal its orders")
    if len(sealed) == 1:
        revealing.turn_over(resolution, sealed[0], _who(sealed[0]))
        return
    by_order: dict[str, list[Detachment]] = {}
    for detachment in sealed:
        by_order.setdefault(revealing.turned_over(resolution, detachment), []).append(detachment)
    begin_line(resolution, command.unit, named)
    resolution.add("orders revealed")
    for given, detachments in by_order.items():
        names = ", ".join(_who(each).label for each in detachments)
        resolution.add(f"{len(detachments)} on {given}", why=names)


def fired(resolution: Resolution, command: Fired) -> None:
    name, has = command.unit, command.answer == "yes"
    named = lookup.find_detachments(resolution.game, name, resolution.player.name)
    for detachment in named:
        resolution.emit(Ticked("fired", detachment.id, has))
        for model in detachment.models:
            places = range(1, len(model.profile.weapons) + 1)
            for key in (model.id, *(weapon_id(model, place) for place in places)):
                if not has and resolution.game.ticked("fired", key):
                    resolution.emit(Ticked("fired", key, on=False))
    begin_line(resolution, name, named)
    resolution.lines[-1] = replace(resolution.lines[-1], kind="sentence")
    resolution.add("has fired" if has else "has not fired")
