"""Who takes morale tests, and what failing one does."""

from typing import Literal

from core.army.model import Profile
from core.rules import abilities
from core.rules.factions import Faction
from core.rules.orders import Order

Failure = Literal["instinct", "fall-back", "destroyed"]


def test_name(faction: Faction) -> str:
    return "Hive Mind" if faction.hive_mind else "morale"


def can_fail_test(profile: Profile, faction: Faction) -> bool:
    fearless = abilities.of(profile).fearless and not faction.hive_mind
    return not fearless and profile.morale != 1


def failed_test(order: Order, faction: Faction) -> Failure:
    if faction.hive_mind:
        return "instinct"
    return "destroyed" if order == "fall-back" else "fall-back"
