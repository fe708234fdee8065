"""A page of text that scrolls, and the whole dice log on one."""

from collections.abc import Iterable

from core.game.history import History, log_lines
from tui.kit.editor import WAYS_OUT
from tui.kit.keys import is_stray, unbound
from tui.kit.lines import Box, Frame, Line, cut, hint_lines, padded, paragraph, plain
from tui.kit.screen import Page, Stack


class Reader(Page):
    def __init__(self, stack: Stack, title: str, text: Iterable[str] = (), top: int = 0) -> None:
        super().__init__(stack)
        self.title = title
        self.top = top
        self._room = 1
        self.show(text)

    def show(self, text: Iterable[str]) -> None:
        self._text = list(text)
        self.lay_out_again()

    def hints(self) -> list[tuple[str, str]]:
        return []

    def lay_out(self, width: int) -> list[Line]:
        return [line for text in self._text for line in paragraph(text, width, " " * 7)]

    def lay_out_again(self) -> None:
        self._wrapped: tuple[int, list[Line]] = (0, [])

    def press(self, key: str) -> None:
        action = self.stack.keymap.action(key)
        pages = {"fold": 1, "log-on": 1, "log-back": -1, "card": -(10**6), "last-card": 10**6}
        if key in (*WAYS_OUT, "backspace", "enter") or action in ("quit", "help", "odds", "log"):
            self.stack.pop()
        elif action in ("down", "up"):
            self.top += 1 if action == "down" else -1
        elif action in pages:
            self.top += pages[action] * self._room
        elif is_stray(key):
            self.message = unbound(self.stack.keymap, key)

    def draw(self, width: int, height: int) -> Frame:
        if self._wrapped[0] != width:
            self._wrapped = width, self.lay_out(width)
        lines, keys = self._wrapped[1], self.stack.keymap
        said = paragraph(self.message, width, tone="alarm") if self.message else []
        self._room = room = max(1, height - 2 - len(said))
        self.top = max(0, min(self.top, len(lines) - room))
        hints, where = self.hints(), ""
        if len(lines) > room:
            hints.append((f"{keys.key('down')} {keys.key('up')} {keys.key('fold')}", "scroll"))
            where = f"  ({self.top + room}/{len(lines)})"
        hints.append((keys.key("quit"), "back"))
        page = (
            plain(" " + cut(self.title + where, width - 1), "bold"),
            *padded(lines[self.top : self.top + room], room),
            *said,
        )
        return {"page": Box(0, 0, width, (*page[: height - 1], *hint_lines(hints, width)))}


def log_page(stack: Stack, history: History) -> Reader:
    lines = (line for entry in history.entries for line in log_lines(entry))
    return Reader(stack, "The dice log", lines, top=10**9)
