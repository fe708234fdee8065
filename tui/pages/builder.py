"""The army builder: cards from a catalogue, with their choices and the running points."""

from collections.abc import Callable
from functools import partial

from core.army.model import Army, Card, check_size
from core.text import clean_name, plural, tidy
from saves.armies.battlescribe.catalogue import Catalogue, Choice, ChoiceWanted, Force
from tui.kit.page import Stack
from tui.pages.menu import Item, Menu


class Builder(Menu):
    searches = True

    def __init__(self, stack: Stack, catalogue: Catalogue, done: Callable[[Army], None]) -> None:
        super().__init__(stack)
        self._catalogue = catalogue
        self._done = done
        self._cards: list[Card] = []
        self._their_forces: list[Force] = []
        self._picked_force: Force | None = None
        self._offered = [
            Item(name, partial(self._add, place, ()), f"{tidy(points)} points")
            for place, (name, points) in enumerate(catalogue.cards)
        ]

    def _points(self) -> float:
        return tidy(sum(card.points for card in self._cards))

    def _force(self) -> Force:
        bought = zip(self._cards, self._their_forces, strict=True)
        return self._picked_force or self._catalogue.main_force(bought)

    def heading(self) -> str:
        cards = plural(len(self._cards), "card")
        return f"{self._catalogue.name}: {self._points()} points, {cards}"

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
        items = [Item("Done: save this army", self._ask_name, tone="bold"), *chosen]
        if len(self._catalogue.forces) > 1:
            note = "Its rules apply. Enter picks another."
            items.append(Item(f"Force: {self._force().name}", self._ask_force, note))
        return [*items, *self._offered]

    def _ask_force(self) -> None:
        def pick(force: Force) -> None:
            self._picked_force = force
            self.stack.pop()

        items = [Item(force.name, partial(pick, force)) for force in self._catalogue.forces]
        self.stack.push(Menu(self.stack, "The force whose rules apply", items))

    def unsaved(self) -> bool:
        return bool(self._cards)

    def _remove(self, place: int) -> None:
        del self._cards[place], self._their_forces[place]

    def _add(self, place: int, picks: tuple[int | None, ...]) -> None:
        self.stack.pop_to(self.stack.pages.index(self) + 1)
        try:
            card = self._catalogue.card(place, picks)
        except ChoiceWanted as wanted:
            self.stack.push(self._choosing(place, picks, wanted.choice))
            return
        check_size(sum(each.size for each in (*self._cards, card)), len(self._cards) + 1)
        self._cards.append(card)
        self._their_forces.append(self._catalogue.force_of(place))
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
            self._done(self._catalogue.army_of(clean_name(text), self._cards, self._force()))
            self.stack.pop()

        self.ask("Its name: ", accept, f"{self._catalogue.name} {self._points()}")
