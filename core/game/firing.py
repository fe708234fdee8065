"""Who may fire now. It is a guide for the players, and stops nobody."""

from collections.abc import Iterable
from typing import Literal

from core.factions.vocabulary.rule import Instinct
from core.game import counters
from core.game.state import Game, Model
from core.rules import classes, orders
from core.rules.orders import Order
from core.rules.special import abilities, rows
from core.rules.titans import parts
from core.rules.titans.template_fit import TEMPLATE_TYPES

Mark = Literal["may fire", "fired", ""]

_ON_INSTINCT: dict[Instinct, Order] = {
    "nest": "first-fire",
    "hunt": "advance",
    "rampage": "charge",
    "": "none",
}


def has_fired(game: Game, model: Model) -> bool:
    return game.ticked("fired", model.detachment.id) or game.ticked("fired", model.id)


def fires_weapon_by_weapon(model: Model) -> bool:
    return model.profile.type in TEMPLATE_TYPES or model.template is not None


def why_silent(model: Model, place: int) -> str:
    """Why damage keeps this weapon from firing, if it does. With no weapon named, `place` is 0."""
    template, own = model.template, model.profile.weapons
    if template is None or not model.condition.results:
        return ""
    if 1 <= place <= len(own):
        return parts.why_silent(template, model.condition, own)[place - 1]
    special = abilities.specials(model.profile).get(place)
    if special and special not in abilities.of(model.as_damaged).specials:
        return "the part that carries it is out of action"
    return "damage stops all its weapons" if model.condition.suffers("cannot fire") else ""


def has_fired_weapon(game: Game, model: Model, place: int) -> bool:
    return has_fired(game, model) or game.ticked("fired", counters.weapon_id(model, place))


def yet_to_fire(game: Game, model: Model) -> list[int]:
    """The places of a titan's own weapons that can still fire in this turn."""
    own = abilities.weapons(model.profile)[: len(model.profile.weapons)]
    return [
        place
        for place, weapon in enumerate(own, 1)
        if counters.has_ammunition(game, model, place, weapon)
        and not (has_fired_weapon(game, model, place) or why_silent(model, place))
    ]


def _is_at_a_port(model: Model) -> bool:
    has_ports = model.aboard is not None and abilities.of(model.aboard.profile).firing_ports
    return has_ports and model.profile.type == "infantry"


def is_able(model: Model) -> bool:
    """It stands on the table, or in a transport that it can fire from."""
    carrier = model.aboard and abilities.of(model.aboard.profile)
    shut_in = carrier and not (carrier.open_top or _is_at_a_port(model))
    return model.condition.stands and not model.in_reserve and not shut_in


def instinct(model: Model) -> Instinct:
    """Its own, or else that of its card or its clan."""

    def work_out() -> Instinct:
        rules = (*model.profile.rules, *model.card.details.rules, *clan.details.rules)
        rules += clan.models[0].profile.rules if clan.details.in_mobs else ()
        names = (*model.profile.abilities, *(rule.name for rule in rules))
        return next((row.instinct for row in map(rows.named, names) if row and row.instinct), "")

    clan = model.detachment.card
    return model.side.remembered(f"instinct {model.card.id} {model.group}", work_out)


def fires_again(game: Game, model: Model) -> bool:
    return abilities.of(model.profile).fires_again and fire_order(game, model) == "first-fire"


def fire_order(game: Game, model: Model) -> Order:
    """The order that it fires by. An instinct amounts to one [Tyranids 4, Orks 5]."""
    order = game.order_of(model)
    if _is_at_a_port(model) and order != "fall-back":
        order = "first-fire"
    if order == "instinct":
        return _ON_INSTINCT[instinct(model)]
    return (
        "advance" if order == "first-fire" and game.ticked("held", model.detachment.id) else order
    )


def mark(game: Game, model: Model) -> Mark:
    """Nothing is said of an army that has been given no orders this turn."""
    if not model.side.has_orders or game.phase not in ("first-fire", "advance-fire"):
        return ""
    if has_fired(game, model):
        return "fired"
    if game.sealed and game.is_hidden(model.detachment):
        return ""
    in_its_phase = orders.fires_in(game.phase, fire_order(game, model), game.ability(model))
    is_held_back = model.id in game.opponents or model.condition.suffers("cannot fire")
    return "may fire" if in_its_phase and is_able(model) and not is_held_back else ""


def mark_of_any(game: Game, models: Iterable[Model]) -> Mark:
    marks = {mark(game, model) for model in models if not model.condition.destroyed}
    if "may fire" in marks:
        return "may fire"
    return "fired" if "fired" in marks else ""


def opponents(game: Game, model: Model) -> list[Model]:
    """Those that it is known to be in close combat with, and who still stand.

    A fight of the last turn counts only where neither could walk away from it [Core 15].
    """

    def standing(keys: tuple[str, ...]) -> list[Model]:
        found = filter(None, map(game.models.get, keys))
        return [each for each in found if each.condition.stands]

    def holds(other: Model) -> bool:
        pair = model.profile, other.profile
        return classes.can_pin(*pair) and classes.can_pin(*pair[::-1])

    if model.id in game.opponents:
        return standing(game.opponents[model.id])
    return list(filter(holds, standing(game.last_opponents.get(model.id, ()))))


def is_pinned(game: Game, model: Model) -> bool:
    """A collapsed model may always be shot (rule 7)."""
    pinning = (classes.can_pin(each.profile, model.profile) for each in opponents(game, model))
    return model.condition.stands and any(pinning)


def may_fire_indirectly(game: Game, model: Model) -> bool:
    """Only on First Fire, and not once it has held its fire [Core 26]."""
    return (
        fire_order(game, model) in ("first-fire", "none") or abilities.of(model.profile).fires_first
    )
