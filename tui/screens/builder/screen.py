"""The builder's screen: its keys, its mouse and its panels."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.widget import Widget

from core.army.model import Army
from core.errors import Refused
from core.text import tidy
from saves.armies.drafts import force
from saves.armies.drafts.stock import Stock
from tui.kit import shapes
from tui.kit.form import Form
from tui.kit.hints import TAB, hint_lines
from tui.kit.keys import Keymap, unbound
from tui.kit.layout import TWO_ARMIES
from tui.kit.lines import Line, Span, paragraph, plain
from tui.kit.screen import UP_AND_DOWN, WayBack, bound
from tui.kit.theme import Look
from tui.kit.widgets import Lines
from tui.screens.builder import limits, panels, preview
from tui.screens.builder.actions import Actions
from tui.screens.builder.army_list import ArmyList
from tui.screens.builder.bench import Bench
from tui.screens.builder.card_list import CardList
from tui.screens.builder.panels import ARMY, CARDS, LIMITS, PREVIEW
from tui.screens.builder.saving import Saving
from tui.screens.menu import Item, Menu


class Key(NamedTuple):
    action: str
    letter: str  # It works in the army's panel. Among the cards, letters search.
    anywhere: str
    meaning: str


KEYS = (
    Key("save", "s", "ctrl+s", "Save the army"),
    Key("copy", "c", "", "Copy the card"),
    Key("copy-company", "C", "", "Copy its whole company"),
    Key("remove", "d", "", "Remove the card"),
    Key("remove-company", "D", "", "Remove its whole company"),
    Key("choices", "e", "ctrl+e", "Change the card's choices"),
    Key("move-up", "K", "", "Move the card or company up"),
    Key("move-down", "J", "", "Move the card or company down"),
    Key("join", "o", "", "Say which card it joins"),
    Key("undo", "", "ctrl+z", "Undo"),
    Key("redo", "", "ctrl+y", "Redo"),
    Key("limit", "p", "ctrl+p", "Set the points limit"),
    Key("force", "f", "ctrl+f", "Pick the force"),
    Key("allies", "a", "ctrl+a", "Take cards from an ally"),
    Key("rename", "n", "ctrl+n", "Name the army"),
    Key("limits", "l", "ctrl+t", "The limits in full"),
    Key("unit-card", "", "ctrl+o", "The unit card in full"),
)
_FAR = 9999


class Builder(Form):
    DEFAULT_CSS = "Builder > VerticalGroup { dock: bottom; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        *UP_AND_DOWN,
        Binding("pagedown", "move(10)"),
        Binding("pageup", "move(-10)"),
        bound("card", f"move(-{_FAR})"),
        bound("last-card", f"move({_FAR})"),
        Binding("tab,semicolon,shift+tab", "other_panel"),
        Binding("escape,ctrl+g", "way_out"),
        bound("quit", "back"),
        bound("help", "keys"),
        bound("find", "find"),
        Binding("left", "find"),
        Binding("enter", "do('unit-card')"),
        Binding("delete", "do('remove')"),
        *(bound(name, f"do('{name}')") for name in ("undo", "redo")),
        *(
            Binding(key, f"do('{row.action}')", row.meaning)
            for row in KEYS
            for key in filter(None, (row.letter, row.anywhere))
        ),
    ]

    def __init__(self, bench: Bench, done: Callable[[Army, str], None]) -> None:
        """It closes before it calls `done`, with the army and words that say where it went."""
        super().__init__()
        self.bench = bench
        self._done = done
        self._cards, self._army = CardList(bench.stock), ArmyList(bench)
        self._limits, self._preview = limits.Limits(bench), panels.TextPanel(PREVIEW)
        self._bar, self._said, self._hints = Lines(), Lines(), Lines()
        self._active = CARDS if bench.stock else ARMY
        self._notice = self._key = ""
        do = Actions(self, bench, self._tell)
        self._doings: dict[str, Callable[[], None]] = {
            "save": Saving(self, bench, self._saved).begin,
            "copy": do.copy,
            "copy-company": partial(do.copy, True),
            "remove": do.remove,
            "remove-company": partial(do.remove, True),
            "choices": do.choices,
            "move-up": partial(do.move, -1),
            "move-down": partial(do.move, 1),
            "join": do.join,
            "undo": do.undo,
            "redo": do.redo,
            "limit": do.limit,
            "force": do.force,
            "allies": partial(do.allies, self._show_stock),
            "rename": do.rename,
            "limits": self._open_limits,
            "unit-card": self._open_card,
        }
        self._add = do.add

    def compose(self) -> ComposeResult:
        yield self._bar
        yield from self._panels()
        yield VerticalGroup(self._said, self.answer, self._hints)

    def _panels(self) -> tuple[panels.Panel, ...]:
        return self._cards, self._army, self._limits, self._preview

    def _tell(self, notice: str) -> None:
        self._notice = notice

    def _saved(self, army: Army, said: str) -> None:
        self.app.pop_screen()
        self._done(army, said)

    def _show_stock(self, stock: Stock) -> None:
        self._cards.offer(stock)
        self._active = CARDS

    def unsaved(self) -> bool:
        if self.bench.unkept:
            self.bench.keep()
        return self.bench.has_work and bool(self.bench.unkept)

    def before_input(self) -> None:
        super().before_input()
        self._notice = ""

    def takes_key(self, key: str) -> bool:
        self._key = key
        if self.question or self._active != CARDS:
            return super().takes_key(key)
        if key in ("enter", "delete", "left", "right") or (len(key) == 1 and key not in "?;"):
            self._among_cards(key)
            return True
        return False

    def unbound_key(self, key: str) -> None:
        if self._active == CARDS:
            self._among_cards(key)
        elif len(key) == 1:
            raise Refused(unbound(self.keymap, key))

    def action_do(self, name: str) -> None:
        draft = self.bench.draft
        self._doings[name]()
        is_capital = len(self._key) == 1 and self._key.isupper() and name not in ("undo", "redo")
        if is_capital and self.bench.draft is not draft:
            self._notice += f" Caps Lock? {self.keymap.key('undo')} takes it back."

    def action_move(self, step: int) -> None:
        (self._cards if self._active == CARDS else self._army).move(step)

    def action_other_panel(self) -> None:
        self._active = ARMY if self._active == CARDS else CARDS

    def action_find(self) -> None:
        self._active = CARDS

    def action_way_out(self) -> None:
        if self._active == CARDS and self._cards.search.text:
            self._cards.end_search()
        else:
            self.action_back()

    def action_back(self) -> None:
        super().action_back()
        if self.bench.has_work and not self.bench.unkept:
            self.host.tell("The draft is kept, at the top of the list of armies.")

    def way_back(self) -> WayBack:
        ways = super().way_back(), self._cards.way_back()

        def go_back() -> None:
            for way in ways:
                way()

        return go_back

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
            self._add(cards.stock, offer.place)

    def pasted(self, text: str) -> None:
        if self.question:
            super().pasted(text)
        elif len(text.strip().splitlines()) > 1:
            raise Refused(
                "a whole list is pasted at the list of armies, and can then be changed here"
            )
        else:
            self._active = CARDS
            self._cards.search.insert(text.strip())
            self._cards.look_up()

    def clicked(self, widget: Widget, x: int, y: int) -> None:
        if self.question:
            return
        if widget.id in (CARDS, ARMY):
            was_active, self._active = self._active == widget.id, widget.id
            is_again = (
                self._cards.select_at(x, y) if widget.id == CARDS else self._army.select_line(y)
            )
            if was_active and is_again:
                self.host.press("enter")
        elif widget is self._preview:
            self._open_card()
        elif widget is self._limits:
            self._open_limits()
        elif widget is self._bar:
            self._doings["limit"]()

    def wheeled(self, widget: Widget, by: int) -> None:
        if isinstance(widget, limits.Limits | panels.TextPanel):
            widget.wheel(by)
        elif isinstance(widget, CardList | ArmyList) and not self.question:
            widget.move(by)

    def action_keys(self) -> None:
        def choose(key: Key) -> None:
            self.app.pop_screen()
            self._doings[key.action]()

        def letter(key: Key) -> str:
            chosen = self.keymap.key(key.action) if key.action in ("undo", "redo") else key.letter
            return chosen if len(chosen) == 1 else ""

        items = [
            Item(each.meaning, partial(choose, each), each.anywhere.title(), letter(each))
            for each in KEYS
        ]
        self.app.push_screen(Menu("Letters are for the Army panel, Ctrl for both", items))

    def _subject(self) -> tuple[str, object, Callable[[int], list[Line]]]:
        """The title of the card under the cursor, what tells it from others, and its lines."""
        bench, stock, offer = self.bench, self._cards.stock, self._cards.chosen
        if self._active == CARDS and stock and offer:
            subject = (stock, offer, bench.draft.force)
            return offer.name, subject, partial(self._offer_lines, stock, offer.place)
        if self._active == ARMY and bench.army.cards:
            army, place = bench.army, bench.place
            lines = partial(preview.of_army, army, place, look=self.look)
            return army.cards[place].name, (army, place), lines
        return "Unit card", None, lambda _: []

    def _offer_lines(self, stock: Stock, place: int, width: int) -> list[Line]:
        try:
            card = self.bench.enlisted(stock, place, stock.sample(place).card)
            lines = preview.of_card(card, self.bench.army, width, self.look)
        except Refused as refusal:
            return paragraph(str(refusal), width, tone="hurt")
        if stock.has_choices(place):
            return [plain(" With its cheapest choices:", "gone"), *lines]
        return lines

    def _open_card(self) -> None:
        title, subject, lines = self._subject()
        if subject:
            self.app.push_screen(preview.InFull(title, lines))

    def _open_limits(self) -> None:
        lines = partial(limits.limit_lines, self.bench.verdict, self.bench.warnings)
        title = f"Limits: {limits.standing(self.bench.verdict)[0]}"
        self.app.push_screen(preview.InFull(title, lines))

    def show(self) -> None:
        super().show()
        bench, (width, height) = self.bench, self.size
        inner = panels.arrange(width, height, ARMY, 0)[LIMITS].width - 2
        wanted = max(limits.pressing(bench.verdict, bench.warnings, inner), height // 4 - 3)
        regions = panels.arrange(width, height, self._active, wanted)
        in_army = self._active == ARMY
        self._cards.note = self._whose()
        self._limits.key = "l" if in_army else panels.key_or_tap("Ctrl+T", width)
        opens = "Enter" if in_army else panels.key_or_tap("Ctrl+O", width)
        self._preview.more = f"{opens}: the rest"
        self._preview.about(*self._subject())
        for panel in self._panels():
            panel.active = panel.id == self._active
            panel.put(regions.get(panel.id or ""))
        self._bar.lines = [_bar(bench, width, self.look)]
        self._said.lines = self._what_is_said(width)
        hints = [*_hints(self._active, self.keymap), ("?", "keys")]
        self._hints.lines = hint_lines(self.question_hints() if self.question else hints, width)

    def _whose(self) -> str:
        stock = self._cards.stock
        if stock:
            return "" if self.bench.is_own(stock) else f"Allies: {stock.name}"
        if self.bench.venue.takes_paths:
            return "This army's catalogue is not installed. Ctrl+A picks one."
        return "The club has no catalogue for this army: ask the organiser."

    def _what_is_said(self, width: int) -> list[Line]:
        """A long message covers the panels' last lines, so that nothing else moves."""
        alarm = self.message
        if not alarm and self.bench.unkept:
            alarm = f"This draft is NOT being kept: {self.bench.unkept}"
        said = paragraph(f"! {alarm}", width, "   ", "alarm") if alarm else []
        return said[:3] if self.question else (said or paragraph(self._notice, width))[:4]


