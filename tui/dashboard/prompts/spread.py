"""Asking how many models are beneath a barrage or a template."""

from core.controller.commands import Shoot
from core.controller.grammar import changed
from core.errors import Refused
from tui.dashboard.prompts.plain import TypingPrompt
from tui.dashboard.prompts.prompt import Outcome, Stay, Submit
from tui.dashboard.session import Session


class SpreadPrompt(TypingPrompt):
    def __init__(self, command: Shoot, most: int, saying: bool) -> None:
        super().__init__(f"Models under the template, 1 to {most}: ", subject=command.text)
        self._command, self._most, self._saying = command, most, saying

    def press(self, session: Session, key: str) -> Outcome:
        if len(key) == 1 and key not in "0123456789":
            return Stay()
        return super().press(session, key)

    def edited(self, session: Session) -> Outcome:
        """It needs no Enter if no further digit could belong to it."""
        text = self.editor.text
        if text.isdecimal() and int(text[:9]) * 10 > self._most:
            return self.accept(session, text)._replace(spares_an_enter=True)
        return Stay()

    def accept(self, session: Session, text: str) -> Submit:
        self.editor.set("")
        if not text.isdecimal() or not 1 <= int(text[:9]) <= self._most:
            raise Refused(f"type how many models are beneath it, from 1 to {self._most}")
        return Submit(changed(self._command, spread=int(text[:9])), saying=self._saying)
