"""The steps that are due, less those that this seat has skipped, and the question for the first."""

from core.errors import Refused
from core.game.due import Step, checklist
from tui.dashboard.prompts.end_phase import StepPrompt
from tui.dashboard.session import Session, Spot


class Checklist:
    def __init__(self, asks: bool) -> None:
        """A watcher sees what is due, but is asked nothing."""
        self.steps: list[Step] = []
        self.prompt: StepPrompt | None = None
        self.cursor_then: Spot | None = None  # The cursor was here when the first step came up.
        self._asks = asks
        self._skipped: set[tuple[int, Step]] = set()

    def follow(self, session: Session) -> str:
        """Gives a message if the player has to be told of the change."""
        game, earlier = session.game, self.prompt
        if game.phase != "end":
            self._skipped.clear()
        self.steps = [step for step in checklist(game) if (game.turn, step) not in self._skipped]
        self.cursor_then = session.cursor
        self.prompt = StepPrompt(session, self.steps[0]) if self.steps and self._asks else None
        if earlier and self.prompt and earlier.asks_the_same_as(self.prompt):
            self.prompt = earlier  # This keeps what has been typed into it.
        elif earlier and earlier.editor.text:
            return "Another seat has changed what is due, so your digits were dropped."
        return ""

    def skip(self, session: Session) -> None:
        if self.prompt is None:
            raise Refused("nothing is due, so there is nothing to skip")
        if self.prompt.step.holds_up_turn:
            raise Refused("regeneration cannot be skipped (rule 15)")
        self._skipped.add((session.game.turn, self.prompt.step))
        self.follow(session)
