"""The Textual app: it hands keys to the top page, and that page's lines to the widgets."""

import asyncio
import threading
from importlib import import_module
from typing import Any

from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.screen import Screen

from tui.kit.screen import Stack
from tui.terminal.messages import Arrived, Continued
from tui.terminal.sequences import Click, Input, Joined, NotEscape, Notice, Paste, Wheel
from tui.terminal.updates import Updates
from tui.terminal.widgets import Lines

POLL = 0.08  # Other seats' entries are looked for after so many seconds.
BOXES = ("bar", "army-a", "army-b", "card", "detail", "log", "prompt", "page")
_WANTED_SOON = (
    "core.controller.phase_controller",
    "tui.dashboard.handlers",
    "tui.dashboard.entering",
    "tui.dashboard.prompts.weapon",
)


class _BareScreen(Screen[None], inherit_css=False, inherit_bindings=False):
    """Textual's own style sheets take long to parse, and nothing here uses them."""


class EndphaseApp(App[None], inherit_bindings=False, inherit_css=False):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = """
    _BareScreen { background: ansi_default; color: ansi_default; }
    Lines { position: absolute; }
    """

    def __init__(self, stack: Stack, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver_class, ansi_color=True)
        self.animation_level = "none"
        self._disable_tooltips = self._disable_notifications = True
        self.stack = stack
        self.boxes = {name: Lines(name, stack.look) for name in BOXES}
        self.crash: BaseException | None = None
        self._updates = Updates()
        self._draw_due = False
        self._painted = threading.Event()
        self._working: asyncio.TimerHandle | None = None
        self._finished = threading.Event()

    def get_default_screen(self) -> Screen[None]:
        return _BareScreen(id="_default")

    def compose(self) -> ComposeResult:
        self._draw()
        yield from self.boxes.values()

    def on_load(self) -> None:
        asyncio.get_running_loop().set_exception_handler(self._on_loop_error)

    def on_ready(self) -> None:
        # A page's long jobs wait until now, so that they cannot hold up the first frame.
        self._painted.set()
        self._start_work()

    def on_mount(self) -> None:
        threading.Thread(target=self._watch, name="watch", daemon=True).start()

    def on_unmount(self) -> None:
        self._finished.set()

    def on_resize(self, event: events.Resize) -> None:
        self._repaint()
        self._draw_soon()

    async def on_event(self, event: events.Event) -> None:
        # Keys skip Textual's bindings and focus, so those typed ahead reach the right prompt.
        if isinstance(event, Arrived):
            self._take(event.inputs)
        elif isinstance(event, Continued):
            self._repaint()
        elif isinstance(event, events.Key):  # Only Textual's own drivers send these two.
            self._take([_key_name(event)])
        elif isinstance(event, events.Paste):
            self._take([Paste(event.text)])
        else:
            await super().on_event(event)

    def _take(self, inputs: list[Input]) -> None:
        for each in inputs:
            if each == "ctrl+l" and not self.stack.keymap.action("ctrl+l"):
                self._repaint()
            else:
                hand_over(each, self.stack)
        if self.message_queue_size:
            self._draw_soon()
        else:
            self._draw()

    def _repaint(self) -> None:
        self._updates.forget()
        self.screen.refresh()

    def _display(self, screen: Screen[Any], renderable: Any) -> None:
        if isinstance(renderable, ChopsUpdate | LayoutUpdate):
            self._updates.add(renderable)
            renderable = self._updates
        super()._display(screen, renderable)

    def stop_on(self, error: BaseException) -> None:
        """Ends the app tidily after a fault, and keeps it as `crash`. Any thread may call this."""
        self.crash = self.crash or error
        if self._loop is not None and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self.panic)

    def _on_loop_error(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Textual does not see a fault in a timer or a callback, and would carry on."""
        if error := context.get("exception"):
            self.stop_on(error)

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Textual would first lay out every variable, and a game's pieces lead on for ever."""
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with every variable, even to a club member."""

    def _catch_up(self) -> None:
        self.stack.attempt(lambda page: page.catch_up())
        self._draw_soon()

    def _watch(self) -> None:
        """A sleeping thread costs far less than a timer in the event loop."""
        # The first frame does not need these modules, and the first entry should not wait for them.
        self._painted.wait(POLL * 20)
        if not self._finished.wait(POLL):
            for name in _WANTED_SOON:
                import_module(name)
        while not self._finished.wait(POLL):
            if any(page.stale() for page in self.stack.pages[-1:]):
                self.call_later(self._catch_up)

    def _draw_soon(self) -> None:
        """Draws after the keys that are waiting, so that a held key builds up no backlog."""
        if not self._draw_due:
            self._draw_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._draw_due = False
        if not self.stack.pages:
            self.exit()
            return
        frame = self.stack.draw(*self.size)
        moved = [widget.show(frame.get(name)) for name, widget in self.boxes.items()]
        if any(moved) or not self._updates.knows_the_screen(self.size):
            for widget in self.boxes.values():
                widget.drop_changes()
            self.screen.refresh(layout=True)
        else:
            self._paint_changes()
        self._start_work()

    def _paint_changes(self) -> None:
        """Textual's compositor would draw every row of every widget again, and a frame later."""
        changes = [change for widget in self.boxes.values() for change in widget.take_changes()]
        for change in changes:
            self._updates.add_strip(*change)
        if changes:
            self._display(self.screen, self._updates)

    def _start_work(self) -> None:
        is_free = self._painted.is_set() and self._working is None
        if is_free and self.stack.pages and self.stack.pages[-1].work():
            self._work_later()

    def _work_later(self) -> None:
        self._working = asyncio.get_running_loop().call_later(0.001, self._work)

    def _work(self) -> None:
        self._working = None
        if self.stack.pages and self.stack.pages[-1].work():
            self._work_later()
        else:
            self._draw_soon()


def hand_over(meant: Input, stack: Stack) -> None:
    match meant:
        case str():
            stack.press(meant)
        case Click(x, y):
            stack.click(x, y)
        case Wheel(x, y, by):
            stack.scroll(x, y, by)
        case Joined(keys):
            stack.press_after_escape(keys)
        case Notice(text):
            stack.tell(text)
        case NotEscape():
            stack.take_back_escape()
        case Paste(text):
            stack.paste(text)


def _key_name(event: events.Key) -> str:
    if event.is_printable and event.character:
        return event.character
    return {"ctrl+j": "enter", "ctrl+h": "backspace"}.get(event.key, event.key)
