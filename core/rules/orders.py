"""Orders, who fires when, and initiative."""

from typing import Literal

from core.army.model import Profile
from core.rules import abilities
from core.rules.phases import Phase

Order = Literal["first-fire", "advance", "charge", "fall-back", "instinct", "none"]

ORDERS: dict[Order, str] = {
    "first-fire": "First Fire",
    "advance": "Advance",
    "charge": "Charge",
    "fall-back": "Fall Back",
    "instinct": "instinctive orders",
    "none": "no order",
}


def fires_in(phase: Phase, order: Order, profile: Profile) -> bool:
    """On First Fire it may also hold its fire until the Advance Fire Segment."""
    if order == "fall-back":
        return False
    if phase == "first-fire":
        return order == "first-fire" or abilities.of(profile).fires_first
    return phase == "advance-fire" and order in ("first-fire", "advance", "none")


def initiative(first: int, second: int, had_it: int | None) -> int | None:
    """The side that wins the roll. None means roll again."""
    if first != second:
        return 0 if first > second else 1
    return None if had_it is None else 1 - had_it
