"""The questions for what is due. They take digits and Enter, and let every other key through."""

import re

from core.errors import Refused
from core.game.due import Step, waiting_note
from core.game.state import Game
from tui.dashboard.prompts.plain import TextPrompt
from tui.dashboard.prompts.prompt import Close, Hints, Open, Outcome, Pass, Prompt, Stay, Submit
from tui.dashboard.session import Session
from tui.kit.editor import WAYS_OUT, Editor
from tui.kit.lines import Line, cut

_DIGITS = tuple("0123456789, ")


def objectives_label(game: Game) -> str:
    first, second = game.sides
    return f"Objectives held, A then B (now {first.objectives} {second.objectives}): "


def enter_objectives(session: Session, text: str) -> Outcome:
    numbers = re.findall(r"[0-9]+", text)
    digits = numbers if len(numbers) == 2 else list("".join(numbers))
    digits = digits or [str(side.objectives) for side in session.game.sides]
    if len(digits) != 2:
        raise Refused("type two digits, such as 32 for three to A and two to B")
    return Submit(f"objectives {' '.join(digits)}")


class ObjectivesPrompt(TextPrompt):
    def __init__(self, session: Session) -> None:
        super().__init__(objectives_label(session.game), enter_objectives)

    def follow(self, session: Session) -> None:
        if objectives_label(session.game) != self.label:
            raise Refused("another seat has changed the objectives")


class StepPrompt(Prompt):
    """To close it is to skip its step."""

    def __init__(self, step: Step) -> None:
        super().__init__()
        self.step = step
        self.editor = Editor()

    @property
    def question(self) -> object:
        """Two prompts with the same question can stand in for each other."""
        return self.step

    def takes(self, key: str) -> bool:
        return key in _DIGITS

    def answer(self, session: Session, text: str) -> Outcome:
        raise NotImplementedError

    def own_hints(self, session: Session) -> Hints:
        raise NotImplementedError

    def press(self, session: Session, key: str) -> Outcome:
        editor = self.editor
        if key == "enter":
            text = editor.text.strip()
            editor.set("")
            return self.answer(session, text)
        if key in WAYS_OUT and not editor.text:
            return Close()
        if key == "backspace" or (self.takes(key) and (editor.text or key != " ")):
            editor.press(key)
            return Stay()
        action = session.keymap.action(key)
        if action in ("next", "undo", "redo"):
            # As a count, a forgotten answer would skip whole phases or undo whole entries.
            self.check_nothing_waits()
        elif editor.text == "y" and len(key) == 1:
            # That may have been the key that fires, and this a target's letter.
            editor.set("")
            skip = "" if self.step.holds_up_turn else f", or {session.keymap.key('skip')} skips it"
            raise Refused(f"the question below is due first: answer it{skip}")
        return Pass(key)

    def check_nothing_waits(self) -> None:
        if self.is_answered_by(text := self.editor.text):
            raise Refused(f"Enter gives {text} as the answer, and Backspace drops it")

    def is_answered_by(self, text: str) -> bool:
        return False

    def give_up_digits(self) -> str:
        """What was typed here was a count for another key after all, as in 3w."""
        text = self.editor.text
        self.editor.set("")
        return text if text.isdigit() else ""

    def _line(self, what: str, width: int, digits: int = 1) -> Line:
        name = cut(self.step.label, max(8, width - len(what) - digits - 8))
        return self.editor.line(f"{name}: {what}: ", width)

    def hints(self, session: Session) -> Hints:
        others: tuple[str, ...] = () if self.step.holds_up_turn else ("skip", "next")
        if self.step.verb == "regen":
            others = ("regenerate-all",)
        return [*self.own_hints(session), *session.keymap.hints(*others, "undo", "help")]


class ObjectivesStep(StepPrompt):
    def is_answered_by(self, text: str) -> bool:
        return len(text) > 1

    def answer(self, session: Session, text: str) -> Outcome:
        return enter_objectives(session, text)

    def line(self, session: Session, width: int) -> Line:
        return self.editor.line(objectives_label(session.game), width)

    def own_hints(self, session: Session) -> Hints:
        return [("32", "means A 3, B 2"), ("Enter", "alone keeps")]


class LocateStep(StepPrompt):
    def answer(self, session: Session, text: str) -> Outcome:
        from tui.dashboard.prompts.place import PlacePrompt

        return Open(PlacePrompt(session, session.game.models[self.step.subject]))

    def line(self, session: Session, width: int) -> Line:
        note = waiting_note(session.game.models[self.step.subject])
        return self._line(note.text if note else "", width)

    def own_hints(self, session: Session) -> Hints:
        return [("Enter", "picks the square")]


class YesOrNoStep(StepPrompt):
    def __init__(self, step: Step, what: str, answers: dict[str, tuple[str, str]]) -> None:
        """Each answer has its hint, and its command."""
        super().__init__(step)
        self._what, self._answers = what, answers

    def takes(self, key: str) -> bool:
        return key == "y" or key in _DIGITS

    def answer(self, session: Session, text: str) -> Outcome:
        if text not in self._answers:
            raise Refused("type y or 0, and then Enter")
        return Submit(self._answers[text][1])

    def line(self, session: Session, width: int) -> Line:
        return self._line(self._what, width)

    def own_hints(self, session: Session) -> Hints:
        return [(key, hint) for key, (hint, _) in self._answers.items()]
