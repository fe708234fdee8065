"""Prompts that show the odds of what is being entered: the command line and a fight."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.errors import Refused
from core.odds.forecast import Forecast, forecast
from core.play.commands import VERBS, Command, parse, unparse
from tui.dashboard.prompts.plain import Hints, Prompt, TextPrompt
from tui.kit.editor import WAYS_OUT
from tui.kit.lines import Line, cut, paragraph, plain
from tui.kit.page import Job

if TYPE_CHECKING:
    from tui.dashboard.page import Board

_MOVES = ("down", "up", "card", "last-card", "fold")


class Scales:
    """The odds of the latest command that a prompt has put together."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._command: Command | None = None
        self._job: Job[Forecast] | None = None

    def weigh(self, command: Command | None) -> None:
        if command != self._command:
            self._command = command
            self.again()

    def again(self) -> None:
        command = self._command
        self._job = Job(forecast(self._board.game, command)) if command else None

    def work(self) -> bool:
        return self._job is not None and self._job.work()

    def lines(self, width: int) -> list[Line]:
        if self._job is None:
            return []
        said: Iterable[str] = [self._job.refusal or "working out the odds..."]
        if self._job.result:
            said = self._job.result.summary
        return [line for text in said for line in paragraph(text, width)]

    def open_chart(self) -> None:
        from tui.sheets.odds import OddsPage

        if self._command:
            self._board.stack.push(OddsPage(self._board.stack, self._board.game, self._command))


class CommandPrompt(TextPrompt):
    def __init__(self, board: Board, text: str = "", about: str = "") -> None:
        super().__init__(board, ":", self._run, about, text)
        self._recalled = len(board.typed)
        self.scales: Scales = Scales(board)
        self.edited()

    def _run(self, text: str) -> None:
        if text in ("q", "quit"):
            self.board.on_quit()
        elif text:
            self.board.typed.append(text)
            self.board.submit(text)

    def refused(self) -> None:
        """The line closes, so that the next key is a key again. Up brings it back."""

    def press(self, key: str) -> None:
        typed = self.board.typed
        if key in ("up", "down"):
            self._recalled = min(len(typed), max(0, self._recalled + (1 if key == "down" else -1)))
            self.editor.set("".join(typed[self._recalled : self._recalled + 1]))
        elif key == "tab" and len(fits := self._verbs()) == 1 and " " not in self.editor.text:
            self.editor.set(f"{fits[0]} ")
        super().press(key)

    def _verbs(self) -> list[str]:
        word = self.editor.text.lstrip().partition(" ")[0].casefold()
        return [word] if word in VERBS else [verb for verb in VERBS if verb.startswith(word)]

    def edited(self) -> None:
        try:
            command = parse(self.editor.text)
        except Refused:
            command = None
        weighable = command and command.verb in ("shoot", "fight") and command.dice is None
        self.scales.weigh(command if weighable else None)

    def detail(self, width: int) -> list[Line]:
        fits = self._verbs()
        if len(fits) != 1:
            return paragraph(" ".join(fits), width)
        verb = VERBS[fits[0]]
        usage = [plain(" " + cut(verb.usage, width - 1), "bold")]
        return super().detail(width) or [
            *usage,
            *(self.scales.lines(width) or [plain(f" {verb.meaning}")]),
        ]

    def hints(self) -> Hints:
        return [("Up", "earlier"), ("Tab", "complete"), *super().hints()]


class FightPrompt(Prompt):
    """The cursor crosses to the other army, to pick the opponent."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._first, self._home = board.row, board.active
        if board.panels[1 - board.active].row is None:
            raise Refused("the other army has no cards yet")
        board.active = 1 - board.active
        self._words = Command("fight")
        self.scales: Scales = Scales(board)
        self._weigh()

    def _command(self) -> Command:
        return parse(
            unparse(replace(self._words, names=(self._first.address, self.board.row.address)))
        )

    def _weigh(self) -> None:
        self.scales.weigh(self._command() if self.board.panel.row else None)

    def cancel(self) -> None:
        self.board.active, self.board.count = self._home, ""
        super().cancel()

    def press(self, key: str) -> None:
        board = self.board
        action = board.stack.keymap.action(key)
        if key in (*WAYS_OUT, "backspace"):
            self.cancel()
        elif key == "enter" or action in ("fight", "command"):
            command = self._command()
            self.cancel()
            if action == "command":
                board.prompt = CommandPrompt(board, command.text + " ")
            else:
                board.submit(command)
        elif action == "odds":
            self.scales.open_chart()
        elif action in _MOVES or key.isdigit():
            board.act(key)
            self._weigh()
        elif word := {"e": "fear", "c": "leader"}.get(key):
            cycle = ("", "first", "second", "both", "")
            following = cycle[cycle.index(getattr(self._words, word)) + 1]
            self._words = replace(self._words, **{word: following})
            self._weigh()

    def line(self, width: int) -> Line:
        row = self.board.panel.row
        said = (("failed Fear", self._words.fear), ("Leader", self._words.leader))
        extras = "".join(f"; {what}: {who}" for what, who in said if who)
        room = max(4, (width - len(extras) - 10) // 2)
        return (
            (f" {cut(self._first.name, room)} fights {cut(row.name if row else '', room)}", "bold"),
            (extras, ""),
        )

    def detail(self, width: int) -> list[Line]:
        return self.scales.lines(width)

    def hints(self) -> Hints:
        keys = self.board.stack.keymap
        return [
            (f"{keys.key('down')} {keys.key('up')}", "opponent"),
            *(("Enter", "fight"), ("e", "Fear"), ("c", "Leader")),
            *keys.hints("odds", "command"),
            ("Esc", "cancel"),
        ]
