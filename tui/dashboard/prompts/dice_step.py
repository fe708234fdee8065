"""The question for a step that is due and has dice."""

from core.controller import claiming
from core.controller.actions.morale import claims_on_offer
from core.controller.dice import Ask, DiceWanted
from core.controller.grammar import parse
from core.game import counters
from core.game.due import Step
from core.game.state import Game
from tui.dashboard.prompts import dice
from tui.dashboard.prompts.prompt import Hints, Outcome, Stay, Submit
from tui.dashboard.prompts.steps import StepPrompt
from tui.dashboard.session import Session
from tui.kit.lines import Line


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
        if key == dice.ROLL and self._ask:
            self.editor.set("")
            return Submit(self._command, (), roll=self._ask)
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
        if self._ask and session.game.settings.dice == "table":
            return Stay(dice.ENTER_ROLLS_NOTHING)
        return Submit(self._command)

    def is_answered_by(self, text: str) -> bool:
        return bool(self._ask and text)

    def line(self, session: Session, width: int) -> Line:
        if self._ask is None:
            return self._line("nobody can bail out" if self.step.verb == "bail" else "due", width)
        return self._line(dice.ask_label(self._ask, width // 2), width, self._ask.number)

    def own_hints(self, session: Session) -> Hints:
        hints = [("Enter", "goes on")]
        if self._ask:
            hints = [*dice.ask_hints(self._ask), ("Enter", "done"), dice.ROLL_HINT]
            if session.game.settings.dice == "program":
                hints = [("Enter", "rolls"), *dice.ask_hints(self._ask)]
        if self._can_be_inspired(session.game):
            hints.append(("i", "inspired"))
        if offered := self._offered(session.game):
            hints.append(("a", f"with {self._claims}" if self._claims else claiming.hint(offered)))
        if self.step.verb == "bail":
            hints.append(("- +", "TSM"))
        return hints
