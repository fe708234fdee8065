"""The plain kinds of one-line prompt."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from core.errors import Refused
from tui.kit.editor import LIST_STEPS, WAYS_OUT, Editor
from tui.kit.lines import Line, cut, paragraph, plain

if TYPE_CHECKING:
    from tui.dashboard.page import Board
    from tui.dashboard.prompts.fight import Scales

Hints = list[tuple[str, str]]
CANCEL = ("Esc", "or Backspace cancels")


class Prompt:
    def __init__(self, board: Board, label: str = "", about: str = "") -> None:
        self.board = board
        self.label = label
        self.about = about
        self.scales: Scales | None = None  # for a prompt that shows odds

    def press(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> bool:
        return False

    def cancel(self) -> None:
        self.board.prompt = None

    def line(self, width: int) -> Line:
        return plain(" " + cut(self.label, width - 1), "bold")

    def detail(self, width: int) -> list[Line]:
        """Lines to show in place of the selected model's."""
        return paragraph(self.about, width) if self.about else []

    def hints(self) -> Hints:
        return [CANCEL]


class KeyPrompt(Prompt):
    """One more key finishes it. If it `lapses`, any other key does what it always does."""

    def __init__(
        self,
        board: Board,
        label: str,
        choices: Mapping[str, tuple[str, Callable[[], None]]],
        lapses: bool = False,
    ) -> None:
        super().__init__(board, label)
        self._choices = choices
        self._lapses = lapses

    def press(self, key: str) -> None:
        if key in self._choices:
            self.cancel()
            self._choices[key][1]()
        elif key in (*WAYS_OUT, "backspace"):
            self.cancel()
        elif self._lapses:
            self.cancel()
            self.board.press(key)

    def hints(self) -> Hints:
        named = [(key, label) for key, (label, _) in self._choices.items() if label]
        return [
            *((key.replace("enter", "Enter"), label) for key, label in named),
            ("Esc", "cancel"),
        ]


class TextPrompt(Prompt):
    """A line to type. If it is refused, it stays there to be mended."""

    def __init__(
        self,
        board: Board,
        label: str,
        accept: Callable[[str], None],
        about: str = "",
        text: str = "",
    ) -> None:
        super().__init__(board, label, about)
        self.editor = Editor(text)
        self._accept = accept

    def press(self, key: str) -> None:
        if self.editor.leaves(key):
            self.cancel()
        elif key == "enter":
            self.cancel()
            try:
                self._accept(self.editor.text.strip())
            except Refused:
                self.refused()
                raise
        else:
            self.editor.press(key)
            self.edited()

    def refused(self) -> None:
        self.board.prompt = self

    def edited(self) -> None:
        """The text has changed."""

    def paste(self, text: str) -> bool:
        self.editor.insert(text.strip())
        self.edited()
        return True

    def line(self, width: int) -> Line:
        return self.editor.line(self.label, width)

    def hints(self) -> Hints:
        return [("Enter", "done"), CANCEL]


class FindPrompt(TextPrompt):
    def __init__(self, board: Board) -> None:
        super().__init__(board, "Find: ", lambda _: None)
        self._start = board.active, board.panel.place[0], board.panel.row
        self._skip = 0

    def press(self, key: str) -> None:
        if self.editor.leaves(key):
            self._go_back()
        self._skip = self._skip + LIST_STEPS[key] if key in LIST_STEPS else 0
        super().press(key)

    def edited(self) -> None:
        game, wanted = self.board.game, self.editor.text.strip().casefold()
        found: dict[str, tuple[bool, int, int, str]] = {}
        for card in game.cards.values() if wanted else ():
            names = [("", card.details.name), ("", card.id)]
            names += [(model.id, model.profile.name) for model in card.models]
            for address, name in names:
                if wanted in name.casefold():
                    later = not name.casefold().startswith(wanted)
                    found.setdefault(card.id, (later, card.side.index, card.number - 1, address))
        if found:
            _, self.board.active, place, address = sorted(found.values())[self._skip % len(found)]
            self.board.panel.select(place, address, reveal=bool(address))
        else:
            self._go_back()
            self.board.message = "Nothing has that name." * bool(wanted)

    def _go_back(self) -> None:
        self.board.active, card, row = self._start
        self.board.panel.select(card, row.address if row else "")

    def hints(self) -> Hints:
        return [("Tab", "next match"), *super().hints()]
