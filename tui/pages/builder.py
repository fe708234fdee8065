"""The army builder: cards from a catalogue, with their choices and the running points."""

from collections.abc import Callable
from functools import partial

from core.army.model import Army, Card, check_size
from core.text import clean_name, plural, tidy
from saves.armies.battlescribe.catalogue import Catalogue, Choice, ChoiceWanted
from tui.kit.page import Stack
from tui.pages.menu import Item, Menu


class Builder(Menu):
    searches = True

    def __init__(self, stack: Stack, catalogue: Catalogue, done: Callable[[Army], None]) -> None:
        super().__init__(stack)
        self._catalogue = catalogue
        self._done = done
        self._cards: list[Card] = []
        self._offered = [
            Item(name, partial(self._add, place, ()), f"{tidy(points)} points")
            for place, (name, points) in enumerate(catalogue.cards)
        ]

    def _army(self, name: str = "") -> Army:
        catalogue = self._catalogue
        return Army(name, catalogue.name.casefold(), tuple(self._cards), catalogue.unread)

    def heading(self) -> str:
        points = tidy(self._army().points)
        return f"{self._catalogue.name}: {points} points, {plural(len(self._cards), 'card')}"

    def items(self) -> list[Item]:
        if self.search.text or not self._cards:
            return self._offered
        chosen = [
            Item(
                f"[x] {card.name}",
                partial(self._remove, place),
                f"{tidy(card.points)} points, Enter removes",
            )
            for place, card in enumerate(self._cards)
        ]
        return [Item("Done: save this army", self._ask_name, tone="bold"), *chosen, *self._offered]

    def unsaved(self) -> bool:
        return bool(self._cards)

    def _remove(self, place: int) -> None:
        del self._cards[place]

    def _add(self, place: int, picks: tuple[int | None, ...]) -> None:
        self.stack.pop_to(self.stack.pages.index(self) + 1)
        try:
            card = self._catalogue.card(place, picks)
        except ChoiceWanted as wanted:
            self.stack.push(self._choosing(place, picks, wanted.choice))
            return
        check_size(self._army().size + card.size, len(self._cards) + 1)
        self._cards.append(card)
        self.search.set("")
        self.place = 0

    def _choosing(self, place: int, picks: tuple[int | None, ...], choice: Choice) -> Menu:
        items = []
        if choice.optional:
            items.append(Item("No more", partial(self._add, place, (*picks, None))))
        items += [
            Item(name, partial(self._add, place, (*picks, pick)), f"{tidy(points)} points")
            for pick, (name, points) in enumerate(choice.options)
        ]
        menu = Menu(self.stack, f"{choice.owner}: {choice.title}", items)
        menu.searches = True
        return menu

    def _ask_name(self) -> None:
        def accept(text: str) -> None:
            self._done(self._army(clean_name(text)))
            self.stack.pop()

        self.ask("Its name: ", accept, f"{self._catalogue.name} {tidy(self._army().points)}")
