"""The player's exchange with the game: the open prompt, the digits typed, and sending a command.

Prompts and handlers only answer with an outcome. This carries it out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, assert_never

from core.controller import machine
from core.errors import Refused
from core.game.activations import Queue
from core.game.events import Entry
from core.game.history import History
from core.game.state import Game
from core.rules.orders import PHASES, Phase
from saves.journal.seat import UndoesAnother
from tui.dashboard import closing, whose_go
from tui.dashboard.checklist import Checklist
from tui.dashboard.prompts.prompt import (
    Close,
    Mend,
    Open,
    Outcome,
    Pass,
    Prompt,
    Quit,
    Show,
    Stay,
    StepThrough,
    Submit,
)
from tui.dashboard.session import Session, Spot
from tui.dashboard.stray_keys import TypedAhead, press_in
from tui.dashboard.subjects import Subject, SubjectChanged, first_change, subjects_in
from tui.dashboard.widgets.army_panel import Cursor
from tui.kit.keys import ACTIONS, is_typed, unbound
from tui.kit.screen import BaseScreen, WayBack
from tui.screens.sitting import Sitting

if TYPE_CHECKING:
    from core.controller.commands import Command, Mending
    from core.controller.dice import Answer

LONGEST_COUNT = 12
_LONGEST_CARD_NUMBER = 2


class Dialogue:
    def __init__(
        self,
        screen: BaseScreen,
        sitting: Sitting,
        cursor: Cursor,
        on_change: Callable[[History, Game], None],
        on_entry: Callable[[], None],
    ) -> None:
        """`on_change` hears of every seat's entries, and `on_entry` of this seat's."""
        self._screen, self._sitting, self._cursor = screen, sitting, cursor
        self._on_change, self._on_entry = on_change, on_entry
        self.seat = sitting.seat
        self.player = "" if sitting.watching else self.seat.name
        self.prompt: Prompt | None = None
        self.checklist = Checklist(asks=not sitting.watching)
        self._key = ""  # This is the key that is being dealt with.
        self._has_just_answered = self._follows_an_answer = False
        self._digits_follow_a_result = False
        self._subjects: list[Subject] = []
        self._typed_ahead = TypedAhead()
        self._seen: tuple[History, int, Queue] | None = None
        self.closing = closing.Closing()
        self.digits = ""  # These wait for the key that they count.
        self._jump: Phase | None = None
        self._typed_commands: tuple[str, ...] = ()
        self._undo_confirmed: int | None = None
        self._followed: tuple[History, int] | None = None

    def begin(self) -> None:
        self.follow()
        for card in self.game.cards_of(self.player)[:1]:
            self._cursor.move_to(Spot.of(card))
        if self.player and (spot := whose_go.on_resuming(self.session)):
            self._cursor.move_to(spot)
        if not self._sitting.watching and not all(side.cards for side in self.game.sides):
            from tui.dashboard.prompts import mending

            self._carry_out(mending.ask_for_paper_list(self.session))

    @property
    def history(self) -> History:
        return self.seat.journal.history

    @property
    def game(self) -> Game:
        """The game as this seat may see it."""
        return self.queue.game

    @property
    def queue(self) -> Queue:
        history = self.history
        if self._seen is None or self._seen[:2] != (history, len(history.entries)):
            self._seen = history, len(history.entries), Queue(history.seen_by(self.player))
        return self._seen[2]

    @property
    def session(self) -> Session:
        return Session(
            history=self.history,
            queue=self.queue,
            player=self.player,
            keymap=self._screen.keymap,
            cursor=self._cursor.spot,
            selection=self._cursor.selection,
            phase=self._jump or self.game.phase,
            typed_commands=self._typed_commands,
            report_folder=self._sitting.report_folder,
            preview=self._preview,
            is_anothers=self.seat.is_anothers,
            key=self._key,
            has_paused=self._typed_ahead.came_after_a_wait,
        )

    def _preview(self, command: Command, answers: Sequence[Answer]) -> Entry:
        return self.seat.preview(command, answers, self._jump)

    def rehearse(self) -> bool:
        """While the player reads or rolls, a likely entry is made ready. False if all are."""
        is_followed = self.game.initiative is not None and not self._sitting.watching
        if not (self.prompt or (is_followed and self.queue.to_act is None)):
            return False
        from tui.dashboard import entering

        likely = self.prompt.likely(self.session) if self.prompt else [Submit("next")]
        with suppress(Refused):
            submits = (each for each in likely if isinstance(each, Submit))
            return any(entering.rehearse(self.seat, each, self._jump) for each in submits)
        return False

    def follow(self) -> None:
        """Brings the widgets and any open prompt up to date with the journal."""
        latest = (self.history, len(self.history.entries))
        if latest == self._followed:
            return
        if self._followed and self._followed[0] is not self.history:
            # The save now holds another game, so nothing half entered may land in it.
            self._close_prompt()
        self._followed = latest
        self._on_change(self.history, self.game)
        self.closing.follow(self.history)
        if self.prompt:
            self._follow_in_prompt(self.prompt)
        self._follow_in_checklist()

    def _follow_in_checklist(self) -> None:
        # Digits that were typed for a step may have been a count all along.
        self.digits = self.checklist.follow(self.session) or self.digits

    def _follow_in_prompt(self, prompt: Prompt) -> None:
        try:
            self._check_subjects()
            prompt.follow(self.session)
        except Refused as refusal:
            self._close_prompt()
            self._typed_ahead.hold(str(refusal))
            self._screen.message = self._typed_ahead.held

    def _check_subjects(self) -> None:
        if change := first_change(self.game, self._subjects):
            raise SubjectChanged(change)

    def _close_prompt(self) -> None:
        self.prompt, self._jump, self.digits, self._subjects = None, None, "", []

    def takes(self, key: str) -> bool:
        """Gives the key to whatever is being asked. False if it is left to its binding."""
        self._key = key
        self._follows_an_answer, self._has_just_answered = self._has_just_answered, False
        if self._typed_ahead.passes_over(key):
            self._screen.message = self._typed_ahead.held
            return True
        if self._typed_ahead.has_left_digits_lying(key) and not self.prompt:
            self.digits = ""
            if step := self.checklist.prompt:
                step.give_up_digits()
        action = self._screen.keymap.action(key)
        if not self.prompt and self.closing.takes(key, action, self.history):
            return True
        if self.prompt or action != "undo":
            self._undo_confirmed = None
        with self._keeping_up():
            outcome = self._outcome_of(key)
            if not isinstance(outcome, Pass):
                self._carry_out(outcome)
                self._has_just_answered = isinstance(outcome, Submit)
                return True
            if outcome.closing:
                self._close_prompt()
        return outcome.closing and self.takes(key)

    def has_use_for_escape(self) -> bool:
        return bool(self.prompt or self._typed_ahead.held or self.digits or self.closing.is_up)

    def way_back(self) -> WayBack:
        asking = self.prompt, self._jump, self.digits, self._subjects, self._typed_ahead.held
        history, cursor, was_up = self.history, self._cursor.spot, self.closing.is_up
        entries, restore_checklist = len(history.entries), self.checklist.way_back()

        def go_back() -> None:
            if self.history is not history:
                return
            self.prompt, self._jump, self.digits, self._subjects, held = asking
            self._typed_ahead.held = held
            restore_checklist()
            if len(history.entries) == entries:
                self._cursor.move_to(cursor)
                self.closing.is_up = was_up
                return
            # What has come back must hear of the entries that another seat made meanwhile.
            self._follow_in_checklist()
            if self.prompt:
                self._follow_in_prompt(self.prompt)

        return go_back

    def cursor_moved(self) -> None:
        self.digits = ""
        if prompt := self.prompt:
            prompt.follow(self.session)
            self._subjects = subjects_in(self.game, prompt.subject(self.session))

    def answer(self, outcome_of: Callable[[Session], Outcome]) -> None:
        """The open prompt is answered by a click or a paste."""
        with self._keeping_up():
            self._carry_out(outcome_of(self.session))

    @contextmanager
    def _keeping_up(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self.prompt is None:
                self._jump = None
            self.follow()
            about = self.prompt.subject(self.session) if self.prompt else ""
            self._subjects = subjects_in(self.game, about)

    def _outcome_of(self, key: str) -> Outcome:
        if self.prompt:
            return press_in(self.prompt, self.session, key)
        step = self.checklist.prompt
        if step is None or self.digits:
            return Pass(key)
        outcome = step.press(self.session, key)
        if isinstance(outcome, Pass) and self._typed_ahead.came_after_a_wait:
            # A count comes in one breath with its key. Digits that have lain there are an answer.
            step.check_nothing_waits()
        if isinstance(outcome, Close):
            self.checklist.skip(self.session)
        elif isinstance(outcome, Pass):
            self.digits = step.give_up_digits()
        return outcome

    def _carry_out(self, outcome: Outcome) -> None:
        if isinstance(outcome, Stay | Close | Open | Submit) and outcome.cursor:
            self._cursor.move_to(outcome.cursor)
        match outcome:
            case Stay():
                self._screen.message = outcome.message
            case Close():
                self._close_prompt()
            case Open():
                self.prompt, self.digits = outcome.prompt, ""
                if outcome.cursor:
                    outcome.prompt.follow(self.session)
            case Submit():
                self._submit(outcome)
            case Show():
                self._screen.app.push_screen(outcome.screen())
            case Mend():
                self._mend()
            case StepThrough():
                self._step_through(outcome.from_the_end)
            case Pass():
                self._screen.host.press(outcome.key)
            case Quit():
                self._quit()
            case _:
                assert_never(outcome)

    def _mend(self, begin_with: Mending | int = 0) -> None:
        from tui.dashboard.history.mending import MendingScreen

        def on_leaving() -> None:
            self._on_entry()
            self.follow()

        self._close_prompt()
        self.seat.may_write()
        screen = MendingScreen(self.seat, lambda: self.session, on_leaving, begin_with)
        self._screen.app.push_screen(screen)

    def _step_through(self, from_the_end: bool) -> None:
        from tui.dashboard.history.replay import ReplayScreen

        mend = None if self._sitting.watching else self._mend
        self._screen.app.push_screen(ReplayScreen(self.history, self.player, from_the_end, mend))

    def _quit(self) -> None:
        if self._sitting.on_quit is None:
            self._screen.app.exit()
            return
        try:
            self._sitting.on_close.close()
        finally:
            self._sitting.on_quit()

    def count(self, digit: str) -> None:
        if not self.digits:
            self._digits_follow_a_result = self._typed_ahead.follows_a_result
        self.digits = (self.digits + digit)[:LONGEST_COUNT]
        if len(self.digits) > _LONGEST_CARD_NUMBER:
            self._screen.message = self._about_the_first_digit()

    def _about_the_first_digit(self) -> str:
        """Faces that are typed too soon begin with a digit that says how many died."""
        if not self._digits_follow_a_result:
            return ""
        undo = self._screen.keymap.key("undo")
        return (
            f"The first digit was entered as the result: {undo} undoes it. Faces need Enter first."
        )

    def _take_count(self, name: str) -> int:
        digits, self.digits = self.digits, ""
        return ACTIONS[name].read_count(digits, self._key)

    def enter(self) -> None:
        """With nothing asked, Enter opens the unit card, unless it is one too many."""
        digits, self.digits = self.digits, ""
        if digits:
            dropped = f"no dice are asked for, so {digits} was dropped"
            raise Refused(". ".join(filter(None, (dropped, self._about_the_first_digit()))))
        if not self._follows_an_answer:
            self.play("rules")

    def refuse(self, key: str) -> None:
        """The key has no binding."""
        self.digits = ""
        if is_typed(key):
            raise Refused(unbound(self._screen.keymap, key))

    @contextmanager
    def moving(self, name: str) -> Iterator[int]:
        """Gives the count for a move of the cursor, and has any prompt follow that move."""
        with self._keeping_up():
            try:
                yield self._take_count(name)
            except Refused as refusal:
                self._typed_ahead.moved(failure=str(refusal))
                raise
            self._typed_ahead.moved()
            if self.prompt:
                self.prompt.follow(self.session)

    def play(self, name: str) -> None:
        with self._keeping_up():
            self._act(name, self._key, self._take_count(name))

    def _act(self, name: str, key: str, count: int) -> None:
        action = ACTIONS[name]
        if name == "skip" and self.checklist.prompt:
            self.checklist.skip(self.session)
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
            self.prompt = JumpPrompt(label, handle, self._cursor.spot.address)
        else:
            machine.check_allowed(phase, action.verb)

    def _submit(self, submit: Submit) -> None:
        """Gives a command, and asks for its dice if the players roll them."""
        asker, self.prompt, self.digits = self.prompt, None, ""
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
            self._on_entry()
            if submit.then:
                self.follow()
                self._carry_out(submit.then(self.session))
            elif spot := whose_go.offered(self.session):
                self.follow()
                self._cursor.move_to(spot)
        self._typed_ahead.answered(submit.spares_an_enter, entered and submit.saying)

    def _run(self, submit: Submit) -> bool:
        """False if the command is waiting for dice, or is a mending that must first be seen."""
        from core.controller.commands import Mending
        from tui.dashboard import entering

        command = entering.command_of(submit)
        if isinstance(command, Mending):
            self._mend(command)
            return False
        if question := entering.about_what_is_forbidden(self.game, command, submit):
            self.prompt = question
            return False
        # Another seat's entry may be in the save, and not yet on this screen.
        self._subjects = subjects_in(self.game, command.text)
        try:
            waiting = entering.enter(
                self.seat, command, submit, self._jump, self._undo_confirmed, self._check_subjects
            )
        except UndoesAnother as another:
            self._undo_confirmed = another.number
            again = self._screen.keymap.key("undo")
            raise Refused(f"{another} Press {again} again to undo it.") from None
        if waiting:
            self.prompt, self._screen.message = waiting
        return waiting is None
