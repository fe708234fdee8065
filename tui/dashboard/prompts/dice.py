"""Asking for table dice, one stage at a time."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from core.errors import Refused
from core.play.commands import Command
from core.play.dice import FAILURES, Answer, Ask, DiceWanted, checked
from core.text import plural
from tui.dashboard.prompts.plain import Hints, Prompt
from tui.kit.editor import Editor
from tui.kit.lines import Line, cut, paragraph

if TYPE_CHECKING:
    from tui.dashboard.page import Board


def _takes_yes(ask: Ask) -> bool:
    """On a lone die 1 is a failure as a face but a success as a count, unless it is a save."""
    return ask.number == 1 and ask.counted not in ("", FAILURES)


def read_answer(ask: Ask, text: str) -> Answer:
    """As many digits as dice are faces. Any other single number is a count."""
    numbers = re.findall(r"[0-9]+", text)
    if text == "y" and _takes_yes(ask):
        return Answer(ask, said=1)
    if not numbers or "y" in text:
        raise Refused(f"type the faces of {ask.dice}, or press Enter on an empty line")
    faces = list("".join(numbers)) if ask.sides < 10 else numbers
    if ask.counted and len(numbers) == 1 and (len(faces) != ask.number or faces == ["0"]):
        if int(numbers[0][:9]) > ask.number:
            wanted = plural(ask.number, "face")
            raise Refused(f"{numbers[0][:20]} is neither {wanted} nor a count up to {ask.number}")
        return Answer(ask, said=int(numbers[0][:9]))
    if _takes_yes(ask) and faces == ["1"]:
        raise Refused(f"1 could be the face or the count: type y for 1 {ask.counted}, 0 for none")
    return checked(Answer(ask, tuple(int(face[:9]) for face in faces)))


def is_answer_key(key: str, ask: Ask) -> bool:
    return len(key) == 1 and key in "0123456789, " + "y" * _takes_yes(ask)


def ask_hints(ask: Ask) -> Hints:
    if _takes_yes(ask):
        return [("2-6", "the face"), ("y", ask.counted), ("0", "not")]
    if ask.number == 1:
        return [(f"1-{ask.sides}", "the face"), *[("0", "saved")] * bool(ask.counted)]
    count = [(f"0-{ask.number}", ask.counted)] * bool(ask.counted)
    return [(f"{ask.number} digits", "faces"), *count]


def ask_label(ask: Ask) -> str:
    dice = plural(ask.number, "die", "dice")
    # The reasons in brackets are for the log; a narrow prompt has no room for them.
    return f"{re.sub(r' [(][^)]*[)]', '', ask.purpose)}, {dice}"


def rolled(board: Board, command: Command, answers: tuple[Answer, ...], ask: Ask) -> list[Answer]:
    """The answers with this stage left to the program, rolled as the game stands now."""
    try:
        board.seat.preview(command, answers, board.jump)
    except DiceWanted as wanted:
        return [*wanted.answers, *[wanted.rolled] * (wanted.ask == ask)]
    return list(answers)


class DicePrompt(Prompt):
    def __init__(self, board: Board, command: Command, wanted: DiceWanted) -> None:
        whose = f"{cut(wanted.ask.subject, 24)}, " * (command.verb == "fight")
        super().__init__(board, f"{whose}{ask_label(wanted.ask)}: ")
        self.editor = Editor()
        self._refused = False
        self._command = command
        self._ask, self._answers = wanted.ask, wanted.answers
        joint = ": " if wanted.so_far.endswith(wanted.ask.subject) else "; "
        self._so_far = f"{wanted.so_far}{joint}{wanted.ask.purpose} ..."

    def press(self, key: str) -> None:
        ask, editor = self._ask, self.editor
        if editor.leaves(key):
            self.cancel()
        elif key == "enter" and not editor.text:
            self.board.submit(self._command, rolled(self.board, self._command, self._answers, ask))
        elif key == "enter":
            self._answer()
        elif len(key) > 1 or is_answer_key(key, ask):
            if self._refused and len(key) == 1:
                editor.set("")  # typing starts afresh; Backspace mends
            self._refused = False
            editor.press(key)
            # A lone die with no number to beat cannot be a count, so it needs no Enter.
            if editor.text and ask.number == 1 and ask.sides < 10 and not ask.counted:
                self._answer()

    def _answer(self) -> None:
        self._refused = True
        answer = read_answer(self._ask, self.editor.text.strip())
        self.board.submit(self._command, [*self._answers, answer])

    def paste(self, text: str) -> bool:
        self.editor.insert(" ".join(re.findall(r"[0-9]+", text)))
        return True

    def line(self, width: int) -> Line:
        return self.editor.line(self.label, width)

    def detail(self, width: int) -> list[Line]:
        return paragraph(self._so_far, width)[-2:]

    def hints(self) -> Hints:
        return [*ask_hints(self._ask), ("Enter", "alone rolls"), ("Esc", "cancel")]
