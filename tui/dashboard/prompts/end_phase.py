"""The End Phase's questions. They take digits and Enter, and let every other key through."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from core.errors import Refused
from core.game.due import Step
from core.play.actions.morale import NeedWanted
from core.play.commands import parse
from core.play.dice import Ask, DiceWanted
from tui.dashboard.prompts import dice
from tui.dashboard.prompts.plain import Hints, Prompt
from tui.kit.editor import WAYS_OUT, Editor
from tui.kit.lines import Line, cut

if TYPE_CHECKING:
    from tui.dashboard.page import Board


def objectives_label(board: Board) -> str:
    first, second = board.game.sides
    return f"Objectives held, A then B (now {first.objectives} {second.objectives}): "


def objectives_command(board: Board, text: str) -> str:
    digits = re.findall(r"[0-9]", text) or [str(side.objectives) for side in board.game.sides]
    if len(digits) != 2:
        raise Refused("type two digits, such as 32 for three to A and two to B")
    return f"objectives {' '.join(digits)}"


def prompt_for(board: Board, step: Step) -> StepPrompt:
    if step.verb != "objectives":
        try:
            board.seat.preview(parse(f"{step.verb} {step.subject}"), ())
        except DiceWanted as wanted:
            return StepPrompt(board, step, wanted.ask)
        except NeedWanted:
            return StepPrompt(
                board, step, Ask(step.label, "test, no Morale given", 1, 6, "passed"), True
            )
    return StepPrompt(board, step, None)


class StepPrompt(Prompt):
    def __init__(self, board: Board, step: Step, ask: Ask | None, no_need: bool = False) -> None:
        super().__init__(board)
        self.step = step
        self.question = (step, ask)
        self.editor = Editor()
        self._ask = ask
        self._no_need = no_need

    def takes(self, key: str) -> bool:
        editor, ask = self.editor, self._ask
        typing = dice.is_answer_key(key, ask) if ask else key in tuple("0123456789, ")
        if key == "enter":
            text = editor.text.strip()
            editor.set("")
            self._answer(text)
        elif key in WAYS_OUT and not editor.text:
            self.skip()
        elif key == "backspace" or (typing and (editor.text or key != " ")):
            editor.press(key)
        else:
            # The digits were a count for this key after all, as in 3w.
            self.board.count = editor.text if editor.text.isdigit() else ""
            editor.set("")
            return False
        return True

    def skip(self) -> None:
        if self.step.holds_up_turn:
            raise Refused("regeneration cannot be skipped (rule 15)")
        self.board.skipped.add((self.board.game.turn, self.step))
        self.board.next_step()

    def _answer(self, text: str) -> None:
        board, ask = self.board, self._ask
        line = f"{self.step.verb} {self.step.subject}"
        if ask is None:
            board.submit(objectives_command(board, text))
        elif self._no_need:
            if text not in ("y", "0"):
                raise Refused("its army file gives no Morale: type y if it passed, or 0 if not")
            board.submit(f"{line} {'passes' if text == 'y' else 'fails'}")
        elif text:
            board.submit(line, [dice.read_answer(ask, text)])
        else:
            board.submit(line, dice.rolled(board, parse(line), (), ask))

    def line(self, width: int) -> Line:
        if self._ask is None:
            return self.editor.line(objectives_label(self.board), width)
        what = "rally, " * (self.step.verb == "rally") + dice.ask_label(self._ask)
        name = cut(self.step.label, max(8, width - len(what) - self._ask.number - 8))
        return self.editor.line(f"{name}: {what}: ", width)

    def hints(self) -> Hints:
        keys = self.board.stack.keymap
        own = [("32", "means A 3, B 2"), ("Enter", "alone keeps")]
        if self._ask:
            own = [*dice.ask_hints(self._ask), ("Enter", "alone rolls")]
            own = own[1:3] if self._no_need else own
        others = ("regenerate-all",) if self.step.holds_up_turn else ("skip", "next")
        return [*own, *keys.hints(*others, "undo", "help")]
