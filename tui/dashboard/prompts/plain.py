"""The plain kinds of prompt: one more key, or a line of text."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tui.dashboard.prompts.prompt import CANCEL, Close, Hints, Outcome, Pass, Prompt, Stay
from tui.dashboard.session import Session
from tui.kit.editor import WAYS_OUT, Editor
from tui.kit.lines import Line, packed

Then = Callable[[Session], Outcome]


class Choice(NamedTuple):
    label: str  # A choice without one is left out of the hints.
    outcome: Outcome | Then


def yes_or_no(yes: str, outcome: Outcome | Then, no: str) -> dict[str, Choice]:
    """Enter is no yes, as it ends so many other answers."""
    return {"y": Choice(yes, outcome), "n": Choice(no, Close())}


class KeyPrompt(Prompt):
    def __init__(
        self, label: str, choices: Mapping[str, Choice], subject: str = "", about: str = ""
    ) -> None:
        super().__init__(label, about, subject)
        self._choices = choices

    def press(self, session: Session, key: str) -> Outcome:
        if key in self._choices:
            outcome = self._choices[key].outcome
            return outcome(session) if callable(outcome) else outcome
        return Close() if key in (*WAYS_OUT, "backspace") else Stay()

    def hints(self, session: Session) -> Hints:
        named = [
            (key.replace("enter", "Enter"), choice.label)
            for key, choice in self._choices.items()
            if choice.label
        ]
        return [*named, ("Esc", "cancel")]


class WhichPrompt(KeyPrompt):
    """Detachments have long names, so they are listed above the question."""

    def detail(self, session: Session, width: int) -> list[Line]:
        named = (f"{key} {each.label}" for key, each in self._choices.items() if each.label)
        return packed([(text, "") for text in named], width)

    def hints(self, session: Session) -> Hints:
        return [(f"1-{list(self._choices)[-1]}", "which"), ("Esc", "cancel")]


class JumpPrompt(Prompt):
    """Offers to go on with a key of a later phase. Any other key does what it always does."""

    def __init__(self, label: str, go_on: Then, subject: str) -> None:
        super().__init__(label, subject=subject)
        self._go_on = go_on

    def press(self, session: Session, key: str) -> Outcome:
        if key == "enter":
            return self._go_on(session)
        return Close() if key in (*WAYS_OUT, "backspace") else Pass(key, closing=True)

    def hints(self, session: Session) -> Hints:
        return [("Enter", "jump and go on"), ("Esc", "cancel")]


class TypingPrompt(Prompt):
    takes_text = True
    outlives_refusal = True

    def __init__(self, label: str, about: str = "", subject: str = "", text: str = "") -> None:
        super().__init__(label, about, subject)
        self.editor = Editor(text)

    def accept(self, session: Session, text: str) -> Outcome:
        raise NotImplementedError

    def edited(self, session: Session) -> Outcome:
        return Stay()

    def press(self, session: Session, key: str) -> Outcome:
        if self.editor.leaves(key):
            return Close()
        if key == "enter":
            return self.accept(session, self.editor.text.strip())
        self.editor.press(key)
        return self.edited(session)

    def paste(self, session: Session, text: str) -> Outcome:
        self.editor.insert(text.strip())
        return self.edited(session)

    def line(self, session: Session, width: int) -> Line:
        return self.editor.line(self.label, width)

    def hints(self, session: Session) -> Hints:
        return [("Enter", "done"), CANCEL]


class TextPrompt(TypingPrompt):
    wants_text = True

    def __init__(
        self,
        label: str,
        accept: Callable[[Session, str], Outcome],
        about: str = "",
        subject: str = "",
    ) -> None:
        super().__init__(label, about, subject)
        self._accept = accept

    def accept(self, session: Session, text: str) -> Outcome:
        return self._accept(session, text)
