"""The dashboard page: it passes keys to prompts and actions, and commands to the seat."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from core.errors import Refused
from core.game.due import Step, checklist
from core.game.history import History
from core.game.state import Game
from core.play.commands import Command, parse
from core.play.dice import Answer, DiceWanted
from core.rules import phases
from core.rules.phases import PHASES, Phase
from saves import folders
from saves.journal.file import Journal
from saves.journal.seat import Seat, UndoesAnother
from tui.dashboard import handlers
from tui.dashboard.panels import layout, status
from tui.dashboard.panels.army import Panel
from tui.dashboard.panels.log import Log
from tui.dashboard.panels.rows import Row
from tui.dashboard.prompts import end_phase
from tui.dashboard.prompts.dice import DicePrompt
from tui.dashboard.prompts.plain import KeyPrompt, Prompt
from tui.kit.keys import ACTIONS
from tui.kit.lines import Box, Frame, Line, hint_lines, padded, paragraph, plain
from tui.kit.page import Page, Stack

LOCK_WAIT = 1.0


def open_board(stack: Stack, save: Path, name: str = "", watching: bool = False) -> Board:
    def may_write() -> None:
        if watching:
            raise Refused("you are watching: this view is read-only")

    seat = Seat(Journal.open(save, LOCK_WAIT), name, may_write)
    if not watching:
        folders.remember(save)
    return Board(stack, seat, watching, report_folder=None if watching else save.parent)


class Board(Page):
    def __init__(
        self, stack: Stack, seat: Seat, watching: bool = False, report_folder: Path | None = None
    ) -> None:
        super().__init__(stack)
        self.seat = seat
        self.watching = watching
        self.report_folder = report_folder
        self.on_close = ExitStack()
        self.on_close.callback(seat.journal.close)
        self.on_quit: Callable[[], None] = stack.pop
        self.panels = (Panel(self.game, 0), Panel(self.game, 1))
        self.active = 0
        self.log: Log = Log()
        self.prompt: Prompt | None = None
        self.step: end_phase.StepPrompt | None = None  # the End Phase's next question
        self.skipped: set[tuple[int, Step]] = set()
        self.count = ""
        self.jump: Phase | None = None
        self.typed: list[str] = []  # earlier commands, for the Up key
        self._undo_confirmed: int | None = None
        self.message = seat.journal.notice
        self._known: tuple[History, int] | None = None
        self._due: list[Step] = []
        self._cursor = (0, (0, 0))  # where it was when the present step came up
        self._follow()
        if not watching:
            handlers.ask_for_paper_list(self)

    @property
    def history(self) -> History:
        return self.seat.journal.history

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def panel(self) -> Panel:
        return self.panels[self.active]

    @property
    def row(self) -> Row:
        if row := self.panel.row:
            return row
        raise Refused(f"this army has no cards yet: {self.stack.keymap.key('add')} adds them")

    def close(self) -> None:
        self.on_close.close()

    def stale(self) -> bool:
        return self.seat.journal.changed()

    def catch_up(self) -> None:
        try:
            self.seat.journal.refresh()
        finally:
            self._follow()

    def work(self) -> bool:
        return bool(self.prompt and self.prompt.scales and self.prompt.scales.work())

    def _follow(self) -> None:
        """Brings the view up to date with the journal."""
        if self._known == (known := (self.history, len(self.history.entries))):
            return
        self._known = known
        for panel in self.panels:
            panel.reset(self.game)
        if self.prompt and self.prompt.scales:
            self.prompt.scales.again()
        self.next_step()

    def next_step(self) -> None:
        if self.game.phase != "end":
            self.skipped.clear()
        self._due = [
            step for step in checklist(self.game) if (self.game.turn, step) not in self.skipped
        ]
        self._cursor = (self.active, self.panel.place)
        earlier = self.step
        self.step = (
            end_phase.prompt_for(self, self._due[0]) if self._due and not self.watching else None
        )
        if earlier and self.step and earlier.question == self.step.question:
            self.step = earlier  # with whatever has been typed into it
        elif earlier and earlier.editor.text:
            self.message = "Another seat has changed what is due, so your digits were dropped."

    def press(self, key: str) -> None:
        if self.prompt or self.stack.keymap.action(key) != "undo":
            self._undo_confirmed = None
        try:
            if self.prompt:
                self.prompt.press(key)
            elif not (self.step and not self.count and self.step.takes(key)):
                self.act(key)
        finally:
            if self.prompt is None:
                self.jump = None
            self._follow()

    def paste(self, text: str) -> None:
        if not (self.prompt and self.prompt.paste(text)):
            super().paste(text)

    def act(self, key: str) -> None:
        if len(key) == 1 and key in "0123456789":
            self.count = str(int(self.count + key))[:4]
            return
        digits, self.count = self.count, ""
        count = int(digits or 0)
        name = self.stack.keymap.action(key)
        if name is None:
            return
        verb = ACTIONS[name].verb
        if verb:
            self.seat.may_write()
            if digits and not count:
                raise Refused("the count was 0, so nothing was entered")
        if self.game.phase in phases.phases_for(verb):
            handlers.HANDLERS[name](self, count)
        elif ahead := phases.home_ahead(verb, self.game.phase):

            def go_on() -> None:
                self.jump = ahead
                handlers.HANDLERS[name](self, count)

            label = f"'{verb}' belongs to {PHASES[ahead].title}. Enter jumps there"
            self.prompt = KeyPrompt(self, label, {"enter": ("jump and go on", go_on)}, lapses=True)
        else:
            phases.check_allowed(verb, self.game.phase)

    def submit(
        self,
        command: Command | str,
        answers: Sequence[Answer] | None = None,
        rolled: bool = False,
    ) -> None:
        """Gives a command, and asks for its dice if the players roll them."""
        self.prompt = None
        command = parse(command) if isinstance(command, str) else command
        if answers is None and not rolled and self.game.settings.dice == "table":
            answers = ()
        try:
            self.seat.run(
                command, answers, self.jump, guarded=True, undo_confirmed=self._undo_confirmed
            )
        except DiceWanted as wanted:
            self.prompt = DicePrompt(self, command, wanted)
            if len(wanted.answers) < len(answers or ()):
                self.message = "Another seat has changed this roll: give these dice again."
        except UndoesAnother as another:
            self._undo_confirmed = another.number
            again = self.stack.keymap.key("undo")
            raise Refused(f"{another} Press {again} again to undo it.") from None
        else:
            self.log.to_end()

    def draw(self, width: int, height: int) -> Frame:
        game, look = self.game, self.stack.look
        areas = layout.arrange(width, height, self.active)
        self.seat.shown = len(self.history.entries)
        lines: dict[str, Sequence[Line]] = {
            "bar": [status.bar(game, width, self.watching)],
            "detail": self._detail(width, areas["detail"].height),
            "log": self.log.lines(self.history.entries, *areas["log"][2:]),
            "prompt": self._prompt(width),
        }
        for panel in self.panels:
            if area := areas.get(name := f"army-{panel.side.letter}"):
                lines[name] = panel.lines(*area[2:], panel is self.panel, look)
        said = self.prompt.detail(width)[: areas["detail"].height] if self.prompt else []
        if self.message:
            said = paragraph(f"! {self.message}", width, "   ", "alarm")
        if said and areas["log"].x:
            lines["detail"] = said
        elif said:
            # What the player must read now goes next to the prompt, and the log moves up.
            split, room = areas["detail"].height, areas["detail"].height + areas["log"].height
            both = [*padded((), room), *filter(None, lines["log"]), *said[:room]][-room:]
            lines["detail"], lines["log"] = both[:split], both[split:]
        return {
            name: Box(area.x, area.y, area.width, padded(lines[name], area.height))
            for name, area in areas.items()
        }

    def _detail(self, width: int, height: int) -> list[Line]:
        row = self.panel.row
        model = status.subject(row) if row else None
        if self._due and self._cursor == (self.active, self.panel.place):
            # The End Phase speaks of the model that must roll, until the cursor asks otherwise.
            model = self.game.models.get(self._due[0].subject, model)
        lines = status.detail(self.game, model, width, height) if model else []
        if self._due:
            return [
                status.end_phase_line(self._due, width),
                *(lines if height > 2 else _brief(lines)),
            ]
        return lines

    def _prompt(self, width: int) -> list[Line]:
        prompt = self.prompt or (None if self.count else self.step)
        if prompt:
            return [prompt.line(width), *hint_lines(prompt.hints(), width)]
        hints = status.hints(self.game, self.stack.keymap, self.watching, width < layout.TWO_ARMIES)
        if self.count:
            return [plain(f" {self.count}", "bold"), *hint_lines(hints, width)]
        return hint_lines(hints, width, 2)


def _brief(lines: list[Line]) -> list[Line]:
    """A model's name and state on one line, without its profile."""
    return [(lines[0][0], *lines[1])] if len(lines) > 1 else lines
