"""Widgets of toned lines, on Textual's Line API. Players' text is never read as markup."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cache, lru_cache
from typing import Protocol, Self, cast

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events, messages
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from core.text import printable
from tui.kit.hints import key_at
from tui.kit.keys import Keymap
from tui.kit.lines import Line, padded
from tui.kit.theme import Look


class Host(Protocol):
    """What screens and widgets ask of the app. `tui.terminal.app` explains each part."""

    keymap: Keymap
    look: Look

    @property
    def is_too_small(self) -> bool: ...

    def press(self, key: str) -> None: ...

    def in_the_background(self, task: Callable[[], None]) -> None: ...

    def tell(self, text: str) -> None: ...

    def show(self) -> None: ...

    def refusals(self) -> AbstractContextManager[None]: ...


def host_of(widget: Widget) -> Host:
    return cast(Host, widget.app)


@cache
def style_of(tone: str, look: Look) -> Style | None:
    return Style.parse(look.style(tone)) if tone else None


@lru_cache(maxsize=256)
def strip_of(line: Line, width: int, look: Look) -> Strip:
    """A line that only moves, as the log's do, is not built again."""
    spans = (Segment(look.shown(printable(text)), style_of(tone, look)) for text, tone in line)
    return Strip([span for span in spans if span.text]).adjust_cell_length(width)


def _end_of_change(old: Strip, new: Strip) -> int:
    """The column from which two rows of one width look alike."""
    rows, end = (list(old), list(new)), new.cell_length
    while rows[0] and rows[1] and rows[0][-1] == rows[1][-1]:
        end -= cell_len(rows[0].pop().text)
        rows[1].pop()
    blank = end
    for row in filter(None, rows):
        text, style, _ = row[-1]
        blank = min(blank, 0 if style else len(text) - len(text.rstrip(" ")))
    return end - blank


class LineWidget(Widget):
    """A change to any reactive attribute has it `draw` again, and repaints the rows that differ."""

    ALLOW_SELECT = False

    class Clicked(Message):
        """A click that is not on a key hint, counted from the widget's top left."""

        def __init__(self, widget: LineWidget, x: int, y: int) -> None:
            super().__init__()
            self.widget, self.x, self.y = widget, x, y

    class Wheeled(Message):
        def __init__(self, widget: Widget, by: int) -> None:
            """`by` is 1 for a notch down, and -1 for a notch up."""
            super().__init__()
            self.widget, self.by = widget, by

    def __init__(self, id: str | None = None) -> None:
        self._is_stale = False
        self._drawn_size: Size | None = None
        self._drawn: tuple[Line, ...] = ()
        self._strips: list[Strip] = []
        super().__init__(id=id)

    @property
    def look(self) -> Look:
        return host_of(self).look

    def draw(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Textual would send every row, which a poor link feels, so `on_idle` finds the changes."""
        if repaint and not regions:
            self._is_stale, repaint = True, False
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def on_idle(self) -> None:
        if not self._is_stale:
            return
        if self._drawn_size != self.outer_size or not self.display:
            self._drawn_size = None
            if self.display:
                # If it was hidden and shown again between two frames, no layout will repaint it.
                with self.prevent(messages.Prompt):
                    self.refresh(self.outer_size.region)
        elif changes := self._draw_again():
            # Textual's own idle handler comes next, so the widget need not be woken again.
            with self.prevent(messages.Prompt):
                self.refresh(*changes)

    def on_hide(self) -> None:
        self._drawn_size = None

    def _lines_now(self) -> tuple[Line, ...]:
        self._is_stale, self._drawn_size = False, self.outer_size
        width, height = self._drawn_size
        # Between a resize and the layout that follows it, a widget can have any size.
        return padded(() if host_of(self).is_too_small else self.draw(width, height), height)

    def _strips_of(self, lines: Sequence[Line]) -> list[Strip]:
        width, look = self.outer_size.width, self.look
        strips = [strip_of(line, width, look) for line in lines]
        for each in self.get_line_filters():
            strips = [strip.apply_filter(each, self.background_colors[0]) for strip in strips]
        return strips

    def _draw_again(self) -> list[Region]:
        before, self._drawn = self._drawn, self._lines_now()
        rows = [y for y, line in enumerate(self._drawn) if line != before[y]]
        changes = []
        for y, strip in zip(rows, self._strips_of([self._drawn[y] for y in rows]), strict=True):
            changes.append(Region(0, y, _end_of_change(self._strips[y], strip), 1))
            self._strips[y] = strip
        return changes

    def render_line(self, y: int) -> Strip:
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        """These widgets have no CSS border or padding, so there is nothing to add to a line."""
        if self._drawn_size != self.outer_size:
            self._drawn = self._lines_now()
            self._strips = self._strips_of(self._drawn)
        strips = list(map(self.render_line, crop.line_range))
        if crop.width == self.outer_size.width:
            return strips
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if event.y < len(self._drawn) and (key := key_at(self._drawn[event.y], event.x)):
            host_of(self).press(key)
        else:
            self.post_message(self.Clicked(self, event.x, event.y))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.post_message(self.Wheeled(self, 1))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.post_message(self.Wheeled(self, -1))


class Lines(LineWidget):
    """Shows the lines that it is given. Unless CSS says otherwise, it is as high as they are."""

    DEFAULT_CSS = "Lines { height: auto; }"

    lines: reactive[Sequence[Line]] = reactive((), init=False)

    def watch_lines(self, old: Sequence[Line], new: Sequence[Line]) -> None:
        if len(old) != len(new) and self.styles.is_auto_height:
            self.clear_cached_dimensions()
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self.lines


class Canvas(LineWidget):
    """Fills its room with a picture that is made to measure, such as a score in large digits."""

    DEFAULT_CSS = "Canvas { height: 1fr; }"

    def __init__(self, picture: Callable[[int, int], Sequence[Line]]) -> None:
        super().__init__()
        self._picture = picture

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self._picture(width, height)
