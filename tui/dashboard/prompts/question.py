"""Asking for a number that only the table can give, in the middle of a command's dice."""

from core.controller.commands import Command
from core.controller.dice import Answer, AnswerWanted, checked
from tui.dashboard.prompts.plain import Then
from tui.dashboard.prompts.prompt import Close, Hints, Outcome, Prompt, Stay, Submit
from tui.dashboard.session import Session
from tui.kit.editor import Editor
from tui.kit.lines import Line, paragraph


class QuestionPrompt(Prompt):
    """The answer joins the command, which then goes on with the dice that it had."""

    def __init__(self, command: Command, wanted: AnswerWanted, submit: Submit) -> None:
        super().__init__(subject=command.text)
        self.editor = Editor()
        self._command, self._wanted = command, wanted
        self._then: Then | None = submit.then
        self._saying = submit.saying

    def press(self, session: Session, key: str) -> Outcome:
        editor = self.editor
        if editor.leaves(key):
            return Close()
        if key == "enter":
            return self._answer() if editor.text else Stay()
        if len(key) > 1 or key in "0123456789":
            editor.press(key)
        # An answer needs no Enter if no further digit could belong to it.
        if editor.text and not 0 < int(editor.text) * 10 <= self._wanted.ask.sayable[-1]:
            return self._answer()._replace(spares_an_enter=True)
        return Stay()

    def _answer(self) -> Submit:
        wanted, said = self._wanted, int(self.editor.text)
        self.editor.set("")
        checked(Answer(wanted.ask, said=said))
        return Submit(
            f"{self._command.text} answer {said}",
            wanted.answers if wanted.is_staged else None,
            then=self._then,
            saying=self._saying,
            roll_all=not wanted.is_staged,
        )

    def line(self, session: Session, width: int) -> Line:
        return self.editor.line(f"{self._wanted.ask.purpose}? ", width)

    def detail(self, session: Session, width: int) -> list[Line]:
        return paragraph(self._wanted.so_far, width)[-2:]

    def hints(self, session: Session) -> Hints:
        numbers = self._wanted.ask.sayable
        return [(f"{numbers[0]}-{numbers[-1]}", "the number"), ("Enter", "done"), ("Esc", "cancel")]
