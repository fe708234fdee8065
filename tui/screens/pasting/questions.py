"""The menus in which a player says what a line of a pasted list meant."""

from collections.abc import Callable
from functools import partial

from core.text import quoted, tidy
from saves.armies.battlescribe.catalogue import Choice
from saves.armies.typed_list.answers import Answers
from saves.armies.typed_list.library import Library, Source
from saves.armies.typed_list.options import Pick
from saves.armies.typed_list.reading import Reading
from saves.armies.typed_list.rows import Row
from tui.kit.screen import BaseScreen
from tui.screens.menu import Item, Menu, SearchMenu


class Questions:
    """Each answer closes these menus, goes into `answers`, and is followed by `changed`."""

    def __init__(self, screen: BaseScreen, answers: Answers, changed: Callable[[], None]) -> None:
        self._screen, self._answers, self._changed = screen, answers, changed

    def _then(self, answer: Callable[[], object]) -> Callable[[], None]:
        def choose() -> None:
            self._screen.uncover()
            answer()
            self._changed()

        return choose

    def _searching(self, title: str, items: list[Item]) -> None:
        self._screen.app.push_screen(SearchMenu(title, items))

    def about(self, row: Row, reading: Reading, mend: Callable[[], None]) -> None:
        items = [
            Item(f"Choose: {choice.group}", partial(self._choice, row, choice), choice.owner)
            for choice in sorted(row.open_choices, key=lambda each: each.optional)
        ]
        # Lines that were typed alike, and are in the same doubt, are answered together.
        alike = [each for each in reading.rows if each.is_left_out and each.text == row.text]
        numbers = [each.number for each in alike] if row.is_left_out else [row.number]
        taken = (row.taken[0].source, row.taken[0].place) if row.taken else None
        if taken and row.near_misses:
            confirm = self._then(partial(self._answers.cards.update, {row.number: taken}))
            items.insert(0, Item(f"Yes: {'; '.join(row.near_misses)}", confirm, key="y"))
        for each in row.candidates:
            if (each.source, each.place) != taken:
                ally = each.source is not reading.main
                items.append(self._card(numbers, each.source, each.place, ally))
        if reading.main:
            find = partial(self._any_card, numbers, reading.main, row)
            items.append(Item("Another card...", find, reading.main.name, "c"))
        drop = self._then(partial(self._answers.dropped.update, numbers))
        items += [Item("Mend the line", mend, key="e"), Item("Drop the line", drop, key="x")]
        self._screen.app.push_screen(Menu(f"Line {row.number}: {quoted(row.text)}", items))

    def _card(self, numbers: list[int], source: Source, place: int, is_ally: bool) -> Item:
        def answer() -> None:
            for number in numbers:
                self._answers.forget(number)
                self._answers.cards[number] = (source, place)

        name, points = source.catalogue.cards[place]
        facts = [f"{tidy(points)} points", source.catalogue.kind_of(place)]
        facts.append(f"an ally from {source.name}" if is_ally else "")
        return Item(name, self._then(answer), ", ".join(filter(None, facts)))

    def _any_card(self, numbers: list[int], source: Source, row: Row) -> None:
        places = range(len(source.catalogue.cards))
        items = [self._card(numbers, source, place, False) for place in places]
        self._searching(f"Which card is {quoted(row.text)}?", sorted(items, key=_label))

    def _choice(self, row: Row, choice: Choice) -> None:
        def answer(option: str) -> None:
            pick = Pick(choice.owner, choice.group, option)
            self._answers.picks.setdefault(row.number, []).append(pick)

        items = [
            Item(name, self._then(partial(answer, name)), f"{tidy(points)} points")
            for name, points in choice.options
        ]
        self._searching(f"{choice.owner}: {choice.title}", items)

    def faction(self, library: Library) -> None:
        def answer(source: Source) -> None:
            _ = source.catalogue  # One that cannot be read is refused here.
            self._answers.faction = source

        items = [Item(each.name, self._then(partial(answer, each))) for each in library.sources]
        self._searching("The army's faction", items)


def _label(item: Item) -> str:
    return item.label.casefold()
