"""Sealed orders: whose order would change a roll, and a copy of a game that hides them."""

from functools import lru_cache

from msgspec.structs import replace

from core.army.model import Profile
from core.factions.vocabulary.conditions import When
from core.game.events import Drew, Entry, Event, Sealed
from core.game.state import Side
from core.rules.special import abilities

SEALED_ORDERS = ("first-fire", "advance", "charge", "instinct")


def _mentions_an_order(part: object) -> bool:
    if isinstance(part, When):
        return any(fact in SEALED_ORDERS for fact in (*part.every, *part.unless))
    return isinstance(part, tuple) and any(map(_mentions_an_order, part))


@lru_cache(maxsize=256)
def order_matters(profile: Profile) -> bool:
    """Whether an attack on it may go by its order. This never looks at the order itself."""
    return _mentions_an_order(abilities.of(profile))


def hidden_from(side: Side | None, entry: Entry) -> Entry:
    """The entry as another side may keep it. A watcher has no side."""

    def hidden(event: Event) -> Event:
        if isinstance(event, Drew) and event.is_secret:
            return event if side and side.index == event.side else replace(event, card="")
        if not isinstance(event, Sealed):
            return event
        is_own = side and all(key.startswith(side.letter) for key in event.detachments)
        return event if is_own else replace(event, order="none", transports=None)

    events = map(hidden, entry.events)
    revised = tuple(hidden_from(side, each) for each in entry.revised)
    # Dice can tell a secret as well as words can.
    dice = () if entry.secret else entry.dice
    return replace(entry, events=tuple(events), revised=revised, secret="", dice=dice)
