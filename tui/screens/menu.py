"""A page that is a list to choose from, with a line for any text that a choice needs."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len

from core.errors import Refused
from core.text import folded
from tui.kit.editor import LIST_STEPS, WAYS_OUT, Editor
from tui.kit.keys import is_typed, unbound
from tui.kit.lines import Box, Frame, Line, cut, fill, hint_lines, padded, paragraph, plain
from tui.kit.paths import completed
from tui.kit.screen import Page, Stack, WayBack

MOVES = LIST_STEPS | {"pagedown": 10, "pageup": -10}
_FIRST_ROW = 2  # The heading and a blank line are above the items.


class Item(NamedTuple):
    label: str
    choose: Callable[[], None]
    note: str = ""
    key: str = ""  # This key chooses it at once.
    tone: str = ""


class Question(NamedTuple):
    label: str
    editor: Editor
    accept: Callable[[str], None]
    complete: Callable[[str], str] | None


class Menu(Page):
    """In a menu that `searches`, letters narrow the list. In any other, they are keys."""

    searches = False
    leaving = "back"

    def __init__(self, stack: Stack, title: str = "", items: list[Item] | None = None) -> None:
        super().__init__(stack)
        self.title = title
        self.search = Editor()
        self.place = 0
        self._items = items or []
        self._top = 0
        self._rows_shown = 0
        self._warned = False
        self._question: Question | None = None

    def items(self) -> list[Item]:
        return self._items

    def heading(self) -> str:
        return self.title

    def unsaved(self) -> bool:
        return False

    def leave(self, warned: bool) -> None:
        self._warned = self.unsaved() and not warned
        if self._warned:
            raise Refused("What you have chosen here is not saved. The same key again drops it.")
        self.stack.pop()

    def way_back(self) -> WayBack:
        before = self._question, self._warned, self.search.text, self.place

        def go_back() -> None:
            self._question, self._warned, search, self.place = before
            self.search.set(search)

        return go_back

    def ask(
        self,
        label: str,
        accept: Callable[[str], None],
        text: str = "",
        complete: Callable[[str], str] | None = None,
    ) -> None:
        self._question = Question(label, Editor(text), accept, complete)

    def ask_path(self, accept: Callable[[Path], None], begun: str = "") -> None:
        def take(text: str) -> None:
            accept(Path(os.path.expanduser(text.strip("'\""))))

        self.ask("File: ", take, begun, completed)

    def hints(self) -> list[tuple[str, str]]:
        """Any keys of its own, for a menu that searches."""
        return []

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
        return items[self.place] if items and not self._question else None

    def press(self, key: str) -> None:
        if self._question:
            self._answer(self._question, key)
            return
        items, warned, self._warned = self._fitting(), self._warned, False
        action = None if self.searches and len(key) == 1 else self.stack.keymap.action(key)
        keyed = [item for item in items if item.key == key]
        if keyed:
            self.place = items.index(keyed[0])
            keyed[0].choose()
        elif step := MOVES.get(key) or MOVES.get(action or ""):
            self.place += step
        elif key == "enter" or (key == " " and not self.searches):
            if items:
                items[self.place].choose()
        elif key in WAYS_OUT and self.search.text:
            self.search.set("")
        elif key == "escape" and len(self.stack.pages) == 1 and not (warned or self.unsaved()):
            # It may be the start of an arrow key, and nothing can be undone after the end.
            self._warned = True
            raise Refused("Esc again leaves Endphase.")
        elif self.search.leaves(key) or action == "quit":
            self.leave(warned)
        elif self.searches:
            self.search.press(key)
            self.place = 0
        elif action == "help":
            from tui.screens.help import HelpPage

            self.stack.push(HelpPage(self.stack))
        elif is_typed(key):
            raise Refused(unbound(self.stack.keymap, key))

    def click(self, box_name: str, x: int, y: int) -> None:
        if self._question or not 0 <= y - _FIRST_ROW < self._rows_shown:
            return
        place = self._top + y - _FIRST_ROW
        if place == self.place:
            self.press("enter")
        else:
            self.place, self._warned = place, False

    def scroll(self, box_name: str, by: int) -> None:
        if not self._question:
            self.place, self._warned = self.place + by, False

    def _answer(self, question: Question, key: str) -> None:
        if question.editor.leaves(key):
            self._question = None
        elif key == "enter":
            self._question = None
            try:
                question.accept(question.editor.text.strip())
            except Refused:
                self._question = question
                raise
        elif key == "tab" and question.complete:
            question.editor.set(question.complete(question.editor.text))
        else:
            question.editor.press(key)

    def paste(self, text: str) -> None:
        if self._question or self.searches:
            (self._question.editor if self._question else self.search).insert(text.strip())
        else:
            super().paste(text)

    def draw(self, width: int, height: int) -> Frame:
        items = self._fitting()
        room = height - 7
        self._top = scrolled(self._top, self.place, len(items), room)
        noted = [cell_len(item.label) for item in items if item.note]
        spare = width - 6 - max((cell_len(item.note) for item in items), default=0)
        column = min(max(noted, default=0), max(width * 2 // 5, spare))
        rows, clipped = [], ""
        for place, item in list(enumerate(items))[self._top : self._top + room]:
            label = fill(item.label, max(column, cell_len(item.label))) + "  " + item.note
            pointer = ">" if place == self.place else " "
            text = f" {pointer}{item.key or ' '} {label}"
            rows.append(
                plain(fill(text.rstrip(), width), "cursor" if place == self.place else item.tone)
            )
            if place == self.place and cell_len(text.rstrip()) > width:
                clipped = f"{item.label}  {item.note}"
        below = len(items) - self._top - room
        more = f"({below} more)" if below > 0 else ""
        said, tone = (f"! {self.message}", "alarm") if self.message else (clipped or more, "")
        notes = paragraph(said, width, "   ", tone)[: height - 6]
        self._rows_shown = min(len(rows), height - 2 - max(3, len(notes)) - _FIRST_ROW)
        rows = rows or [plain("    Nothing matches.")]
        top = [plain(" " + cut(self.heading(), width - 1), "bold"), (), *rows]
        lines = (*padded(top, height - 2 - max(3, len(notes))), *padded(notes, max(3, len(notes))))
        return {"page": Box(0, 0, width, (*lines, *self._bottom(width)))}

    def _bottom(self, width: int) -> list[Line]:
        if question := self._question:
            hints = [("Enter", "done")]
            if question.complete:
                hints.append(("Tab", "complete"))
            return [
                question.editor.line(question.label, width),
                *hint_lines([*hints, ("Esc", "cancel")], width),
            ]
        keys = self.stack.keymap
        if self.searches:
            hints = [("a-z", "search"), ("Up Down", "move"), ("Enter", "choose")]
            if own := self.hints():
                hints = [hints[-1], *own, *hints[:-1]]
            hints.append(("Esc", self.leaving))
            return [self.search.line("Search: ", width), *hint_lines(hints, width)]
        hints = [(f"{keys.key('down')} {keys.key('up')}", "move"), ("Enter", "choose")]
        return [
            (),
            *hint_lines([*hints, *keys.hints("help"), (keys.key("quit"), self.leaving)], width),
        ]


def scrolled(top: int, cursor: int, rows: int, room: int) -> int:
    """The first row to show, moved no more than keeps the cursor in view."""
    return max(0, min(top, cursor, rows - room), cursor - room + 1)
