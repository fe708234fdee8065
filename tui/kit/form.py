"""A line to type on, and a screen that can ask a question with it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.color import Color
from textual.containers import Horizontal
from textual.filter import LineFilter
from textual.message import Message
from textual.widgets import Input

from core.errors import Refused
from core.text import printable
from tui.kit.editor import LONGEST, WAYS_OUT
from tui.kit.lines import cut, plain
from tui.kit.screen import BaseScreen, WayBack
from tui.kit.theme import Look
from tui.kit.widgets import Lines, host_of


class _Drawable(LineFilter):
    """Swaps the letters that this terminal cannot show, each for as many cells."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look

    def _shown(self, text: str) -> str:
        shown = self._look.shown(text)
        return shown + " " * (cell_len(text) - cell_len(shown))

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(self._shown(text), style) for text, style, _ in segments]


class _Input(Input, inherit_css=False):
    """The stock border has glyphs that the Linux console lacks, so it has none."""

    COMPONENT_CLASSES = Input.COMPONENT_CLASSES
    DEFAULT_CSS = """
    _Input { width: 1fr; height: 1; overflow: hidden; }
    _Input > .input--cursor, _Input > .input--selection { text-style: reverse; }
    """

    def on_mount(self) -> None:
        self.cursor_blink = False  # An idle link stays silent.

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), _Drawable(host_of(self).look)]

    def on_paste(self, event: events.Paste) -> None:
        """The screen decides what a paste is: it may be a path, or a whole army list."""
        event.prevent_default()


class Field(Horizontal):
    """A label and an `Input`. While it is open it has the focus, so letters are no keys."""

    DEFAULT_CSS = "Field { height: 1; display: none; }"

    @dataclass
    class Edited(Message):
        """The player has changed the text. Setting `text` does not send this."""

        field: "Field"

    def __init__(self) -> None:
        super().__init__()
        self._caption = Lines()
        self._input = _Input(max_length=LONGEST, select_on_focus=False)

    def compose(self) -> ComposeResult:
        yield self._caption
        yield self._input

    @property
    def text(self) -> str:
        return self._input.value if self.is_mounted else ""

    @text.setter
    def text(self, text: str) -> None:
        with self._input.prevent(Input.Changed):
            self._input.value = text[:LONGEST]
        self._input.cursor_position = len(self._input.value)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self.post_message(self.Edited(self))

    def insert(self, text: str) -> None:
        self._input.insert_text_at_cursor(printable(text[: LONGEST - len(self.text)]))

    def leaves(self, key: str) -> bool:
        return key in WAYS_OUT or (key == "backspace" and not self.text)

    def show(self, label: str) -> None:
        """With no label it is closed."""
        self.display = bool(label)
        if label:
            width = self.screen.size.width
            label = " " + cut(label, max(width // 3, width - cell_len(self.text) - 3))
            self._caption.lines, self._caption.styles.width = (
                [plain(label, "bold")],
                cell_len(label),
            )
            self.screen.set_focus(self._input, scroll_visible=False)
        elif self.screen.focused is self._input:
            self.screen.set_focus(None)


class Question(NamedTuple):
    label: str
    accept: Callable[[str], None]
    complete: Callable[[str], str] | None


class Form(BaseScreen):
    """A subclass composes `answer` where a question is to stand, and says if it is `unsaved`."""

    def __init__(self) -> None:
        super().__init__()
        self.question: Question | None = None
        self.answer = Field()
        self._warning = ""  # The latest key was refused with this.
        self._warning_before = ""

    def ask(
        self,
        label: str,
        accept: Callable[[str], None],
        text: str = "",
        complete: Callable[[str], str] | None = None,
    ) -> None:
        self.question = Question(label, accept, complete)
        self.answer.text = text

    def ask_path(self, accept: Callable[[Path], None], begun: str = "") -> None:
        def take(text: str) -> None:
            accept(Path(os.path.expanduser(text.strip("'\""))))

        self.ask("File: ", take, begun, completed)

    def question_hints(self) -> list[tuple[str, str]]:
        completes = [("Tab", "complete")] if self.question and self.question.complete else []
        return [("Enter", "done"), *completes, ("Esc", "cancel")]

    def show(self) -> None:
        self.answer.show(self.question.label if self.question else "")

    def on_field_edited(self, event: Field.Edited) -> None:
        self.host.show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.question is None

    def takes_key(self, key: str) -> bool:
        if (question := self.question) is None:
            return False
        if self.answer.leaves(key):
            self.question = None
        elif key == "enter":
            self.question = None
            try:
                question.accept(self.answer.text.strip())
            except Refused:
                self.question = question
                raise
        elif key == "tab" and question.complete:
            self.answer.text = question.complete(self.answer.text)
        else:
            # The rest is for the bindings of the `Input`, or for nobody.
            return key not in self.active_bindings
        return True

    def pasted(self, text: str) -> None:
        if self.question:
            self.answer.insert(text.strip())
        else:
            super().pasted(text)

    def unsaved(self) -> bool:
        return False

    def before_input(self) -> None:
        super().before_input()
        self._warning_before, self._warning = self._warning, ""

    def warn(self, words: str) -> None:
        """Refuses, unless the key before this one was refused with the same words."""
        if words != self._warning_before:
            self._warning = words
            raise Refused(words)

    def action_back(self) -> None:
        if self.unsaved():
            self.warn("What you have chosen here is not saved. The same key again drops it.")
        super().action_back()

    def way_back(self) -> WayBack:
        before = self.question, self._warning

        def go_back() -> None:
            self.question, self._warning = before

        return go_back


def completed(text: str, suffixes: tuple[str, ...] = ("",)) -> str:
    """As far as all the folders, and the files with those suffixes, that begin so agree."""
    import glob

    paths = glob.glob(glob.escape(os.path.expanduser(text)) + "*")
    fitting = [
        path + os.sep if os.path.isdir(path) else path
        for path in paths
        if os.path.isdir(path) or path.casefold().endswith(suffixes)
    ]
    return os.path.commonprefix(fitting) or text  # noqa: RUF071 (it does go by characters)
