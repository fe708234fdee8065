"""The End Phase's questions. They take digits and Enter, and let every other key through."""

import re

from core.errors import Refused
from core.game.due import Step
from core.game.state import Game
from core.play.actions.morale import NeedWanted
from core.play.dice import Ask, DiceWanted
from core.play.grammar import parse
from tui.dashboard.prompts import dice
from tui.dashboard.prompts.prompt import Close, Hints, Outcome, Pass, Prompt, Stay, Submit
from tui.dashboard.session import Session
from tui.kit.editor import WAYS_OUT, Editor
from tui.kit.lines import Line, cut


def objectives_label(game: Game) -> str:
    first, second = game.sides
    return f"Objectives held, A then B (now {first.objectives} {second.objectives}): "


def enter_objectives(session: Session, text: str) -> Outcome:
    digits = re.findall(r"[0-9]", text) or [str(side.objectives) for side in session.game.sides]
    if len(digits) != 2:
        raise Refused("type two digits, such as 32 for three to A and two to B")
    return Submit(f"objectives {' '.join(digits)}")


class StepPrompt(Prompt):
    """To close it is to skip its step."""

    def __init__(self, session: Session, step: Step) -> None:
        super().__init__()
        self.step = step
        self.editor = Editor()
        self.ask: Ask | None = None
        self._morale_unknown = False
        if step.verb != "objectives":
            try:
                session.preview(parse(f"{step.verb} {step.subject}"), ())
            except DiceWanted as wanted:
                self.ask = wanted.ask
            except NeedWanted:
                self.ask = Ask(step.label, "test, no Morale given", 1, 6, "passed")
                self._morale_unknown = True

    def press(self, session: Session, key: str) -> Outcome:
        editor = self.editor
        if key == "enter":
            text = editor.text.strip()
            editor.set("")
            return self._answer(session, text)
        if key in WAYS_OUT and not editor.text:
            return Close()
        typing = dice.is_answer_key(key, self.ask) if self.ask else key in tuple("0123456789, ")
        if key == "backspace" or (typing and (editor.text or key != " ")):
            editor.press(key)
            return Stay()
        return Pass(key)

    def asks_the_same_as(self, other: "StepPrompt") -> bool:
        return (self.step, self.ask) == (other.step, other.ask)

    def give_up_digits(self) -> str:
        """What was typed here was a count for another key after all, as in 3w."""
        text = self.editor.text
        self.editor.set("")
        return text if text.isdigit() else ""

    def _answer(self, session: Session, text: str) -> Outcome:
        line = f"{self.step.verb} {self.step.subject}"
        if self.ask is None:
            return enter_objectives(session, text)
        if self._morale_unknown:
            if text not in ("y", "0"):
                raise Refused("its army file gives no Morale: type y if it passed, or 0 if not")
            return Submit(f"{line} {'passes' if text == 'y' else 'fails'}")
        if text:
            return Submit(line, (dice.read_answer(self.ask, text),))
        return Submit(line, (), roll=self.ask)

    def line(self, session: Session, width: int) -> Line:
        if self.ask is None:
            return self.editor.line(objectives_label(session.game), width)
        what = dice.ask_label(self.ask)
        if self.step.verb == "rally":
            what = f"rally, {what}"
        name = cut(self.step.label, max(8, width - len(what) - self.ask.number - 8))
        return self.editor.line(f"{name}: {what}: ", width)

    def hints(self, session: Session) -> Hints:
        if self.ask is None:
            own = [("32", "means A 3, B 2"), ("Enter", "alone keeps")]
        elif self._morale_unknown:
            own = [("y", "passed"), ("0", "not")]
        else:
            own = [*dice.ask_hints(self.ask), ("Enter", "alone rolls")]
        others = ("regenerate-all",) if self.step.holds_up_turn else ("skip", "next")
        return [*own, *session.keymap.hints(*others, "undo", "help")]
