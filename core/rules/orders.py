"""The six phases by name, the orders, who fires when, and initiative [Core 9-10]."""

from typing import Literal, NamedTuple, cast

from core.army.model import Profile
from core.factions.vocabulary.effects import Effect
from core.rules.special import abilities
from core.text import choose

Phase = Literal["orders", "movement", "first-fire", "close-combat", "advance-fire", "end"]


class PhaseName(NamedTuple):
    title: str
    short: str


PHASES: dict[Phase, PhaseName] = {
    "orders": PhaseName("Orders", "OR"),
    "movement": PhaseName("Movement", "MV"),
    "first-fire": PhaseName("First Fire", "FF"),
    "close-combat": PhaseName("Close Combat", "CC"),
    "advance-fire": PhaseName("Advance Fire", "AF"),
    "end": PhaseName("End Phase", "EP"),
}


def read_phase(word: str) -> Phase:
    return cast(Phase, choose("phase", word.replace(" ", "-"), PHASES))


Order = Literal["first-fire", "advance", "charge", "fall-back", "instinct", "none"]

ORDERS: dict[Order, str] = {
    "first-fire": "First Fire",
    "advance": "Advance",
    "charge": "Charge",
    "fall-back": "Fall Back",
    "instinct": "instinctive orders",
    "none": "no order",
}


COMPULSORY: tuple[Order, ...] = ("fall-back", "instinct")  # These move before all others [Core 11].
MOVING: tuple[Order, ...] = ("advance", "charge", "fall-back", "instinct")


def orders_text(order: Order, transports: Order | None) -> str:
    if transports in (None, order):
        return ORDERS[order]
    return f"{ORDERS[order]}, and its transports {ORDERS[transports or order]}"


def takes_orders(profile: Profile) -> bool:
    """A Command unit needs none [Core 10]."""
    return not abilities.of(profile).commands


def fires_in(phase: Phase, order: Order, ability: Effect) -> bool:
    """On First Fire it may also hold its fire until the Advance Fire Segment."""
    if order == "fall-back" or "firing" in ability.forbids:
        return False
    if phase == "first-fire":
        return order == "first-fire" or ability.fires_first
    return phase == "advance-fire" and order in ("first-fire", "advance", "none")


def initiative(first: int, second: int, had_it: int | None) -> int | None:
    """The side that wins the roll. None means roll again."""
    if first != second:
        return 0 if first > second else 1
    return None if had_it is None else 1 - had_it
