"""A screen of text that scrolls, and the two plainest of them: the whole log, and a shot's sums."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from core.game.history import History, whole_log
from core.game.reminders import Reminder
from core.rules.chances import Working
from tui.kit.hints import Hint, all_keys_of, hint_lines
from tui.kit.jobs import Job
from tui.kit.keys import is_stray, unbound
from tui.kit.lines import Line, cut, padded, paragraph, plain
from tui.kit.screen import UP_AND_DOWN, BaseScreen, bound
from tui.kit.widgets import Lines
from tui.unit_card.card import told

_TO_THE_END = sys.maxsize
_HANG = " " * 7


class Scrolling(BaseScreen):
    """A subclass says what its text is with `lay_out`, and what stands round it with `framed`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *UP_AND_DOWN,
        bound("fold", "turn_page(1)"),
        bound("log-on", "turn_page(1)"),
        bound("log-back", "turn_page(-1)"),
        bound("card", "start"),
        bound("last-card", "end"),
        Binding("escape,ctrl+g,backspace,enter", "back"),
        bound("quit", "back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        # It is all one widget, as each more is half a millisecond before the page shows.
        self.page = Lines()
        self.lines: list[Line] = []
        self.top = 0  # This line is to be the first in view, if enough follow it.
        self._in_sight = range(0)
        self._laid_out_for = 0

    def compose(self) -> ComposeResult:
        yield self.page

    def lay_out(self, width: int) -> list[Line]:
        raise NotImplementedError

    def framed(self, width: int, height: int) -> list[Line]:
        """What is `in_view`, with the lines that stay above and below it."""
        raise NotImplementedError

    def lay_out_again(self) -> None:
        self._laid_out_for = 0

    def show(self) -> None:
        width, height = self.size
        if self._laid_out_for != width:
            is_resized, before = self._laid_out_for > 0, len(self.lines)
            self._laid_out_for = width
            self.lines = self.lay_out(width)
            if is_resized and before and self.top != _TO_THE_END:
                self.top = self.top * len(self.lines) // before
        self.page.lines = self.framed(width, height)

    def in_view(self, room: int) -> tuple[Line, ...]:
        first = max(0, min(self.top, len(self.lines) - room))
        self._in_sight = range(first, first + room)
        return padded(self.lines[first : first + room], room)

    def progress(self) -> str:
        """How far it has been read. Nothing is said of a text that fits."""
        count = len(self.lines)
        return f"({self._in_sight.stop}/{count})" if count > len(self._in_sight) else ""

    def scroll_keys(self) -> str:
        return " ".join(map(self.keymap.key, ("down", "up", "fold")))

    def own_keys(self) -> list[Hint]:
        keys = self.keymap
        return [
            (keys.both("down", "up"), "a line down, a line up"),
            (keys.both("fold", "log-back"), "a page on, a page back"),
            (f"{keys.key('quit')} Enter", "back"),
        ]

    def action_move(self, step: int) -> None:
        self.top = max(0, self._in_sight.start + step)

    def action_turn_page(self, pages: int) -> None:
        self.action_move(pages * len(self._in_sight))

    def action_start(self) -> None:
        self.top = 0

    def action_end(self) -> None:
        self.top = _TO_THE_END

    def unbound_key(self, key: str) -> None:
        if is_stray(key):
            self.message = unbound(self.keymap, key)

    def wheeled(self, widget: Widget, by: int) -> None:
        self.action_move(by)


class Reader(Scrolling):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bound(name, "back") for name in ("odds", "log")),
    ]

    def __init__(self, title: str, text: Iterable[str] = ()) -> None:
        super().__init__()
        self.caption = title
        self.text = list(text)

    def lay_out(self, width: int) -> list[Line]:
        return [line for text in self.text for line in paragraph(text, width, _HANG)]

    def hints(self) -> list[tuple[str, str]]:
        return []

    def own_keys(self) -> list[Hint]:
        ends = self.keymap.both("card", "last-card")
        return [*self.hints(), (ends, "the start, the end"), *super().own_keys()]

    def fixed_lines(self, width: int) -> list[Line]:
        """These stay under the title while the rest scrolls."""
        return []

    def foot(self, width: int) -> list[Line]:
        """These stand under the text, above the hints."""
        return paragraph(self.message, width, tone="alarm") if self.message else []

    def hints_now(self) -> list[Hint]:
        scroll = [(self.scroll_keys(), "scroll")] if self.progress() else []
        return [*self.hints(), *scroll, (self.keymap.key("quit"), "back")]

    def framed(self, width: int, height: int) -> list[Line]:
        fixed, foot = self.fixed_lines(width), self.foot(width)[: height - 3]
        text = self.in_view(max(0, height - 2 - len(fixed) - len(foot)))
        title = plain(" " + cut(f"{self.caption}  {self.progress()}".rstrip(), width - 1), "bold")
        return [title, *fixed, *text, *foot, *hint_lines(self.hints_now(), width)]


class LogScreen(Reader):
    """Its end is shown at once, and the rest of a long game is laid out between keys."""

    def __init__(self, history: History) -> None:
        super().__init__("The dice log")
        self.top = _TO_THE_END
        self._history, self._count = history, len(history.entries)
        self._job: Job[None] | None = None

    def _lines_from(self, first: int, width: int) -> Iterator[list[Line]]:
        for text in whole_log(self._history, numbered=True, part=slice(first, self._count)):
            yield paragraph(text, width, _HANG)

    def lay_out(self, width: int) -> list[Line]:
        first = max(0, self._count - self.size.height) if self.top == _TO_THE_END else 0
        self._job = Job(self._lay_out_all(width)) if first else None
        return list(chain.from_iterable(self._lines_from(first, width)))

    def _lay_out_all(self, width: int) -> Working[None]:
        lines: list[Line] = []
        for some in self._lines_from(0, width):
            lines += some
            yield
        self.lines = lines

    def work(self) -> bool:
        return self._job is not None and self._job.work()

    def progress(self) -> str:
        return "(the end)" if self._job and self._job.is_working else super().progress()

    def action_move(self, step: int) -> None:
        while self.work():
            pass
        self.show()
        super().action_move(step)

    def action_start(self) -> None:
        self.action_move(-_TO_THE_END)


class SumsScreen(Reader):
    """The sums of what is being entered, the rules that are not applied to it, and its keys."""

    BINDINGS: ClassVar[list[BindingType]] = [bound("help", "back")]

    def __init__(self, sums: list[str], found: list[Reminder], keys: list[Hint]) -> None:
        unapplied = ["Not applied, so allow for these yourselves", *told(found), ""]
        listed = ["Keys", *(f"  {all_keys_of(key):<7} {label}" for key, label in keys)]
        text = [*sums, "", *(unapplied if found else ()), *listed]
        super().__init__("The sums, and the rules", text)
