"""The choices of one card, asked one after another: a titan's weapons, or an HQ's transport."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.widget import Widget

from core.errors import Refused
from core.notation.weapon_text import numbers_text
from core.text import tidy
from saves.armies.drafts.stock import Asked, Made, Stock, usual
from tui.kit.editor import Editor
from tui.kit.hints import Hint
from tui.kit.lines import Line, fill, paragraph, plain, scrolled
from tui.kit.screen import BaseScreen, WayBack
from tui.kit.widgets import Lines
from tui.screens.builder import panels, preview
from tui.screens.builder.bench import Bench
from tui.screens.builder.search import matches
from tui.screens.menu import LIST_KEYS

_NONE = "No more"
_PREVIEW = "With this, and the cheapest for the rest"
_NARROW = 72  # In less than this, a weapon's numbers go under its name.


class _Options(panels.Panel):
    def __init__(self, body: Callable[[int, int], tuple[Line, list[Line], str]]) -> None:
        super().__init__(panels.CARDS)
        self.set_reactive(panels.Panel.active, True)
        self._body = body

    def draw(self, width: int, height: int) -> list[Line]:
        return self.framed(*self._body(width - 2, height - 3))


class Chooser(BaseScreen):
    DEFAULT_CSS = "Chooser > #footer { dock: bottom; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        *LIST_KEYS,
        Binding("enter", "pick"),
        Binding("escape,ctrl+g", "way_out"),
        Binding("left,ctrl+z", "step_back"),
        Binding("ctrl+o", "open_card"),
    ]

    def __init__(
        self,
        bench: Bench,
        stock: Stock,
        place: int,
        first: Asked,
        done: Callable[[Made], None],
        before: Mapping[tuple[str, str], str | None] | None = None,
    ) -> None:
        """`before` has the answers that the card had, which are offered first."""
        super().__init__()
        self._bench, self._stock, self._place, self._done = bench, stock, place, done
        self._before = before or {}
        self._answered: list[tuple[Asked, int | None]] = []
        self._search = Editor()
        self._options, self._preview = (
            _Options(self._option_lines),
            panels.TextPanel(panels.PREVIEW),
        )
        self._bar, self._footer = Lines(), Lines("footer")
        self._shown: list[int] = []  # Each row that was drawn has its place in the list.
        self._ask(first)

    def compose(self) -> ComposeResult:
        yield self._bar
        yield self._options
        yield self._preview
        yield self._footer

    def _ask(self, asked: Asked) -> None:
        self._asked = asked
        self._search.set("")
        self._look_up()
        self._cursor = self._listed.index(self._likeliest())

    def _option_name(self, pick: int | None) -> str:
        return _NONE if pick is None else self._asked.choice.options[pick][0]

    def _look_up(self) -> None:
        choice = self._asked.choice
        picks: list[int | None] = [None] if choice.optional else []
        picks += sorted(
            range(len(choice.options)), key=lambda pick: self._option_name(pick).casefold()
        )
        found = matches(self._search.text, list(map(self._option_name, picks)))
        self._listed = [picks[place] for place in found]
        self._cursor = self._top = 0

    def _likeliest(self) -> int | None:
        """As it was before; or else a twin of the last pick; or else the first in the list."""
        choice = self._asked.choice
        by_name = {self._option_name(pick): pick for pick in self._listed}
        key = choice.owner, choice.title
        if key in self._before and (name := self._before[key] or _NONE) in by_name:
            return by_name[name]
        if choice.optional:
            return usual(choice)
        for asked, pick in self._answered[-1:]:
            if pick is not None and set(choice.options) <= set(asked.choice.options):
                return by_name.get(asked.choice.options[pick][0], self._listed[0])
        return self._listed[0]

    def takes_key(self, key: str) -> bool:
        if is_typed := len(key) == 1 and key != "?":
            self.unbound_key(key)
        return is_typed

    def own_keys(self) -> list[Hint]:
        keys = [("Enter", "pick"), ("Left", "back"), ("a-z", "search"), ("Ctrl+O", "unit card")]
        return [*keys, ("Esc|", "cancel")]

    def unbound_key(self, key: str) -> None:
        self._search.press(key)
        self._look_up()

    def action_way_out(self) -> None:
        if self._search.text:
            self._ask(self._asked)
        else:
            self.app.pop_screen()

    def way_back(self) -> WayBack:
        search, cursor = self._search.text, self._cursor

        def go_back() -> None:
            if search:
                self.pasted(search)
                self._cursor = cursor

        return go_back

    def pasted(self, text: str) -> None:
        self._search.insert(text.strip())
        self._look_up()

    def action_move(self, step: int) -> None:
        self._cursor = max(0, min(self._cursor + step, len(self._listed) - 1))

    def action_pick(self) -> None:
        if not self._listed:
            return
        pick = self._listed[self._cursor]
        found = self._stock.step(self._place, (*self._asked.picks, pick))
        if isinstance(found, Asked):
            self._answered.append((self._asked, pick))
            self._ask(found)
        elif not found.card.models and self._stock.sample(self._place).card.models:
            raise Refused(f"that would leave {found.card.name} with no model")
        else:
            self.app.pop_screen()
            self._done(found)

    def action_step_back(self) -> None:
        if not self._answered:
            self.app.pop_screen()
            return
        asked, pick = self._answered.pop()
        self._ask(asked)
        self._cursor = self._listed.index(pick)

    def clicked(self, widget: Widget, x: int, y: int) -> None:
        if widget is self._preview:
            self.action_open_card()
        elif widget is self._options and 0 <= y - 2 < len(self._shown):
            before, self._cursor = self._cursor, self._shown[y - 2]
            if before == self._cursor:
                self.action_pick()

    def wheeled(self, widget: Widget, by: int) -> None:
        if widget is self._preview:
            self._preview.wheel(by)
        else:
            self.action_move(by)

    def _picks(self) -> tuple[int | None, ...]:
        return (*self._asked.picks, *self._listed[self._cursor : self._cursor + 1])

    def _card_lines(self, picks: tuple[int | None, ...], width: int) -> list[Line]:
        bench, stock = self._bench, self._stock
        try:
            made = stock.cheapest(self._place, picks)
            card = bench.enlisted(stock, self._place, made.card)
            return preview.of_card(card, bench.army, width, self.look)
        except Refused as refusal:
            return paragraph(str(refusal), width, tone="hurt")

    def action_open_card(self) -> None:
        lines = partial(self._card_lines, self._picks())
        self.app.push_screen(preview.InFull(_PREVIEW, lines))

    def show(self) -> None:
        width, height = self.size
        look, choice = self.look, self._asked.choice
        so_far = ", ".join(
            asked.choice.options[pick][0] for asked, pick in self._answered if pick is not None
        )
        said = paragraph(f"So far: {so_far}", width, "   ")[-2:] if so_far else [()]
        if self.message:
            said = paragraph(self.message, width, tone="alarm")[:3]
        tall = height - 2 - len(said)
        options, card = self._regions(width, tall)
        name = self._stock.catalogue.cards[self._place][0]
        owner = name if choice.owner == name else f"{name} {look.step} {choice.owner}"
        self._bar.lines = [plain(fill(f" {owner}", width), "bold")]
        self._footer.lines = [*said, *self.own_hints(width)]
        self._preview.more = f"{panels.key_or_tap('Ctrl+O', width)}: the rest"
        self._preview.about(_PREVIEW, self._picks(), partial(self._card_lines, self._picks()))
        self._options.put(options)
        self._preview.put(card)

    def _regions(self, width: int, tall: int) -> tuple[Region, Region | None]:
        if width >= panels.THREE_COLUMNS:
            left = max(_NARROW + 2, width * 3 // 5)
            return Region(0, 1, left, tall), Region(left, 1, width - left, tall)
        if tall < 12:
            return Region(0, 1, width, tall), None
        choice = self._asked.choice
        picks = [*range(len(choice.options)), *([None] if choice.optional else [])]
        top = min(3 + sum(len(self._rows(pick, width - 2)) for pick in picks), tall * 2 // 3)
        return Region(0, 1, width, top), Region(0, 1 + top, width, tall - top)

    def _option_lines(self, width: int, room: int) -> tuple[Line, list[Line], str]:
        """The panel's title, body and foot."""
        rows = [
            (place, line)
            for place, pick in enumerate(self._listed)
            for line in self._rows(pick, width, place == self._cursor)
        ]
        own = [y for y, (place, _) in enumerate(rows) if place == self._cursor] or [0]
        for y in (own[-1], own[0]):
            self._top = scrolled(self._top, y, len(rows), room)
        rows = rows[self._top : self._top + room]
        self._shown = [place for place, _ in rows]
        body = [line for _, line in rows] or [plain("  Nothing matches.")]
        foot = f"{self._cursor + 1} of {len(self._listed)}" if rows else ""
        title = self._asked.choice.title.removeprefix(f"{self._asked.choice.owner} ")
        body = [self._search.line("Search: ", width), *body]
        return plain(title, "bold"), body, foot

    def _rows(self, pick: int | None, width: int, is_chosen: bool = False) -> list[Line]:
        """An option's name and points, and the numbers of each weapon that it gives."""
        choice, name = self._asked.choice, self._option_name(pick)
        points = "" if pick is None else tidy(choice.options[pick][1])
        weapons = choice.weapons[pick] if pick is not None and choice.weapons else ()
        texts = [
            ("" if each.name == name else f"{each.name.removeprefix(f'{name} ')}: ")
            + f"{each.range} {numbers_text(each)}".strip()
            for each in weapons
        ]
        longest = max(cell_len(each) for each, _ in (*choice.options, (_NONE, 0)))
        column = min(longest, width - 9 if width < _NARROW else max(cell_len(name), width * 2 // 5))
        head = f"{'>' if is_chosen else ' '} {fill(name, column)} {points:>4}  "
        indent = " " * (4 if width < _NARROW else cell_len(head))
        lines = [
            line[0][0] for text in texts for line in paragraph(indent[1:] + text, width, indent)
        ]
        if lines and width >= _NARROW:
            head += lines.pop(0)[len(indent) :]
        first = plain(fill(head, width), "cursor" if is_chosen else "")
        return [first, *(plain(line) for line in lines)]
