"""Entering a fight. The cursor crosses to the other army, to pick the opponent."""

from core.errors import Refused
from core.play.commands import Fight
from core.play.grammar import changed
from tui.dashboard.prompts.command import CommandPrompt
from tui.dashboard.prompts.prompt import (
    Close,
    Hints,
    Open,
    Outcome,
    Pass,
    Prompt,
    Show,
    Stay,
    Submit,
)
from tui.dashboard.prompts.scales import chart
from tui.dashboard.session import Session, Spot
from tui.kit.editor import WAYS_OUT
from tui.kit.lines import Line, cut

_MOVES = ("down", "up", "card", "last-card", "fold")
_WHO = ("", "first", "second", "both")


def begin(session: Session) -> Outcome:
    prompt, enemy = FightPrompt(session), session.game.enemy(session.side)
    if not enemy.cards:
        raise Refused("the other army has no cards yet")
    return Open(prompt, Spot(enemy.index))


class FightPrompt(Prompt):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._first = session.row
        self._home = Spot(session.cursor.side)
        self._command = Fight(self._first.address, self._first.address)

    def subject(self, session: Session) -> str:
        return self._command.text

    def follow(self, session: Session) -> None:
        self._command = changed(self._command, second=session.row.address)
        self.scales.command = self._command
        super().follow(session)

    def press(self, session: Session, key: str) -> Outcome:
        action, command = session.keymap.action(key), self._command
        if key in (*WAYS_OUT, "backspace"):
            return Close(self._home)
        if key == "enter" or action == "fight":
            return Submit(command, cursor=self._home)
        if action == "command":
            return Open(CommandPrompt(session, command.text + " "), self._home)
        if action == "odds":
            return Show(chart(session.game, command))
        if action in _MOVES or key.isdigit():
            return Pass(key)
        if word := {"e": "fear", "c": "leader"}.get(key):
            following = _WHO[(_WHO.index(getattr(command, word)) + 1) % len(_WHO)]
            self._command = changed(command, **{word: following})
            self.follow(session)
        return Stay()

    def line(self, session: Session, width: int) -> Line:
        said = (("failed Fear", self._command.fear), ("Leader", self._command.leader))
        extras = "".join(f"; {what}: {who}" for what, who in said if who)
        room = max(4, (width - len(extras) - 10) // 2)
        pair = f" {cut(self._first.name, room)} fights {cut(session.row.name, room)}"
        return (pair, "bold"), (extras, "")

    def detail(self, session: Session, width: int) -> list[Line]:
        return self.scales.lines(width)

    def hints(self, session: Session) -> Hints:
        keys = session.keymap
        return [
            (f"{keys.key('down')} {keys.key('up')}", "opponent"),
            ("Enter", "fight"),
            ("e", "Fear"),
            ("c", "Leader"),
            *keys.hints("odds", "command"),
            ("Esc", "cancel"),
        ]
