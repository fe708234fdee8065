"""The command line, with the odds of the attack that is being typed."""

from core.controller.commands import Fight, Shoot
from core.controller.grammar import parse
from core.controller.verbs import VERBS
from core.errors import Refused
from tui.dashboard.prompts.plain import TypingPrompt
from tui.dashboard.prompts.prompt import Close, Hints, Outcome, Quit, Stay, Submit
from tui.dashboard.session import Session
from tui.kit.lines import Line, cut, paragraph, plain


class CommandPrompt(TypingPrompt):
    # A refusal closes the line, so that the next key is a key again. Up brings it back.
    outlives_refusal = False
    wants_text = True

    def __init__(self, session: Session, text: str = "", about: str = "") -> None:
        super().__init__(":", about, text=text)
        self._recalled = len(session.typed_commands)
        self.edited(session)

    def subject(self, session: Session) -> str:
        return self.editor.text

    def accept(self, session: Session, text: str) -> Outcome:
        if text in ("q", "quit"):
            return Quit()
        return Submit(text, typed=True) if text else Close()

    def press(self, session: Session, key: str) -> Outcome:
        typed = session.typed_commands
        if key in ("up", "down"):
            self._recalled = min(len(typed), max(0, self._recalled + (1 if key == "down" else -1)))
            self.editor.set(typed[self._recalled] if self._recalled < len(typed) else "")
        elif key == "tab" and len(fits := self._verbs()) == 1 and " " not in self.editor.text:
            self.editor.set(f"{fits[0]} ")
        return super().press(session, key)

    def _verbs(self) -> list[str]:
        word = self.editor.text.lstrip().partition(" ")[0].casefold()
        return [word] if word in VERBS else [verb for verb in VERBS if verb.startswith(word)]

    def edited(self, session: Session) -> Outcome:
        try:
            command = parse(self.editor.text)
        except Refused:
            command = None
        if isinstance(command, Shoot | Fight) and command.dice is None:
            self.odds.weigh(session.game, command)
        else:
            self.odds.weigh(session.game, None)
        return Stay()

    def detail(self, session: Session, width: int) -> list[Line]:
        fits = self._verbs()
        if len(fits) != 1:
            return paragraph(" ".join(fits), width)
        if self.about:
            return super().detail(session, width)
        verb = VERBS[fits[0]]
        meaning = self.odds.lines(width) or [plain(f" {verb.meaning}")]
        return [plain(" " + cut(verb.usage, width - 1), "bold"), *meaning]

    def hints(self, session: Session) -> Hints:
        return [("Up", "earlier"), ("Tab", "complete"), *super().hints(session)]
