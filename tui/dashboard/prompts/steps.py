"""The questions for what is due. They take digits and Enter, and let every other key through."""

import re

from core.errors import Refused
from core.game import counters
from core.game.due import Step, waiting_note
from core.game.state import Game
from core.play import claiming
from core.play.actions.morale import NeedWanted, claims_on_offer
from core.play.dice import Ask, DiceWanted
from core.play.grammar import parse
from tui.dashboard.prompts import dice
from tui.dashboard.prompts.prompt import Close, Hints, Open, Outcome, Pass, Prompt, Stay, Submit
from tui.dashboard.session import Session
from tui.kit.editor import WAYS_OUT, Editor
from tui.kit.lines import Line, cut

_DIGITS = tuple("0123456789, ")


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
        return Pass(key)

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
        """Each answer has its hint, and the word that it adds to the step's command."""
        super().__init__(step)
        self._what, self._answers = what, answers

    def takes(self, key: str) -> bool:
        return key == "y" or key in _DIGITS

    def answer(self, session: Session, text: str) -> Outcome:
        if text not in self._answers:
            raise Refused(f"{self._what}: type y or 0")
        return Submit(f"{self.step.verb} {self.step.subject} {self._answers[text][1]}")

    def line(self, session: Session, width: int) -> Line:
        return self._line(self._what, width)

    def own_hints(self, session: Session) -> Hints:
        return [(key, hint) for key, (hint, _) in self._answers.items()]


class DiceStep(StepPrompt):
    def __init__(self, session: Session, step: Step) -> None:
        super().__init__(step)
        self._inspired = False
        self._claims = ""
        self._tsm: int | None = None
        self._ask = self._first_ask = self._asked(session)

    @property
    def question(self) -> object:
        return self.step, self._first_ask

    @property
    def _command(self) -> str:
        words = [self.step.verb, self.step.subject]
        if self._inspired:
            words.append("inspired")
        if self._claims:
            words.append(f"with {self._claims}")
        if self._tsm is not None:
            words.append(f"tsm {self._tsm}")
        return " ".join(words)

    def _asked(self, session: Session) -> Ask | None:
        """None if the step has no dice, as when no passenger can bail out."""
        try:
            session.preview(parse(self._command), ())
        except DiceWanted as wanted:
            return wanted.ask
        return None

    def _can_be_inspired(self, game: Game) -> bool:
        testing = game.detachments.get(self.step.subject)
        return testing is not None and counters.has_aura(testing.card.side, "inspired")

    def _offered(self, game: Game) -> list[str]:
        is_test = self.step.verb in ("morale", "rally")
        return claims_on_offer(game, self.step.subject) if is_test else []

    def takes(self, key: str) -> bool:
        return self._ask is not None and dice.is_answer_key(key, self._ask)

    def press(self, session: Session, key: str) -> Outcome:
        if key == "i" and self._can_be_inspired(session.game):
            self._inspired = not self._inspired
        elif key == "a" and (offered := self._offered(session.game)):
            self._claims = claiming.following(self._claims, offered)
        elif key in ("-", "+") and self.step.verb == "bail":
            tsm = session.game.wrecks.get(self.step.subject) if self._tsm is None else self._tsm
            self._tsm = max(-9, min(0, (tsm or 0) + (1 if key == "+" else -1)))
        else:
            return super().press(session, key)
        self._ask = self._asked(session)
        return Stay()

    def answer(self, session: Session, text: str) -> Outcome:
        if self._ask and text:
            return Submit(self._command, (dice.read_answer(self._ask, text),))
        return Submit(self._command, (), roll=self._ask)

    def line(self, session: Session, width: int) -> Line:
        if self._ask is None:
            return self._line("nobody can bail out" if self.step.verb == "bail" else "due", width)
        return self._line(dice.ask_label(self._ask, width // 2), width, self._ask.number)

    def own_hints(self, session: Session) -> Hints:
        hints = [("Enter", "goes on")]
        if self._ask:
            hints = [*dice.ask_hints(self._ask), ("Enter", "alone rolls")]
        if self._can_be_inspired(session.game):
            hints.append(("i", "inspired"))
        if offered := self._offered(session.game):
            hints.append(("a", f"with {self._claims}" if self._claims else claiming.hint(offered)))
        if self.step.verb == "bail":
            hints.append(("- +", "TSM"))
        return hints


def prompt_for(session: Session, step: Step) -> StepPrompt:
    if step.verb == "objectives":
        return ObjectivesStep(step)
    if step.verb == "locate":
        return LocateStep(step)
    if step.verb == "rout":
        answers = {"y": ("it routs", "yes"), "0": ("in range", "no")}
        return YesOrNoStep(step, "out of command range", answers)
    try:
        return DiceStep(session, step)
    except NeedWanted:
        answers = {"y": ("passed", "passes"), "0": ("not", "fails")}
        return YesOrNoStep(step, "test, no Morale given", answers)
