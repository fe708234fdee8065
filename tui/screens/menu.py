"""A screen that is a list to choose from, with a line for any text that a choice needs."""

import time
from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import OptionList

from core.errors import Refused
from core.text import folded, printable, quoted
from tui.kit.form import Field, Form
from tui.kit.hints import Hint, hint_lines
from tui.kit.keys import is_typed, unbound
from tui.kit.lines import Line, cut, fill, padded, paragraph, plain
from tui.kit.screen import UP_AND_DOWN, WayBack, bound
from tui.kit.widgets import Lines, LineWidget, host_of, style_of

LIST_KEYS = [
    *UP_AND_DOWN,
    Binding("tab", "move(1)"),
    Binding("shift+tab", "move(-1)"),
    Binding("pagedown", "move(10)"),
    Binding("pageup", "move(-10)"),
]
_SAME_WORD = 1.0  # A letter that comes within so many seconds of a name's last is part of it.
_AROUND_THE_ITEMS = 7  # The heading, the notes, the question and the hints take so many lines.


class Item(NamedTuple):
    label: str
    choose: Callable[[], object]
    note: str = ""
    key: str = ""  # This key chooses it at once.
    tone: str = ""


class Choices(OptionList, can_focus=False, inherit_css=False):
    """The stock list without its border and scrollbar, which need glyphs that ASCII lacks."""

    COMPONENT_CLASSES = OptionList.COMPONENT_CLASSES
    DEFAULT_CSS = """
    Choices { height: 1fr; overflow: hidden; text-wrap: nowrap; text-overflow: clip; }
    """

    class Tapped(Message):
        def __init__(self, place: int) -> None:
            super().__init__()
            self.place = place

    def __init__(self) -> None:
        super().__init__()
        self._listed: Sequence[tuple[str, str]] = ()

    def show(self, rows: Sequence[tuple[str, str]], place: int) -> None:
        """Each row is a text and its tone."""
        if rows != self._listed:
            self._listed, look, top = rows, host_of(self).look, self.scroll_y
            self.set_options(
                Text(look.shown(printable(text)), style_of(tone, look) or "") for text, tone in rows
            )
            self.refresh()
            self.scroll_y = top
        self.highlighted = place

    def render_line(self, y: int) -> Strip:
        """The cursor's row is in reverse video, and has a pointer for a terminal that lacks it."""
        strip = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted or strip.cell_length < 2:
            return strip
        margin = strip.crop(0, 1)
        pointed = Strip([*margin, Segment(">", next(iter(margin)).style), *strip.crop(2)])
        return Strip(Segment.apply_style(pointed, post_style=Style(reverse=True)))

    def on_resize(self) -> None:
        self.call_next(self.scroll_to_highlight)

    def on_click(self, event: events.Click) -> None:
        """A finger often lands on the wrong row, so the first tap only selects."""
        event.prevent_default()
        if (place := event.style.meta.get("option")) is not None:
            self.post_message(self.Tapped(place))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default()
        self.post_message(LineWidget.Wheeled(self, 1))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default()
        self.post_message(LineWidget.Wheeled(self, -1))


def _text_of(item: Item, column: int) -> str:
    label = fill(item.label, max(column, cell_len(item.label)))
    return f"  {item.key or ' '} {label}  {item.note}".rstrip()


def has_a_word_from(name: str, letters: str) -> bool:
    return f" {folded(letters)}".replace("-", " ") in f" {folded(name)}".replace("-", " ")


