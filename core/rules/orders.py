"""Orders, who fires when, initiative and morale."""

from typing import Literal

from core.army.model import Profile
from core.rules.phases import Phase
from core.rules.victory import is_tyranid

Order = Literal["first-fire", "advance", "charge", "fall-back", "instinct", "none"]
Failure = Literal["instinct", "fall-back", "destroyed"]

ORDERS: dict[Order, str] = {
    "first-fire": "First Fire",
    "advance": "Advance",
    "charge": "Charge",
    "fall-back": "Fall Back",
    "instinct": "instinctive orders",
    "none": "no order",
}


def fires_in(phase: Phase, order: Order, profile: Profile) -> bool:
    if phase == "first-fire":
        return order == "first-fire" or "command" in profile.abilities
    return phase == "advance-fire" and order in ("advance", "none")


def initiative(first: int, second: int, had_it: int | None) -> int | None:
    """The side that wins the roll. None means roll again."""
    if first != second:
        return 0 if first > second else 1
    return None if had_it is None else 1 - had_it


def can_fail_test(profile: Profile, faction: str) -> bool:
    fearless = "fearless" in profile.abilities and not is_tyranid(faction)
    return not fearless and profile.morale != 1


def failed_test(order: Order, faction: str) -> Failure:
    if is_tyranid(faction):
        return "instinct"
    return "destroyed" if order == "fall-back" else "fall-back"
