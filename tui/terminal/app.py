"""The Textual app: it hands keys to the top page, and that page's lines to the widgets."""

import asyncio
import threading
from collections.abc import Callable
from importlib import import_module

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver

from tui.kit.page import Page, Stack
from tui.terminal.widgets import Lines

POLL = 0.08  # seconds between looks for other seats' entries
BOXES = ("bar", "army-a", "army-b", "detail", "log", "prompt", "page")


class EndphaseApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = """
    Screen { overflow: hidden hidden; background: ansi_default; color: ansi_default; }
    Lines { position: absolute; }
    """

    def __init__(self, stack: Stack, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver_class, ansi_color=True)
        self.animation_level = "none"
        self.stack = stack
        self.boxes = {name: Lines(name, stack.look) for name in BOXES}
        self._draw_due = False
        self._working: asyncio.TimerHandle | None = None
        self._finished = threading.Event()

    def compose(self) -> ComposeResult:
        self._draw()
        yield from self.boxes.values()

    def on_mount(self) -> None:
        threading.Thread(target=self._watch, name="watch", daemon=True).start()

    def on_unmount(self) -> None:
        self._finished.set()

    def on_resize(self, event: events.Resize) -> None:
        self._draw_soon()

    async def on_event(self, event: events.Event) -> None:
        # Keys skip Textual's bindings and focus, so those typed ahead reach the right prompt.
        if isinstance(event, events.Key):
            self.stack.press(_name(event))
            self._draw_soon()
        elif isinstance(event, events.Paste):
            self._with_page(lambda page: page.paste(event.text))
        else:
            await super().on_event(event)

    def _with_page(self, action: Callable[[Page], None]) -> None:
        self.stack.attempt(action)
        self._draw_soon()

    def _watch(self) -> None:
        """A sleeping thread costs far less than a timer in the event loop."""
        # Not needed for the first frame, but the first volley should not wait for it either.
        if not self._finished.wait(POLL * 3):
            import_module("tui.dashboard.prompts.weapon")
        while not self._finished.wait(POLL):
            if any(page.stale() for page in self.stack.pages[-1:]):
                self.call_later(self._with_page, lambda page: page.catch_up())

    def _draw_soon(self) -> None:
        """After the keys that are waiting, so that a held key builds up no backlog."""
        if not self._draw_due:
            self._draw_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._draw_due = False
        if not self.stack.pages:
            self.exit()
            return
        frame = self.stack.draw(*self.size)
        for name, widget in self.boxes.items():
            widget.show(frame.get(name))
        if self._working is None and self.stack.pages[-1].work():
            self._work_later()

    def _work_later(self) -> None:
        self._working = asyncio.get_running_loop().call_later(0.001, self._work)

    def _work(self) -> None:
        self._working = None
        if self.stack.pages and self.stack.pages[-1].work():
            self._work_later()
        else:
            self._draw_soon()


def _name(event: events.Key) -> str:
    if event.is_printable and event.character:
        return event.character
    return {"ctrl+j": "enter", "ctrl+h": "backspace"}.get(event.key, event.key)
