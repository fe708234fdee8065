"""The two screens that cover any other, so that nothing is entered unseen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from tui.kit.hints import hint_lines
from tui.kit.layout import SMALLEST
from tui.kit.lines import Line, padded, paragraph
from tui.kit.screen import BaseScreen, bound
from tui.kit.widgets import Canvas


class Cover(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [bound("quit", "app.quit")]

    def way_back(self) -> None:
        return None


class TooSmall(Cover):
    def compose(self) -> ComposeResult:
        yield Static("Window too small: Endphase needs {}x{}. The game is safe.".format(*SMALLEST))


class Alert(Cover):
    """Says that the save has been disturbed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,escape", "back")]

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        yield Canvas(self._picture)

    def _picture(self, width: int, height: int) -> list[Line]:
        words = padded(paragraph(f"! {self._text}", width, "   ", "alarm"), height - 1)
        return [*words, *hint_lines([("Enter", "go on"), (self.keymap.key("quit"), "quit")], width)]
