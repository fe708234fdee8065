"""Pages to read: help, the whole log, the odds and the report."""

from collections.abc import Iterable
from pathlib import Path

from core.commands import Command
from core.forecast import chart, forecast
from core.game import Game
from core.history import History, log_lines
from saves import folders
from tui.editor import WAYS_OUT
from tui.lines import Box, Frame, Line, cut, hint_lines, padded, paragraph, plain
from tui.page import Job, Page, Stack
from tui.pages import reference


class Reader(Page):
    def __init__(self, stack: Stack, title: str, text: Iterable[str] = (), top: int = 0) -> None:
        super().__init__(stack)
        self.title = title
        self.top = top
        self._room = 1
        self.show(text)

    def show(self, text: Iterable[str]) -> None:
        self._text = list(text)
        self._wrapped: tuple[int, list[Line]] = (0, [])

    def hints(self) -> list[tuple[str, str]]:
        return []

    def press(self, key: str) -> None:
        action = self.stack.keymap.action(key)
        pages = {"fold": 1, "log-on": 1, "log-back": -1, "card": -(10**6), "last-card": 10**6}
        if key in (*WAYS_OUT, "backspace", "enter") or action in ("quit", "help", "odds", "log"):
            self.stack.pop()
        elif action in ("down", "up"):
            self.top += 1 if action == "down" else -1
        else:
            self.top += pages.get(action or "", 0) * self._room

    def draw(self, width: int, height: int) -> Frame:
        if self._wrapped[0] != width:
            parts = [line for text in self._text for line in paragraph(text, width, " " * 7)]
            self._wrapped = width, parts
        lines, keys = self._wrapped[1], self.stack.keymap
        said = paragraph(self.message, width, tone="alarm") if self.message else []
        self._room = room = max(1, height - 2 - len(said))
        self.top = max(0, min(self.top, len(lines) - room))
        more = [(f"{keys.key('down')} {keys.key('up')} {keys.key('fold')}", "scroll")]
        hints = [*self.hints(), *more * (len(lines) > room), (keys.key("quit"), "back")]
        where = f"  ({self.top + room}/{len(lines)})" * (len(lines) > room)
        page = (
            plain(" " + cut(self.title + where, width - 1), "bold"),
            *padded(lines[self.top : self.top + room], room),
            *said,
        )
        return {"page": Box(0, 0, width, (*page[: height - 1], *hint_lines(hints, width)))}


class HelpPage(Reader):
    def __init__(self, stack: Stack) -> None:
        self._topics = {
            "Keys": reference.keys(stack.keymap),
            "Rules": reference.RULES.splitlines(),
            "Commands": reference.commands(),
            "Reading the screen": reference.SCREEN.splitlines(),
        }
        self._topic = 0
        super().__init__(stack, "")
        self._turn(0)

    def _turn(self, by: int) -> None:
        self._topic = (self._topic + by) % len(self._topics)
        names = list(self._topics)
        tabs = (f"[{name}]" if name == names[self._topic] else name for name in names)
        self.title, self.top = "Help: " + "  ".join(tabs), 0
        self.show(self._topics[names[self._topic]])

    def hints(self) -> list[tuple[str, str]]:
        return [("Tab", "next topic")]

    def press(self, key: str) -> None:
        if by := {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}.get(key):
            self._turn(by)
        else:
            super().press(key)


def log_page(stack: Stack, history: History) -> Reader:
    lines = (line for entry in history.entries for line in log_lines(entry))
    return Reader(stack, "The dice log", lines, top=10**9)


class OddsPage(Reader):
    def __init__(self, stack: Stack, game: Game, command: Command) -> None:
        super().__init__(stack, "The odds")
        # The bars come first: counting shots up to 99% can take much longer.
        self._jobs = [Job(forecast(game, command, milestones)) for milestones in (False, True)]
        self._bars_drawn = False

    def work(self) -> bool:
        return self._jobs[self._bars_drawn].work()

    def draw(self, width: int, height: int) -> Frame:
        quick, full = self._jobs
        if result := full.result or quick.result:
            self._bars_drawn = True
            self.title = f"The odds: {result.title}"
            bars = chart(result, width - 2, self.stack.look.block)
            self.show(["", *result.summary, *["counting shots..."] * (not full.result), "", *bars])
        else:
            self.show(["", quick.refusal or "working out the odds..."])
        return super().draw(width, height)


class ReportPage(Reader):
    def __init__(self, stack: Stack, history: History, folder: Path | None) -> None:
        from saves.report.render import render

        super().__init__(stack, "Battle report", render(history, "text").splitlines())
        self._history, self._folder = history, folder

    def hints(self) -> list[tuple[str, str]]:
        return [("m h c", "save as Markdown, HTML, CSV")] if self._folder else []

    def press(self, key: str) -> None:
        from saves.report.render import render

        form = {"m": "md", "h": "html", "c": "csv"}.get(key)
        if form and self._folder:
            data = render(self._history, form).encode()
            path = folders.write_numbered(self._folder, folders.dated("report"), f".{form}", data)
            self.message = f"Saved as {path}"
        else:
            super().press(key)
