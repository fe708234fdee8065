"""Which words the dashboard shows beneath the armies: detail, what is urgent, tip and prompt."""

from typing import NamedTuple

from tui.dashboard.checklist import Checklist
from tui.dashboard.prompts.prompt import Prompt
from tui.dashboard.session import Session
from tui.dashboard.widgets import status
from tui.dashboard.widgets.tips import tip_lines
from tui.dashboard.widgets.view import Words
from tui.kit.layout import Area
from tui.kit.lines import Line, hint_lines, plain


class Wording(NamedTuple):
    session: Session
    checklist: Checklist
    prompt: Prompt | None
    digits: str  # These wait for the key that they count.
    message: str
    tip: str
    watching: bool

    def in_areas(self, areas: dict[str, Area]) -> Words:
        width = areas["log"].width
        return Words(
            self._detail(width, areas["detail"].height),
            self.urgent(width),
            tip_lines(self.tip, width) if self.tip else [],
            self.prompt_lines(areas["prompt"].width),
        )

    def urgent(self, width: int) -> list[Line]:
        if self.message:
            return status.message_lines(self.message, width)
        if self.prompt and (lines := self.prompt.detail(self.session, width)):
            return lines
        names = self.checklist.score_rules
        return [status.score_rules_line(self.session, names, width)] if names else []

    def prompt_lines(self, width: int) -> list[Line]:
        session = self.session
        if prompt := self.prompt or (None if self.digits else self.checklist.prompt):
            return [prompt.line(session, width), *hint_lines(prompt.hints(session), width)]
        if self.digits:
            hints = status.key_lines(session, self.watching, width, 1)
            return [plain(f" {self.digits}", "bold"), *hints]
        return status.key_lines(session, self.watching, width, 2)

    def _detail(self, width: int, height: int) -> list[Line]:
        # The End Phase speaks of the model that must roll, until the cursor asks otherwise.
        cursor_moved = self.checklist.cursor_then != self.session.cursor
        return status.detail_lines(self.session, self.checklist.steps, cursor_moved, width, height)