def _bar(bench: Bench, width: int, look: Look) -> Line:
    points, limit = bench.draft.points, bench.army.limit
    left: list[Span] = [(f" {bench.draft.base.name}", "bold")]
    if bench.stock and len(bench.stock.catalogue.forces) > 1:
        left.append((f"  Force: {force.force_of(bench.draft, bench.stock).name}", ""))
    right: list[Span] = [(f"  {points} points", "bold")]
    if limit:
        tone = "alarm" if points > limit else "bold"
        right = [(f"  {points}", tone), (f"/{tidy(limit)} points", "")]
    if width < TWO_ARMIES:
        right += [(" ", ""), limits.standing(bench.verdict)] if bench.verdict.faults else []
    elif limit:
        rest = f"{tidy(abs(limit - points))} {'over' if points > limit else 'left'}"
        gauge = shapes.race_gauge(points, limit, width // 8, tone, look)
        right += [(" ", ""), *gauge, (f" {rest}", tone)]
    else:
        right.append((", no limit", "gone"))
    return panels.row(left, [*right, (" ", "")], width)


def _hints(active: str, keymap: Keymap) -> list[tuple[str, str]]:
    if active == panels.CARDS:
        shown = [("Enter", "add"), (TAB, "army"), ("Ctrl+S", "save"), ("Ctrl+Z", "undo")]
        shown += [("Ctrl+P", "limit"), ("Right", "kind"), ("Ctrl+F", "force")]
        return [*shown, ("Ctrl+A", "allies"), ("Esc|", "back")]
    shown = [(TAB, "cards"), ("c", "copy"), ("d", "remove"), ("s", "save"), ("e", "choices")]
    shown += [*keymap.hints("undo"), ("J K", "move"), ("p", "limit"), ("f", "force")]
    return [*shown, ("a", "allies"), (f"Esc|{keymap.key('quit')}", "back")]
