"""Picking a second row of the same army with the cursor: a transport, or a company to join."""

from tui.dashboard.prompts.prompt import Close, Hints, Outcome, Pass, Prompt, Stay, Submit
from tui.dashboard.session import Session
from tui.kit.editor import WAYS_OUT
from tui.kit.lines import Line, cut, plain

CURSOR_ACTIONS = ("down", "up", "card", "last-card", "fold")


class PickPrompt(Prompt):
    follows_cursor = True

    def __init__(self, session: Session, verb: str, question: str) -> None:
        super().__init__(question)
        self._beginning = f"{verb} {session.row.address}"
        self._home = session.cursor

    def subject(self, session: Session) -> str:
        return f"{self._beginning} {session.row.address}"

    def press(self, session: Session, key: str) -> Outcome:
        if key in (*WAYS_OUT, "backspace"):
            return Close(self._home)
        if key == "enter":
            return Submit(self.subject(session), cursor=self._home)
        if session.keymap.action(key) in CURSOR_ACTIONS or key.isdigit():
            return Pass(key)
        return Stay()

    def line(self, session: Session, width: int) -> Line:
        picked = "(move to it)" if session.cursor == self._home else session.row.name
        return plain(cut(f" {self.label} {picked}", width), "bold")

    def hints(self, session: Session) -> Hints:
        keys = session.keymap
        return [
            (keys.both("down", "up"), "pick"),
            ("Enter", "done"),
            ("Esc", "cancel"),
        ]
