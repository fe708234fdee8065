"""Which sealed orders a mending may use. One that was never turned over stays face down."""

from collections.abc import Iterator

from core.game.events import Drew, Entry, Ordered, Sealed, TurnBegan
from core.game.history import History
from core.game.state import Side, of_transports
from core.rules.orders import Order


class Secrets:
    def __init__(self, history: History, asker: str) -> None:
        side = history.game.side_of(asker)
        self._game = history.game
        self._own = side.letter if side else None
        self._covered: dict[int, set[str]] = {}  # An entry sealed the orders of these detachments.
        self._shown: dict[int, set[str]] = {}  # Of those, these have been turned over.
        face_down: dict[str, tuple[int, Order]] = {}
        for entry in history.done:
            for event in entry.events:
                if isinstance(event, Sealed):
                    self._covered.setdefault(entry.number, set()).update(event.detachments)
                    face_down |= dict.fromkeys(event.detachments, (entry.number, event.order))
                elif face_down and isinstance(event, Ordered) and not event.break_test:
                    for key in face_down.keys() & event.detachments:
                        number, order = face_down.pop(key)
                        if order == event.order:
                            self._shown.setdefault(number, set()).add(key)
                elif isinstance(event, TurnBegan):
                    face_down.clear()

    def is_the_enemys(self, entry: Entry) -> bool:
        """Whether the entry sealed an order, or drew a card, that the asker may not touch."""
        drawn = (each for each in entry.events if isinstance(each, Drew) and each.is_secret)
        if any("ab"[each.side] != self._own for each in drawn):
            return True
        if entry.secret and not any(_sealings(entry)):
            side = self._game.side_of(entry.seat)
            return side is None or side.letter != self._own
        keys = (key for each in _sealings(entry) for key in each.detachments)
        return any(key[0] != self._own and not self._is_open(entry.number, key) for key in keys)

    def known(self, replay: History, sides: list[Side | None], entry: Entry) -> dict[str, Order]:
        """What these sides knew, and what the entry itself turned over, if the asker may know."""
        if not replay.game.sealed:
            return {}
        letters, shown = {side.letter for side in sides if side}, _ordered_in(entry)
        known = {
            key
            for key in replay.game.sealed
            if (key[0] in letters or key in shown)
            and (key[0] == self._own or self._is_open(replay.sealed_in[key], key))
        }
        known |= set(map(of_transports, known))
        every = (pair for side in replay.game.sides for pair in replay.sealed_orders(side).items())
        return {key: order for key, order in every if key in known}

    def are_told_by(self, replay: History, entry: Entry) -> bool:
        """Whether the entry, told next, would turn over an order that nobody else has seen."""
        turned = replay.game.sealed.keys() & _ordered_in(entry)
        return not all(self._is_open(replay.sealed_in[key], key) for key in turned)

    def _is_open(self, number: int, key: str) -> bool:
        shown = self._shown.get(number, set())
        return key in shown or shown == self._covered.get(number)


def _sealings(entry: Entry) -> Iterator[Sealed]:
    return (event for event in entry.events if isinstance(event, Sealed))


def _ordered_in(entry: Entry) -> set[str]:
    return {key for each in entry.events if isinstance(each, Ordered) for key in each.detachments}
