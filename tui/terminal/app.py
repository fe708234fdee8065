"""A Textual app that is safe on a poor link: keys keep their order, and a false Esc is undone."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from itertools import islice, takewhile
from typing import Any, ClassVar, NamedTuple, cast

from textual import events
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.widget import Widget
from textual.worker import WorkerFailed, get_current_worker

from core.errors import Refused
from saves.journal.entry_bar import barred
from saves.journal.errors import Disturbed
from tui.kit.keys import Keymap
from tui.kit.layout import SMALLEST
from tui.kit.screen import BaseScreen, WayBack
from tui.kit.theme import Look
from tui.terminal import garbage
from tui.terminal.driver import Arrived, event_for
from tui.terminal.sequences import Click, Input, Joined, NotEscape, Notice

# These are in seconds.
POLL = 0.08  # Other seats' entries are looked for so often.
PAINT_FIRST = 0.02  # A long job waits so long after a key, for that key's frame to go out.
BETWEEN_SLICES = 0.001

_TELLS_A_NAME = 4  # So many letters of a name are not keys that were typed ahead.
MAYBE_ALT = "Not entered: Alt was held, or Esc came at the same instant."
_ACTS = (events.Key, events.Click, events.MouseScrollUp, events.MouseScrollDown)


class _Escape(NamedTuple):
    """An Esc that may yet turn out to have been the start of a sequence."""

    screens: list[Any]
    way_back: WayBack


def _is_a_character(meant: Input) -> bool:
    return isinstance(meant, str) and len(meant) == 1 and meant.isprintable()


class TerminalApp(App[None], inherit_bindings=False, inherit_css=False):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+l", "repaint", priority=True),
    ]

    next_letter_within = 0.3  # A menu's key waits so many seconds, if it may begin a name.

    def __init__(
        self, first: BaseScreen, keymap: Keymap, look: Look, driver: type[Driver] | None = None
    ) -> None:
        super().__init__(driver_class=driver, ansi_color=True)
        self.animation_level = "none"
        self.scroll_sensitivity_y = 1
        self.keymap, self.look = keymap, look
        self.crash: BaseException | None = None
        self.last_words = ""  # This is a refusal that came as the app closed.
        self.alerts: list[str] = []  # These are printed again at exit, to outlast the screen.
        self._is_told_to_leave = False
        self._first = first
        self._event_loop: asyncio.AbstractEventLoop | None = None
        self._inputs: deque[Input] = deque()
        self._has_input, self._may_have_work = asyncio.Event(), asyncio.Event()
        self._bar_on_entries = ""
        self._escape: _Escape | None = None
        self._kept: list[BaseScreen] = []
        self._too_small: BaseScreen | None = None

    def get_default_screen(self) -> BaseScreen:
        return self._first

    @property
    def top(self) -> BaseScreen:
        return cast(BaseScreen, self.screen)

    def on_load(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        self._event_loop.set_exception_handler(self._stop_on_loop_error)

    def on_mount(self) -> None:
        if changed := self.keymap.changed():
            self.set_keymap(changed)

    def on_ready(self) -> None:
        self.cover_if_too_small()
        self.run_worker(self._feed())
        self.start_background_work()

    # Screens

    def show(self) -> None:
        """Has the top screen hand its state to its widgets."""
        if self.is_leaving or self.is_too_small or not self.top.is_mounted:
            return
        # A line of text is shown once, after the last of the keys that wait for it.
        if not (self._inputs and isinstance(self._inputs[0], str) and self.top.wants_text()):
            self.top.show()
            self._may_have_work.set()

    def tell(self, text: str) -> None:
        self.top.message = text

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """A refusal within the block becomes the top screen's message."""
        try:
            with barred(self._bar_on_entries):
                yield
        except Refused as refusal:
            if self.is_leaving:
                self.last_words = str(refusal)
                return
            self.tell(str(refusal))
            if isinstance(refusal, Disturbed):
                self._alert(str(refusal))

    def _alert(self, text: str) -> None:
        """A key that was typed ahead must not dismiss it."""
        from tui.terminal.covers import Alert

        self.alerts.append(text)
        self._inputs = deque(each for each in self._inputs if each == "ctrl+c")
        if not self.top.watching:
            self.push_screen(Alert(text))

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        was_run = True
        with self.refusals():
            was_run = await super().run_action(*args, **kwargs)
        self.show()
        return was_run

    def pop_screen(self) -> AwaitComplete:
        """Leaving the last screen ends the app. One that Esc closes is kept for the way back."""
        if len(self.screen_stack) == 1:
            self.exit()
            return AwaitComplete()
        if self._escape and self.top not in self._kept:
            self._kept.append(self.top)
            self.install_screen(self.top, f"escaped-{id(self.top)}")
        return super().pop_screen()

    @property
    def is_too_small(self) -> bool:
        width, height = self.size
        return width < SMALLEST[0] or height < SMALLEST[1]

    def on_resize(self) -> None:
        self.call_next(self.cover_if_too_small)

    def cover_if_too_small(self) -> None:
        if self.is_too_small and self.top is not self._too_small:
            from tui.terminal.covers import TooSmall

            self._forget_escape()
            self._too_small = TooSmall()
            self.push_screen(self._too_small)
        elif self.top is self._too_small and not self.is_too_small:
            self.pop_screen()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "repaint" or not self.keymap.action("ctrl+l")

    def action_repaint(self) -> None:
        self.screen.refresh()

    def on_continued(self) -> None:
        self.screen.refresh()

    # Input

    def press(self, key: str) -> None:
        """Presses a key before any that are waiting."""
        self._inputs.appendleft(key)
        self._has_input.set()

    def on_arrived(self, message: Arrived) -> None:
        self._inputs += message.inputs
        self._has_input.set()

    async def _feed(self) -> None:
        """Textual would send a key on its way before the last had opened the prompt it is for."""
        while await self._has_input.wait():
            seen = self.top
            while self._inputs:
                await self.settled()
                self._type_what_waits()
                meant = self._inputs.popleft() if self._inputs else None
                if isinstance(meant, str) and (name := await self._name_from(meant)):
                    self.top.before_input()
                    with self.top.attempt():
                        self.top.seek(name)
                # A click was aimed at the screen that the player saw.
                elif meant is not None and (self.top is seen or not isinstance(meant, Click)):
                    await self._hand_over(meant)
            self._has_input.clear()

    def _type_what_waits(self) -> None:
        """Characters that wait for a line of text go in together, so that it is drawn once."""
        if self.is_leaving or not self.top.wants_text():
            return
        if text := "".join(map(str, takewhile(_is_a_character, self._inputs))):
            for _ in text:
                self._inputs.popleft()
            self._forget_escape()
            self.top.before_input()
            with self.top.attempt():
                self.top.typed(text)

    async def _name_from(self, key: str) -> str:
        """Takes the letters that follow the key, if with it they spell a name on this screen."""
        if len(key) > 1 or not self.top.begins_a_name(key):
            return ""
        typed = key
        while len(typed) < _TELLS_A_NAME:
            if len(self._inputs) < len(typed) and self.next_letter_within:
                self._has_input.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_input.wait(), self.next_letter_within)
            following = next(islice(self._inputs, len(typed) - 1, None), None)
            if self.is_leaving or not isinstance(following, str) or len(following) > 1:
                break
            typed += following
            if not self.top.begins_a_name(typed):
                return ""
        for _ in typed[1:]:
            self._inputs.popleft()
        return typed if typed != key else ""

    async def settled(self) -> None:
        """Returns once every message has been handled, and any new screen is mounted."""
        while not self.is_leaving:
            nodes = self.screen.walk_children(Widget, with_self=True)
            is_busy = any(node.message_queue_size or not node.is_mounted for node in nodes)
            if not (is_busy or self.message_queue_size):
                return
            await asyncio.sleep(0)

    async def _hand_over(self, meant: Input) -> None:
        if self.is_leaving:
            return
        match meant:
            case Joined(keys):
                await self._press_after_escape(keys)
            case Notice(text):
                self.tell(text)
                self.show()
            case NotEscape():
                self._take_back_escape()
            case _:
                self.post_message(event_for(meant))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, (*_ACTS, events.Paste)) and not event.is_forwarded:
            key = event.key if isinstance(event, events.Key) else ""
            if key != "ctrl+l" or self.keymap.action(key):
                self._forget_escape()
                if key == "escape" and (way_back := self.top.way_back()):
                    self._escape = _Escape(self.screen_stack, way_back)
                self.top.before_input()
        await super().on_event(event)

    def _forget_escape(self) -> None:
        self._escape = None
        for screen in [each for each in self._kept if each not in self.screen_stack]:
            self._kept.remove(screen)
            self.uninstall_screen(screen)
            screen.remove()

    def _take_back_escape(self) -> None:
        escape, self._escape = self._escape, None
        if escape and self.screen_stack in (escape.screens, escape.screens[:-1]):
            self.tell("")
            if self.screen is not escape.screens[-1]:
                self.push_screen(escape.screens[-1])
            with self.refusals():
                escape.way_back()
            self.show()

    async def _press_after_escape(self, keys: Sequence[str]) -> None:
        """Alt with a key sends the same bytes as Esc and then that key, so the key enters nothing.

        It is still pressed, or the typing that a slow link sent with it would mean something else.
        """
        self._forget_escape()
        is_escape = self.top.has_use_for_escape()
        if is_escape:
            await self._press_now(["escape"])
        if not keys:
            return
        first, *rest = keys
        with self._entering_nothing():
            await self._press_now([first if is_escape or rest else f"alt+{first}"])
        said = self.top.message
        # Where Esc had no use it was most likely Alt, so what the key began is not finished either.
        has_begun = self.top.has_use_for_escape() and self.keymap.action(first) != "command"
        with self._entering_nothing() if has_begun and not is_escape else nullcontext():
            await self._press_now(rest)
        await self._hand_over(Notice(self.top.message or said))

    async def _press_now(self, keys: Sequence[str]) -> None:
        alerts = len(self.alerts)
        for key in keys:
            if len(self.alerts) == alerts:
                await self._hand_over(key)
                await self.settled()

    @contextmanager
    def _entering_nothing(self) -> Iterator[None]:
        self._bar_on_entries = MAYBE_ALT
        try:
            yield
        finally:
            self._bar_on_entries = ""

    # Work between keys

    def start_background_work(self) -> None:
        self.run_worker(self._work_between_keys())
        self.in_the_background(self._look_for_changes)

    def in_the_background(self, task: Callable[[], None]) -> None:
        """On a thread of its own, once what is now to be drawn has gone out."""
        self.call_after_refresh(self.run_worker, task, thread=True)

    async def _work_between_keys(self) -> None:
        while await self._may_have_work.wait():
            await asyncio.sleep(PAINT_FIRST)
            self._may_have_work.clear()
            has_worked = False
            while not self.is_leaving and self.top.work():
                has_worked = True
                await asyncio.sleep(PAINT_FIRST if self._may_have_work.is_set() else BETWEEN_SLICES)
                self._may_have_work.clear()
            if has_worked:
                self.show()
            while self._has_time_to_spare() and self.top.get_ready():
                await asyncio.sleep(BETWEEN_SLICES)
            if self._has_time_to_spare():
                garbage.collect_if_due()

    def _has_time_to_spare(self) -> bool:
        """No key is waiting, and all that was to be drawn has gone out."""
        return not (self.is_leaving or self._inputs or self._may_have_work.is_set())

    def _look_for_changes(self) -> None:
        """A sleeping thread costs an idle seat far less than a timer in the event loop."""
        worker = get_current_worker()
        while not worker.cancelled_event.wait(POLL):
            if self.stale():
                self.call_later(self.catch_up)

    def stale(self) -> bool:
        return any(cast(BaseScreen, screen).stale() for screen in self.screen_stack[-1:])

    def catch_up(self) -> None:
        if not self.is_leaving:
            with self.top.attempt():
                self.top.catch_up()

    # Leaving

    @property
    def is_leaving(self) -> bool:
        """From then on its screens may be gone."""
        return self._is_told_to_leave or (self._event_loop is not None and not self.is_running)

    def exit(self, *args: Any, **kwargs: Any) -> None:
        self._is_told_to_leave = True
        super().exit(*args, **kwargs)

    def stop(self, error: BaseException | None = None) -> bool:
        """Ends the app from any thread, and keeps a fault as `crash`. False if it has not begun."""
        self.crash = self.crash or error
        if self._event_loop is None or self._event_loop.is_closed():
            return False
        self._is_told_to_leave = True
        self._event_loop.call_soon_threadsafe(self.panic if error else self.exit)
        return True

    def _stop_on_loop_error(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Textual does not see a fault in a plain callback, and would carry on."""
        if error := context.get("exception"):
            self.stop(error)

    def _handle_exception(self, error: Exception) -> None:
        """Textual has no public way to stop it printing every variable, even to a club member."""
        self.stop(error.error if isinstance(error, WorkerFailed) else error)
