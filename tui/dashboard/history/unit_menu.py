"""Picking the unit that an entry should have named."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from core.errors import Refused
from core.game import lookup
from core.game.state import Game, Side
from tui.dashboard.widgets.army_rows import card_rows
from tui.kit.theme import side_tone
from tui.screens.menu import Item, SearchMenu


class UnitMenu(SearchMenu):
    """It lists the units as they stood, beginning with those of `own`."""

    def __init__(self, title: str, game: Game, own: Side, pick: Callable[[str], None]) -> None:
        self._pick = pick
        items = [item for side in (own, game.enemy(own)) for item in self._units(game, side)]
        super().__init__(title, items)

    def _units(self, game: Game, side: Side) -> Iterator[Item]:
        for card in side.cards:
            for row in card_rows(game, card, unfolded=True):
                note = " ".join([card.details.name if row.depth else "", row.status]).strip()
                choose = partial(self._choose, row.address)
                yield Item(f"{row.name} {row.address}", choose, note, tone=side_tone(side.index))

    def _choose(self, address: str) -> None:
        self.action_back()
        self._pick(address)


def side_of(game: Game, name: str) -> Side:
    with suppress(Refused):
        return lookup.find_unit(game, name).card.side
    return game.sides[0]
