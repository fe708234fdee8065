"""The panel of a catalogue's cards: by kind and name, or as a search finds them."""

from typing import NamedTuple

from core.errors import Refused
from core.text import tidy
from saves.armies.drafts.stock import SECTIONS, Stock
from tui.kit.editor import Editor
from tui.kit.lines import Line, Span, paragraph, plain, scrolled
from tui.kit.screen import WayBack
from tui.screens.builder import panels
from tui.screens.builder.search import matches

_ALL = "All"
_SHORT = {"Company": "Co", "Support": "Su", "Special": "Sp"}


class Offer(NamedTuple):
    section: str
    name: str
    place: int  # This is its place in the catalogue.


class CardList(panels.Panel):
    def __init__(self, stock: Stock | None) -> None:
        super().__init__(panels.CARDS)
        self.note = ""  # This says whose cards these are, or why there are none.
        self.offer(stock)

    def offer(self, stock: Stock | None) -> None:
        self.stock = stock
        self.search = Editor()
        self._all: list[Offer] = []
        if stock:
            cards = enumerate(stock.catalogue.cards)
            self._all = [Offer(stock.section(place), name, place) for place, (name, _) in cards]
        self._all.sort(key=lambda each: (SECTIONS.index(each.section), each.name.casefold()))
        self._tabs = [_ALL, *dict.fromkeys(each.section for each in self._all)]
        self._tab = _ALL
        self._offers = self._all
        self._cursor = self._top = 0
        self._shown: list[int | None] = []  # Each row that was drawn has its offer's place.

    @property
    def chosen(self) -> Offer | None:
        return self._offers[self._cursor] if self._offers else None

    def move(self, step: int) -> None:
        self._cursor = max(0, min(self._cursor + step, len(self._offers) - 1))

    def next_tab(self, step: int) -> None:
        self._open_tab(self._tabs[(self._tabs.index(self._tab) + step) % len(self._tabs)])

    def _open_tab(self, tab: str) -> None:
        self._tab = tab
        self.search.set("")
        self.look_up()

    def look_up(self) -> None:
        """A search is of every kind, whichever is open."""
        if self.search.text:
            found = matches(self.search.text, [each.name for each in self._all])
            self._offers, self._tab = [self._all[place] for place in found], _ALL
        else:
            self._offers = [each for each in self._all if self._tab in (_ALL, each.section)]
        self._cursor = self._top = 0

    def way_back(self) -> WayBack:
        """It undoes the end of a search."""
        search, before = self.search.text, (self._offers, self._cursor)

        def go_back() -> None:
            self.search.set(search)
            self._offers, self._cursor = before

        return go_back

    def end_search(self) -> None:
        """The cursor stays on its card, so that Enter adds another."""
        chosen = self.chosen
        self.search.set("")
        if self._tab == _ALL:
            self._offers = self._all
        self._cursor = self._offers.index(chosen) if chosen else 0

    def select_at(self, x: int, y: int) -> bool:
        """True if the card under the cursor was clicked."""
        if y == 0:
            x -= 2
            for text, _ in self._title():
                if 0 <= x < len(text) and text.strip():
                    self._open_tab(text.strip("[]"))
                x -= len(text)
        elif 0 <= y - 2 < len(self._shown) and (place := self._shown[y - 2]) is not None:
            before, self._cursor = self._cursor, place
            return before == place
        return False

    def draw(self, width: int, height: int) -> list[Line]:
        width, room, active, note = width - 2, height - 3, self.active, self.note
        if not self.stock:
            body = paragraph(note, width)
            return self.framed(plain("Cards", "bold"), body, "")
        rows: list[int | str] = []
        for place, offer in enumerate(self._offers):
            is_first = not place or offer.section != self._offers[place - 1].section
            if is_first and self._tab == _ALL and not self.search.text:
                rows.append(offer.section)
            rows.append(place)
        cursor = rows.index(self._cursor) if rows else 0
        self._top = scrolled(self._top if self._cursor else 0, cursor, len(rows), room)
        rows = rows[self._top : self._top + room]
        self._shown = [each if isinstance(each, int) else None for each in rows]
        body = [
            self._row(each, width, active) if isinstance(each, int) else plain(f" {each}", "bold")
            for each in rows
        ]
        search = (
            self.search.line("Search: ", width)
            if active
            else plain(f" Search: {self.search.text}", "gone")
        )
        count = f"{self._cursor + 1} of {len(self._offers)}" if self._offers else ""
        body = [search, *(body or [plain("  Nothing matches.")])]
        foot = "  ".join(filter(None, [note, count]))
        return self.framed(self._title(), body, foot)

    def _title(self) -> Line:
        spans: list[Span] = []
        for tab in self._tabs:
            spans += [(f"[{tab}]", "bold") if tab == self._tab else (tab, ""), (" ", "")]
        return tuple(spans[:-1])

    def _row(self, place: int, width: int, active: bool) -> Line:
        offer, is_chosen = self._offers[place], place == self._cursor
        kind = _SHORT.get(offer.section, offer.section[:2])
        right = [(f" {kind}" if self.search.text else "", "gone"), (self._price(offer), "")]
        left = [(">" if is_chosen and active else " ", ""), (f" {offer.name}", "")]
        return panels.row(left, right, width, "cursor" if is_chosen and active else "")

    def _price(self, offer: Offer) -> str:
        """A card that has choices shows its cheapest, and a '+'."""
        assert self.stock
        try:
            points = tidy(self.stock.sample(offer.place).card.points)
        except Refused:
            return "    ? "
        return f" {points:>4}{'+' if self.stock.has_choices(offer.place) else ' '}"
