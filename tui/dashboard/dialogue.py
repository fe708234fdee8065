"""The dashboard page. It hands keys to prompts and handlers, and carries out what they answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, assert_never

from core.controller import machine
from core.errors import Refused
from core.game.events import Entry
from core.game.history import History
from core.game.state import Game
from core.rules.orders import PHASES, Phase
from saves import files
from saves.armies.fitting import Shelf
from saves.journal.file import Journal
from saves.journal.seat import Seat, UndoesAnother
from tui.dashboard import closing
from tui.dashboard.checklist import Checklist
from tui.dashboard.prompts.prompt import (
    Close,
    Open,
    Outcome,
    Pass,
    Prompt,
    Quit,
    Show,
    Stay,
    Submit,
)
from tui.dashboard.session import Session
from tui.dashboard.stray_keys import TypedAhead, press_in
from tui.dashboard.subjects import Subject, SubjectChanged, first_change, subjects_in
from tui.dashboard.widgets.tips import opening_words, tip_for
from tui.dashboard.widgets.view import MOVES, View
from tui.dashboard.words import Wording
from tui.kit.keys import ACTIONS, is_typed, unbound
from tui.kit.lines import Frame
from tui.kit.screen import Page, Stack, WayBack

if TYPE_CHECKING:
    from core.controller.commands import Command
    from core.controller.dice import Answer

LOCK_WAIT = 1.0
LONGEST_COUNT = 12


def open_board(stack: Stack, save: Path, name: str = "", watching: bool = False) -> Board:
    def may_write() -> None:
        if watching:
            raise Refused("you are watching: this view is read-only")

    seat = Seat(Journal.open(save, LOCK_WAIT), name, may_write, shelf=Shelf(Path()))
    if not watching:
        files.remember(save)
    board = Board(stack, seat, watching, report_folder=None if watching else save.parent)
    # A first game teaches its keys, and so does any in which the program rolls, as the demo's.
    is_new = board.game.turn == 1 and not watching
    board.teaches = is_new and (
        board.game.settings.dice == "program" or len(files.recent_games()) < 2
    )
    return board


class Board(Page):
    def __init__(
        self, stack: Stack, seat: Seat, watching: bool = False, report_folder: Path | None = None
    ) -> None:
        super().__init__(stack)
        self.seat = seat
        self.on_close = ExitStack()
        self.on_close.callback(seat.journal.close)
        self.on_quit: Callable[[], None] = stack.pop
        self.message = seat.journal.notice or opening_words(self.history)
        self.prompt: Prompt | None = None
        self.watching = watching
        self.teaches = False
        self._report_folder = report_folder
        self._view = View(self.history)
        self._checklist = Checklist(asks=not watching)
        self._subjects: list[Subject] = []
        self._typed_ahead = TypedAhead()
        self._seen: tuple[History, int, Game] | None = None
        self._closing = closing.Closing()
        self._count = ""
        self._jump: Phase | None = None
        self._typed_commands: tuple[str, ...] = ()
        self._undo_confirmed: int | None = None
        self._followed: tuple[History, int] | None = None
        self._follow()
        if not watching and not all(side.cards for side in self.game.sides):
            from tui.dashboard.prompts import mending

            self._carry_out(mending.ask_for_paper_list(self.session))

    @property
    def history(self) -> History:
        return self.seat.journal.history

    @property
    def game(self) -> Game:
        """The game as this seat may see it."""
        history = self.history
        if self._seen is None or self._seen[:2] != (history, len(history.entries)):
            self._seen = history, len(history.entries), history.seen_by(self._player)
        return self._seen[2]

    @property
    def _player(self) -> str:
        return "" if self.watching else self.seat.name

    @property
    def session(self) -> Session:
        return Session(
            history=self.history,
            game=self.game,
            player=self._player,
            keymap=self.stack.keymap,
            cursor=self._view.cursor,
            selection=self._view.selection,
            phase=self._jump or self.game.phase,
            typed_commands=self._typed_commands,
            report_folder=self._report_folder,
            preview=self._preview,
            is_anothers=self.seat.is_anothers,
        )

    def _preview(self, command: Command, answers: Sequence[Answer]) -> Entry:
        return self.seat.preview(command, answers, self._jump)

    def close(self) -> None:
        self.on_close.close()

    def stale(self) -> bool:
        return self.seat.journal.changed() or self._view.closing_time.has_moved_on()

    def catch_up(self) -> None:
        try:
            self._view.closing_time.left(self.history)
            self.seat.journal.refresh()
        finally:
            self._follow()

    def work(self) -> bool:
        return self.prompt is not None and self.prompt.work()

    def _follow(self) -> None:
        """Brings the view and any open prompt up to date with the journal."""
        latest = (self.history, len(self.history.entries))
        if latest == self._followed:
            return
        if self._followed and self._followed[0] is not self.history:
            # The save now holds another game, so nothing half entered may land in it.
            self._close_prompt()
        self._followed = latest
        self._view.follow(self.history, self.game, self._player)
        self._closing.follow(self.history)
        if self.prompt:
            self._follow_in_prompt(self.prompt)
        self._follow_in_checklist()

    def _follow_in_checklist(self) -> None:
        # Digits that were typed for a step may have been a count all along.
        self._count = self._checklist.follow(self.session) or self._count

    def _follow_in_prompt(self, prompt: Prompt) -> None:
        try:
            self._check_subjects()
            prompt.follow(self.session)
        except Refused as refusal:
            self._close_prompt()
            self._typed_ahead.hold(str(refusal))
            self.message = self._typed_ahead.held

    def _check_subjects(self) -> None:
        if change := first_change(self.game, self._subjects):
            raise SubjectChanged(change)

    def _close_prompt(self) -> None:
        self.prompt, self._jump, self._count, self._subjects = None, None, "", []

    def press(self, key: str) -> None:
        if self._typed_ahead.passes_over(key):
            self.message = self._typed_ahead.held
            return
        if self._typed_ahead.has_left_digits_lying(key) and not self.prompt:
            self._count = ""
            if step := self._checklist.prompt:
                step.give_up_digits()
        action = self.stack.keymap.action(key)
        if not self.prompt and self._closing.takes(key, action, self.history):
            return
        if self.prompt or action != "undo":
            self._undo_confirmed = None
        self._take(lambda: self._outcome_of(key))

    def has_use_for_escape(self) -> bool:
        return bool(self.prompt or self._typed_ahead.held or self._count or self._closing.is_up)

    def way_back(self) -> WayBack:
        asking = self.prompt, self._jump, self._count, self._subjects, self._typed_ahead.held
        history, cursor, was_up = self.history, self._view.cursor, self._closing.is_up
        entries, restore_checklist = len(history.entries), self._checklist.way_back()

        def go_back() -> None:
            if self.history is not history:
                return
            self.prompt, self._jump, self._count, self._subjects, held = asking
            self._typed_ahead.held = held
            restore_checklist()
            if len(history.entries) == entries:
                self._view.move_to(cursor)
                self._closing.is_up = was_up
                return
            # What has come back must hear of the entries that another seat made meanwhile.
            self._follow_in_checklist()
            if self.prompt:
                self._follow_in_prompt(self.prompt)

        return go_back

    def paste(self, text: str) -> None:
        if prompt := self.prompt:
            self._take(lambda: prompt.paste(self.session, text))
        else:
            super().paste(text)

    def click(self, box: str, x: int, y: int) -> None:
        prompt = self.prompt
        if prompt and (picture := prompt.picture()):
            if place := self._view.square_at(picture, box, x, y):
                prompt.click_square(self.session, place)
        elif prompt and (line := self._view.urgent_line(box, y)) >= 0:
            self._take(lambda: prompt.click_line(self.session, line))
        elif prompt is None or prompt.follows_cursor:
            self._view.click(box, y)
            self._cursor_moved()

    def scroll(self, box: str, by: int) -> None:
        if box in ("log", "detail") and not self.prompt:
            self._view.log.scroll_lines(-by, self.history.entries)
        elif self.prompt and not self.prompt.follows_cursor:
            self.press("down" if by > 0 else "up")
        else:
            self._view.click(box, 0)
            self._view.panel.move(by)
            self._cursor_moved()

    def _cursor_moved(self) -> None:
        self._count = ""
        if prompt := self.prompt:
            prompt.follow(self.session)
            self._subjects = subjects_in(self.game, prompt.subject(self.session))

    def _take(self, answer: Callable[[], Outcome]) -> None:
        try:
            self._carry_out(answer())
        finally:
            if self.prompt is None:
                self._jump = None
            self._follow()
            about = self.prompt.subject(self.session) if self.prompt else ""
            self._subjects = subjects_in(self.game, about)

    def _outcome_of(self, key: str) -> Outcome:
        if self.prompt:
            return press_in(self.prompt, self.session, key)
        step = self._checklist.prompt
        if step is None or self._count:
            return Pass(key)
        outcome = step.press(self.session, key)
        if isinstance(outcome, Close):
            self._checklist.skip(self.session)
        elif isinstance(outcome, Pass):
            self._count = step.give_up_digits()
        return outcome

    def _carry_out(self, outcome: Outcome) -> None:
        if isinstance(outcome, Stay | Close | Open | Submit) and outcome.cursor:
            self._view.move_to(outcome.cursor)
        match outcome:
            case Stay():
                self.message = outcome.message
            case Close():
                self._close_prompt()
            case Open():
                self.prompt, self._count = outcome.prompt, ""
                if outcome.cursor:
                    outcome.prompt.follow(self.session)
            case Submit():
                self._submit(outcome)
            case Show():
                self.stack.push(outcome.page(self.stack))
            case Pass():
                self._pass(outcome)
            case Quit():
                self.on_quit()
            case _:
                assert_never(outcome)

    def _pass(self, outcome: Pass) -> None:
        if outcome.closing:
            self._close_prompt()
            self.press(outcome.key)
        elif outcome.key in tuple("0123456789"):
            self._count = (self._count + outcome.key)[:LONGEST_COUNT]
        else:
            digits, self._count = self._count, ""
            if name := self.stack.keymap.action(outcome.key):
                self._act(name, outcome.key, digits)
            elif digits and outcome.key == "enter":
                raise Refused(f"no dice are asked for, so {digits} was dropped")
            elif outcome.key == "enter":
                self._act("rules", outcome.key)
            elif is_typed(outcome.key):
                raise Refused(unbound(self.stack.keymap, outcome.key))

    def _move(self, name: str, key: str, digits: str) -> None:
        try:
            MOVES[name](self._view, ACTIONS[name].read_count(digits, key))
        except Refused as refusal:
            self._typed_ahead.moved(failure=str(refusal))
            raise
        self._typed_ahead.moved()
        if self.prompt:
            self.prompt.follow(self.session)

    def _act(self, name: str, key: str, digits: str = "") -> None:
        if name in MOVES:
            self._move(name, key, digits)
            return
        action = ACTIONS[name]
        count = action.read_count(digits, key)
        if name == "skip":
            self._checklist.skip(self.session)
            return
        # The first frame and the cursor need none of these.
        from core.controller.verbs import VERBS
        from tui.dashboard import entering, handlers
        from tui.dashboard.prompts.plain import JumpPrompt

        def handle(session: Session) -> Outcome:
            outcome = handlers.HANDLERS[name](session, count)
            return entering.asked_first(session, outcome, action) if key.isupper() else outcome

        phase = self.game.phase
        if action.verb:
            self.seat.may_write()
            VERBS[action.verb].check_not_over(self.game)
            self._typed_ahead.check_cursor(key)
        if machine.allows(phase, action.verb):
            self._carry_out(handle(self.session))
        elif ahead := machine.home_ahead(phase, action.verb):
            label = f"'{action.verb}' belongs to {PHASES[ahead].title}. Enter jumps there"
            self._jump = ahead
            self.prompt = JumpPrompt(label, handle, self._view.cursor.address)
        else:
            machine.check_allowed(phase, action.verb)

    def _submit(self, submit: Submit) -> None:
        """Gives a command, and asks for its dice if the players roll them."""
        asker, self.prompt, self._count = self.prompt, None, ""
        if submit.typed:
            self._typed_commands += (str(submit.command),)
        try:
            entered = self._run(submit)
        except SubjectChanged:
            raise
        except Refused:
            if asker and asker.outlives_refusal:
                self.prompt = asker
            raise
        if entered:
            self._jump = None
            self._view.log.to_end()
            if submit.then:
                self._follow()
                self._carry_out(submit.then(self.session))
        self._typed_ahead.answered(submit.spares_an_enter, entered and submit.saying)

    def _run(self, submit: Submit) -> bool:
        """False if the command is waiting for dice."""
        from tui.dashboard import entering

        command = entering.command_of(submit)
        # Another seat's entry may be in the save, and not yet on this screen.
        self._subjects = subjects_in(self.game, command.text)
        try:
            waiting = entering.enter(
                self.seat, command, submit, self._jump, self._undo_confirmed, self._check_subjects
            )
        except UndoesAnother as another:
            self._undo_confirmed = another.number
            again = self.stack.keymap.key("undo")
            raise Refused(f"{another} Press {again} again to undo it.") from None
        if waiting:
            self.prompt, self.message = waiting
        return waiting is None

    def draw(self, width: int, height: int) -> Frame:
        self.seat.shown = len(self.history.entries)
        session, look = self.session, self.stack.look
        if self._closing.is_up and not self.prompt:
            bar = self._view.bar(width, self.watching, look)
            hints = closing.hints(session.keymap, self.history, self.watching)
            return self._closing.draw(self.history, (width, height), look, bar, self.message, hints)
        says = Wording(
            session,
            self._checklist,
            self.prompt,
            self._count,
            self.message,
            self._tip(),
            self.watching,
        )
        if self.prompt and (picture := self.prompt.picture()):
            urgent, prompt = says.urgent(width), says.prompt_lines(width)
            return self._view.draw_picture(picture, (width, height), look, urgent, prompt)
        areas = self._view.arrange(width, height)
        return self._view.draw(areas, look, self.watching, says.in_areas(areas))

    def _tip(self) -> str:
        is_early = self.game.turn == 1 and not (self.watching or self.game.ended)
        if is_early and (self.teaches or not self.history.done):
            return tip_for(self.game.phase, self.stack.keymap)
        return ""
