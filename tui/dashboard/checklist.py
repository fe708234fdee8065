"""The steps that are due, less those that this seat has skipped, and the question for the first."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.controller.machine import checklist
from core.errors import Refused
from core.game import reminders
from core.game.due import CHORES, Step
from core.game.state import Detachment
from tui.dashboard import whose_go
from tui.dashboard.session import Session, Spot
from tui.kit.screen import WayBack

if TYPE_CHECKING:
    from tui.dashboard.prompts.steps import StepPrompt


class Checklist:
    def __init__(self, asks: bool) -> None:
        """A watcher sees what is due, but is asked nothing."""
        self.steps: list[Step] = []
        self.prompt: StepPrompt | None = None
        self.cursor_then: Spot | None = None  # The cursor was here when the first step came up.
        self.score_rules = ""  # These rules of the score are not applied.
        self.yet_to_act: list[Detachment] = []
        self._asks = asks
        self._skipped: set[Step] = set()
        self._phase = (0, "")

    def follow(self, session: Session) -> str:
        """Gives any digits that were typed for a question that has now gone."""
        game, earlier = session.game, self.prompt
        if (game.turn, game.phase) != self._phase:
            self._phase, self._skipped = (game.turn, game.phase), set()
            self.score_rules = ""
            if game.phase == "end":
                self.score_rules = reminders.names(reminders.of_end_phase(game, "score"))
        self.yet_to_act = whose_go.yet_to_act(session.queue)
        due = checklist(game)
        self._skipped = self._skipped & set(due)
        self.steps = [step for step in due if step not in self._skipped]
        self.cursor_then = session.cursor
        self.prompt = None
        # Whoever has made a request sees it, but goes on with what else is due.
        may_answer = game.request and session.player in game.request.answerers
        asked = [step for step in self.steps if step.verb != "agree" or may_answer]
        if asked and self._asks:
            self.prompt = prompt_for(session, asked[0])
        if earlier and self.prompt and earlier.question == self.prompt.question:
            self.prompt = earlier  # This keeps what has been typed into it.
        elif earlier:
            return earlier.give_up_digits()
        return ""

    def way_back(self) -> WayBack:
        """It undoes a skip, and the dropping of any digits."""
        before = self.steps, self.prompt, self._skipped
        typed = self.prompt.editor.text if self.prompt else ""

        def go_back() -> None:
            self.steps, self.prompt, self._skipped = before
            if self.prompt:
                self.prompt.editor.set(typed)

        return go_back

    def skip(self, session: Session) -> None:
        if self.prompt is None:
            raise Refused("nothing is due, so there is nothing to skip")
        if self.prompt.step.verb == "regen":
            raise Refused("regeneration cannot be skipped (rule 15)")
        if self.prompt.step.holds_up_turn:
            raise Refused(f"this {CHORES[self.prompt.step.verb].roll} cannot be skipped")
        self._skipped = self._skipped | {self.prompt.step}
        self.follow(session)


def prompt_for(session: Session, step: Step) -> StepPrompt:
    from tui.dashboard.prompts.steps import LocateStep, ObjectivesStep, YesOrNoStep

    command = f"{step.verb} {step.subject}"
    if step.verb == "objectives":
        return ObjectivesStep(step)
    if step.verb == "locate":
        return LocateStep(step)
    if step.verb == "agree":
        return YesOrNoStep(step, "y or 0", {"y": ("agree", "agree"), "0": ("decline", "decline")})
    if step.verb == "rout":
        answers = {"y": ("it routs", f"{command} yes"), "0": ("in range", f"{command} no")}
        return YesOrNoStep(step, "out of command range", answers)
    # These bring in all the rules of play, which a first frame seldom needs.
    from core.controller.actions.morale import NeedWanted
    from tui.dashboard.prompts.dice_step import DiceStep

    if step.verb == "blast":
        from tui.dashboard.prompts.blast import BlastStep

        return BlastStep(session, step)
    try:
        return DiceStep(session, step)
    except NeedWanted:
        answers = {"y": ("passed", f"{command} passes"), "0": ("not", f"{command} fails")}
        return YesOrNoStep(step, "test, no Morale given", answers)
