"""A command that aims at the best square waits here, while that is found between keys."""

from core.controller.best_squares import SumWanted
from tui.dashboard.prompts.prompt import Close, Hints, Outcome, Prompt, Ready, Stay, Submit
from tui.dashboard.session import Session
from tui.kit.editor import WAYS_OUT
from tui.kit.jobs import Job


class BestSquarePrompt(Prompt):
    def __init__(self, wanted: SumWanted, submit: Submit, subject: str) -> None:
        super().__init__("Finding the best square...", subject=subject)
        self._job, self._submit = Job(wanted.working), submit
        self._typed_ahead: list[str] = []

    def press(self, session: Session, key: str) -> Outcome:
        if key in (*WAYS_OUT, "backspace"):
            return Close()
        self._typed_ahead.append(key)
        return Stay()

    def work(self) -> bool:
        return self._job.work()

    def ready(self) -> Ready | None:
        return None if self._job.is_working else Ready(self._submit, self._typed_ahead)

    def all_it_shows(self, session: Session) -> object:
        return len(self._typed_ahead)

    def hints(self, session: Session) -> Hints:
        return [("Esc", "give up")]