class Menu(Form):
    """In a menu that `searches`, letters narrow the list. In any other, they are keys.

    There a name that is typed moves the cursor to its item, and none of its letters is a key.
    """

    DEFAULT_CSS = """
    Menu > #heading { height: 2; }
    Menu > #notes { min-height: 3; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *LIST_KEYS,
        Binding("enter,space", "choose"),
        Binding("escape", "escape"),
        Binding("ctrl+g,backspace", "way_out"),
        bound("quit", "back"),
    ]

    searches = False
    leaving = "back"

    def __init__(self, title: str = "", items: list[Item] | None = None) -> None:
        super().__init__()
        self.caption = title
        self.place = 0
        self.search = Field()
        self.choices = Choices()
        self._items = items or []
        self._sought, self._sought_at = "", 0.0
        self._heading, self.notes, self.key_hints = Lines("heading"), Lines("notes"), Lines()

    def compose(self) -> ComposeResult:
        yield self._heading
        yield self.choices
        yield self.notes
        yield self.answer
        if self.searches:
            yield self.search
        yield self.key_hints

    def items(self) -> list[Item]:
        return self._items

    def hints(self) -> list[tuple[str, str]]:
        """Any keys of its own."""
        return []

    def own_keys(self) -> list[Hint]:
        keys = self.keymap
        chosen = [(item.key, item.label) for item in self.items() if item.key]
        others = [hint for hint in self.hints() if hint[0] not in dict(chosen)]
        return [
            *chosen,
            *others,
            ("Up Down" if self.searches else keys.both("down", "up"), "move"),
            ("Enter", "choose, as a second tap does"),
            ("a-z", "type a name to find it"),
            ("Esc Bksp" if self.searches else keys.key("quit"), self.leaving),
        ]

    def lines_above(self) -> int:
        """So many of its own stand between the heading and the items."""
        return 0

    def remark(self) -> tuple[str, str]:
        """What to say beneath the list while there is no message, and its tone."""
        return "", ""

    def _fitting(self) -> list[Item]:
        words = folded(self.search.text).split()
        items = [item for item in self.items() if all(w in folded(item.label) for w in words)]
        if words:
            items.sort(key=lambda item: not folded(item.label).startswith(words[0]))
        self.place = max(0, min(self.place, len(items) - 1))
        return items

    def chosen(self) -> Item | None:
        """The item under the cursor. There is none while a question is open."""
        items = self._fitting()
        return items[self.place] if items and not self.question else None

    def takes_key(self, key: str) -> bool:
        if self.question:
            return super().takes_key(key)
        sought, self._sought = self._sought, ""
        if sought and self._goes_on(sought, key):
            return True
        for place, item in enumerate(self._fitting()):
            if item.key == key:
                self.place = place
                item.choose()
                return True
        # The search's `Input` would take these two for itself.
        if self.searches and key == "enter":
            self.action_choose()
        elif self.searches and key == "backspace" and not self.search.text:
            self.action_back()
        else:
            return False
        return True

    def names(self) -> list[str]:
        """What a player might type here, as if it searched."""
        return [item.label for item in self.items()]

    def begins_a_name(self, letters: str) -> bool:
        if self.searches or self.question or self._is_seeking or not letters[0].isalpha():
            return False
        return any(has_a_word_from(name, letters) for name in self.names())

    @property
    def _is_seeking(self) -> bool:
        return bool(self._sought) and time.monotonic() - self._sought_at < _SAME_WORD

    def _place_of(self, letters: str) -> int | None:
        items = enumerate(self.items())
        return next((place for place, item in items if has_a_word_from(item.label, letters)), None)

    def seek(self, letters: str) -> None:
        self._sought, self._sought_at = letters, time.monotonic()
        place = self._place_of(letters)
        if len(letters) == 1:
            raise Refused(unbound(self.keymap, letters))
        if place is None:
            raise Refused(f"Nothing here is named {quoted(letters)}.")
        self.place, self.message = place, f"Enter chooses what {quoted(letters)} has found."

    def _goes_on(self, sought: str, key: str) -> bool:
        """Whether the key belongs to the name that is being typed."""
        if len(key) == 1 and time.monotonic() - self._sought_at < _SAME_WORD:
            self.seek(sought + key)
            return True
        if key == "enter" and len(sought) > 1 and self._place_of(sought) is None:
            raise Refused(f"Nothing here is named {quoted(sought)}.")
        return key == "backspace"

    def unbound_key(self, key: str) -> None:
        if self.searches or self.question:
            return
        if key.isalpha() and len(key) == 1:
            self.seek(key)
        elif is_typed(key):
            raise Refused(unbound(self.keymap, key))

    def action_move(self, step: int) -> None:
        self.place += step

    def action_choose(self) -> None:
        if item := self.chosen():
            item.choose()

    def action_escape(self) -> None:
        if len(self.app.screen_stack) == 1 and not (self.search.text or self.unsaved()):
            # It may be the start of an arrow key, and nothing can be undone after the end.
            self.warn("Esc again leaves Endphase.")
        self.action_way_out()

    def action_way_out(self) -> None:
        if self.search.text:
            self.search.text = ""
        else:
            self.action_back()

    def on_field_edited(self, event: Field.Edited) -> None:
        if event.field is self.search:
            self.place = 0
            if "?" in self.search.text:
                self.search.text = self.search.text.replace("?", "")
                self.action_help()

    def on_choices_tapped(self, event: Choices.Tapped) -> None:
        if self.question:
            return
        with self.attempt():
            if event.place == self.place:
                self.action_choose()
            else:
                self.place = event.place

    def wheeled(self, widget: Widget, by: int) -> None:
        if not self.question:
            self.place += by

    def pasted(self, text: str) -> None:
        if self.searches and not self.question:
            self.search.insert(text.strip())
        else:
            super().pasted(text)

    def way_back(self) -> WayBack:
        search, place, undo = self.search.text, self.place, super().way_back()

        def go_back() -> None:
            if search:
                self.search.text = search
            self.place = place
            undo()

        return go_back

    def show(self) -> None:
        width, height = self.size
        items = self._fitting()
        noted = [cell_len(item.label) for item in items if item.note]
        spare = width - 6 - max((cell_len(item.note) for item in items), default=0)
        column = min(max(noted, default=0), max(width * 2 // 5, spare))
        texts = [_text_of(item, column) for item in items]
        rows = [(cut(text, width), item.tone) for text, item in zip(texts, items, strict=True)]
        self.choices.show(rows, self.place)
        room = height - _AROUND_THE_ITEMS - self.lines_above()
        below = len(items) - max(self.choices.scroll_offset.y + room, self.place + 1)
        said, tone = f"({below} more)" if below > 0 else "", ""
        if self.message:
            said, tone = f"! {self.message}", "alarm"
        elif (remark := self.remark())[0]:
            said, tone = f"{remark[0]} {said}".strip(), remark[1]
        elif items and cell_len(texts[self.place]) > width:
            said = f"{items[self.place].label}  {items[self.place].note}"
        heading = plain(" " + cut(self.caption, width - 1), "bold")
        self._heading.lines = [heading, () if items else plain("    Nothing matches.")]
        self.notes.lines = paragraph(said, width, "   ", tone)[: height - 6]
        self.key_hints.lines = self._hint_lines(width)
        super().show()
        if self.searches:
            self.search.show("" if self.question else "Search: ")

    def _hint_lines(self, width: int) -> Sequence[Line]:
        keys, own = self.keymap, self.hints()
        if self.question:
            return hint_lines(self.question_hints(), width)
        if self.searches:
            hints = [("a-z", "search"), ("Up Down", "move"), ("Enter", "choose")]
            hints = [hints[-1], *own, *hints[:-1]] if own else hints
            return hint_lines([*hints, ("Esc", self.leaving)], width, more="?")
        hints = [(keys.both("down", "up"), "move"), ("Enter", "choose")]
        hints += [*keys.hints("help"), (keys.key("quit"), self.leaving)]
        return [*padded(hint_lines(own, width) if own else [], 1), *hint_lines(hints, width)]


class SearchMenu(Menu):
    searches = True
