"""The builder's page: its keys, its mouse and its frame."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from core.army.model import Army
from core.errors import Refused
from saves.armies.drafts.stock import Stock
from tui.kit.editor import WAYS_OUT
from tui.kit.keys import unbound
from tui.kit.layout import Area
from tui.kit.lines import Box, Frame, Line, hint_lines, paragraph, plain
from tui.kit.screen import Stack, WayBack
from tui.screens.builder import edges, limits, panels, preview
from tui.screens.builder.actions import Actions
from tui.screens.builder.army_list import ArmyList
from tui.screens.builder.bench import Bench
from tui.screens.builder.card_list import CardList
from tui.screens.builder.panels import ARMY, CARDS, LIMITS, PREVIEW
from tui.screens.builder.saving import Saving
from tui.screens.menu import Item, Menu

_MOVES = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10, "home": -9999, "end": 9999}
_ACTION_MOVES = {"down": 1, "up": -1, "card": -9999, "last-card": 9999}


class Key(NamedTuple):
    letter: str  # It works in the army's panel. Among the cards, letters search.
    anywhere: str
    meaning: str
    act: Callable[[], None]


class Builder(Menu):
    def __init__(self, stack: Stack, bench: Bench, done: Callable[[Army, str], None]) -> None:
        """It closes before it calls `done`, with the army and words that say where it went."""
        super().__init__(stack)
        self.bench = bench
        self._done = done
        self._cards, self._army = CardList(bench.stock), ArmyList(bench)
        self._active = CARDS if bench.stock else ARMY
        self._actions = Actions(self, bench, self._tell)
        self._preview = preview.Scroller()
        self._limits_top = 0
        self._notice = ""

    def keys(self) -> list[Key]:
        do = self._actions
        undo, redo = (self.stack.keymap.key(action) for action in ("undo", "redo"))
        return [
            Key("s", "ctrl+s", "Save the army", Saving(self, self.bench, self._saved).begin),
            Key("c", "", "Copy the card", do.copy),
            Key("C", "", "Copy its whole company", partial(do.copy, True)),
            Key("d", "", "Remove the card", do.remove),
            Key("D", "", "Remove its whole company", partial(do.remove, True)),
            Key("e", "ctrl+e", "Change the card's choices", do.choices),
            Key("K", "", "Move the card or company up", partial(do.move, -1)),
            Key("J", "", "Move the card or company down", partial(do.move, 1)),
            Key("o", "", "Say which card it joins", do.join),
            Key(undo if len(undo) == 1 else "", "ctrl+z", "Undo", do.undo),
            Key(redo if len(redo) == 1 else "", "ctrl+y", "Redo", do.redo),
            Key("p", "ctrl+p", "Set the points limit", do.limit),
            Key("f", "ctrl+f", "Pick the force", do.force),
            Key("a", "ctrl+a", "Take cards from an ally", partial(do.allies, self._show_stock)),
            Key("n", "ctrl+n", "Name the army", do.rename),
            Key("l", "ctrl+t", "The limits in full", self._open_limits),
            Key("", "ctrl+o", "The unit card in full", self._open_card),
        ]

    def _tell(self, notice: str) -> None:
        self._notice = notice

    def _saved(self, army: Army, said: str) -> None:
        self.stack.pop()
        self._done(army, said)

    def _show_stock(self, stock: Stock) -> None:
        self._cards, self._active = CardList(stock), CARDS

    def unsaved(self) -> bool:
        if self.bench.unkept:
            self.bench.keep()
        return self.bench.has_work and bool(self.bench.unkept)

    def leave(self, warned: bool) -> None:
        super().leave(warned)
        if self.stack.pages and self.bench.has_work and not self.bench.unkept:
            self.stack.pages[-1].message = "The draft is kept, at the top of the list of armies."

    def press(self, key: str) -> None:
        self._notice = ""
        if self._question:
            self._answer(self._question, key)
            return
        warned, self._warned = self._warned, False
        is_typed = self._active == CARDS and len(key) == 1 and key != "?"
        action = None if is_typed else self.stack.keymap.action(key)
        cards = self._cards
        if key in _MOVES or action in _ACTION_MOVES:
            self._move(self._active, _MOVES.get(key) or _ACTION_MOVES[action or ""])
        elif key in ("tab", "shift+tab"):
            self._active = ARMY if self._active == CARDS else CARDS
        elif key in WAYS_OUT and self._active == CARDS and cards.search.text:
            cards.end_search()
        elif key in WAYS_OUT or action == "quit":
            self.leave(warned)
        elif key == "?" or action == "help":
            self._open_keys()
        elif action in ("undo", "redo"):
            (self._actions.undo if action == "undo" else self._actions.redo)()
        elif act := self._bound(key):
            draft = self.bench.draft
            act()
            if len(key) == 1 and key.isupper() and self.bench.draft is not draft:
                self._notice += f" Caps Lock? {self.stack.keymap.key('undo')} takes it back."
        elif self._active == CARDS:
            self._among_cards(key)
        elif key == "enter":
            self._open_card()
        elif key == "delete":
            self._actions.remove()
        elif key == "left" or action == "find":
            self._active = CARDS
        elif len(key) == 1:
            raise Refused(unbound(self.stack.keymap, key))

    def way_back(self) -> WayBack:
        ways = super().way_back(), self._cards.way_back()

        def go_back() -> None:
            for way in ways:
                way()

        return go_back

    def _bound(self, key: str) -> Callable[[], None] | None:
        for each in self.keys():
            if key == each.anywhere or (key == each.letter and self._active == ARMY):
                return each.act
        return None

    def _among_cards(self, key: str) -> None:
        cards = self._cards
        if key in ("left", "right"):
            cards.next_tab(1 if key == "right" else -1)
        elif key != "enter":
            before = cards.search.text
            cards.search.press(key)
            if cards.search.text != before:
                cards.look_up()
        elif cards.stock and (offer := cards.chosen):
            cards.end_search()
            self._actions.add(cards.stock, offer.place)

    def _move(self, panel: str, step: int) -> None:
        (self._cards if panel == CARDS else self._army).move(step)

    def paste(self, text: str) -> None:
        if self._question:
            super().paste(text)
        elif len(text.strip().splitlines()) > 1:
            raise Refused(
                "a whole list is pasted at the list of armies, and can then be changed here"
            )
        else:
            self._active = CARDS
            self._cards.search.insert(text.strip())
            self._cards.look_up()

    def click(self, box_name: str, x: int, y: int) -> None:
        if self._question:
            return
        self._notice, self._warned = "", False
        if box_name in (CARDS, ARMY):
            was_active, self._active = self._active == box_name, box_name
            is_again = self._cards.click(x, y) if box_name == CARDS else self._army.click(y)
            if was_active and is_again:
                self.press("enter")
        elif box_name == PREVIEW:
            self._open_card()
        elif box_name == LIMITS:
            self._open_limits()
        elif box_name == "bar":
            self._actions.limit()

    def scroll(self, box_name: str, by: int) -> None:
        if box_name == PREVIEW:
            self._preview.top += by
        elif box_name == LIMITS:
            self._limits_top += by
        elif box_name in (CARDS, ARMY) and not self._question:
            self._move(box_name, by)

    def _open_keys(self) -> None:
        def choose(key: Key) -> None:
            self.stack.pop()
            key.act()

        items = [
            Item(each.meaning, partial(choose, each), each.anywhere.title(), each.letter)
            for each in self.keys()
        ]
        title = "Letters are for the Army panel, Ctrl for both"
        self.stack.push(Menu(self.stack, title, items))

    def _subject(self) -> tuple[str, object, Callable[[int], list[Line]]]:
        """The title of the card under the cursor, what tells it from others, and its lines."""
        bench, stock, offer = self.bench, self._cards.stock, self._cards.chosen
        if self._active == CARDS and stock and offer:
            subject = (stock, offer, bench.draft.force)
            return offer.name, subject, partial(self._offer_lines, stock, offer.place)
        if self._active == ARMY and bench.army.cards:
            army, place = bench.army, bench.place
            lines = partial(preview.of_army, army, place, look=self.stack.look)
            return army.cards[place].name, (army, place), lines
        return "Unit card", None, lambda _: []

    def _offer_lines(self, stock: Stock, place: int, width: int) -> list[Line]:
        try:
            card = self.bench.enlisted(stock, place, stock.sample(place).card)
            lines = preview.of_card(card, self.bench.army, width, self.stack.look)
        except Refused as refusal:
            return paragraph(str(refusal), width, tone="hurt")
        if stock.has_choices(place):
            return [plain(" With its cheapest choices:", "gone"), *lines]
        return lines

    def _open_card(self) -> None:
        title, subject, lines = self._subject()
        if subject:
            self.stack.push(preview.FullPage(self.stack, title, lines))

    def _open_limits(self) -> None:
        lines = partial(limits.limit_lines, self.bench.verdict, self.bench.warnings)
        title = f"Limits: {limits.standing(self.bench.verdict)[0]}"
        self.stack.push(preview.FullPage(self.stack, title, lines))

    def draw(self, width: int, height: int) -> Frame:
        bench, look = self.bench, self.stack.look
        inner = panels.arrange(width, height, ARMY, 0)[LIMITS].width - 2
        wanted = max(limits.pressing(bench.verdict, bench.warnings, inner), height // 4 - 3)
        areas = panels.arrange(width, height, self._active, wanted)
        frame = {"bar": Box(0, 0, width, (edges.bar(bench, width, look),))}
        if CARDS in areas:
            frame[CARDS] = self._cards.box(areas[CARDS], self._active == CARDS, self._whose(), look)
        if ARMY in areas:
            frame[ARMY] = self._army.box(areas[ARMY], self._active == ARMY, look)
            frame[LIMITS] = self._limits(areas[LIMITS])
        if PREVIEW in areas:
            more = "Ctrl+O: the rest" if self._active == CARDS else "Enter: the rest"
            frame[PREVIEW] = self._preview.box(areas[PREVIEW], *self._subject(), more, look)
        return edges.with_prompt(frame, self._prompt(width), width, height)

    def _whose(self) -> str:
        stock = self._cards.stock
        if stock:
            return "" if self.bench.is_own(stock) else f"Allies: {stock.name}"
        if self.bench.venue.takes_paths:
            return "This army's catalogue is not installed. Ctrl+A picks one."
        return "The club has no catalogue for this army: ask the organiser."

    def _limits(self, area: Area) -> Box:
        verdict = self.bench.verdict
        lines = limits.limit_lines(verdict, self.bench.warnings, area.width - 2)
        hidden = len(lines) - (area.height - 2)
        self._limits_top = max(0, min(self._limits_top, hidden))
        foot = limits.coverage(verdict)
        if hidden > 0:
            foot += f"  {'l' if self._active == ARMY else 'Ctrl+T'}: more"
        title = (("Limits: ", "bold"), limits.standing(verdict))
        return panels.framed(area, title, lines[self._limits_top :], foot, self.stack.look)

    def _prompt(self, width: int) -> list[Line]:
        alarm = self.message
        if not alarm and self.bench.unkept:
            alarm = f"This draft is NOT being kept: {self.bench.unkept}"
        said = paragraph(f"! {alarm}", width, "   ", "alarm") if alarm else []
        if self._question:
            return [*said[:3], *self._bottom(width)]
        said = said or paragraph(self._notice, width)
        hints = [*edges.hints(self._active, self.stack.keymap), ("?", "keys")]
        return [*said[:4], *hint_lines(hints, width)]
