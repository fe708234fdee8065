"""The real Textual app with no terminal, stepped from a test that is not async."""

import asyncio
from contextlib import suppress

from textual import events
from textual.geometry import Size

from tui.app import Dashboard, EndphaseApp
from tui.kit.theme import UNICODE
from tui.kit.widgets import LineWidget
from tui.screens.sitting import open_save
from tui.terminal.driver import Arrived
from tui.terminal.sequences import Click, NotEscape, Paste, Wheel

STILL_RUNNING = []


class _App(EndphaseApp):
    next_letter_within = 0  # Letters are typed together only if they are sent together.

    def start_background_work(self):
        """The test says when that happens, with `catch_up` and `work`."""

    def in_the_background(self, task):
        """Whatever it would load is loaded when it is wanted."""


class Running:
    """It has a loop of its own, which runs only within its methods, until the app is still."""

    def __init__(self, first, keymap=None, look=UNICODE, size=(80, 24), opening=lambda: None):
        self.app = _App(first, keymap, look, opening=opening)
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self.app.run_async(headless=True, size=size))
        STILL_RUNNING.append(self)
        self._settle()

    async def _still(self):
        app, calm = self.app, 0
        while calm < 3 and not self._task.done():
            await asyncio.sleep(0)
            if app.is_leaving:
                await self._task
            elif app._dom_ready:
                await app.settled()
                # Textual would wait for its next frame.
                app._check_resize()
                screen = app.screen
                is_due = screen._layout_required or screen._dirty_widgets or screen._callbacks
                with app._context():
                    screen._on_timer_update()
                calm = 0 if is_due or app._has_input.is_set() else calm + 1

    def _settle(self):
        self._loop.run_until_complete(self._still())
        crash, self.app.crash = self.app.crash, None
        if crash:
            raise crash

    def close(self):
        if self not in STILL_RUNNING:
            return
        STILL_RUNNING.remove(self)
        if not self._task.done():
            self.app.stop()
        try:
            self._settle()
        finally:
            for task in asyncio.all_tasks(self._loop):
                task.cancel()
                with suppress(asyncio.CancelledError):
                    self._loop.run_until_complete(task)
            self._loop.close()

    @property
    def pages(self):
        """The stack of screens. It is empty once the app has ended."""
        return [] if self.app.is_leaving else self.app.screen_stack

    def look_like(self, look):
        self.app.look = look
        self.call(lambda: [each.refresh() for each in self.app.screen.query(LineWidget)])

    def call(self, function):
        """Runs it within the app, as an action would be run."""

        def attempt():
            with self.app.top.attempt():
                function()

        self.app.call_later(attempt)
        self._settle()

    def push(self, make_screen):
        self.call(lambda: self.app.push_screen(make_screen()))
        return self.app.screen

    def send(self, *inputs):
        """They arrive at once, as in one read of the terminal."""
        if self.pages:
            self.app.post_message(Arrived(list(inputs)))
            self._settle()

    def press(self, key):
        self.send(key)

    def paste(self, text):
        self.send(Paste(text))

    def click(self, x, y):
        self.send(Click(x, y))

    def scroll(self, x, y, by):
        self.send(*[Wheel(x, y, 1 if by > 0 else -1)] * abs(by))

    def take_back_escape(self):
        self.send(NotEscape())

    def catch_up(self):
        self.call(self.app.top.catch_up)

    def work(self, most=10**6):
        """Does the top screen's long jobs, for at most so many of their moments."""
        for _ in range(most):
            if not self.app.top.work():
                self.call(lambda: None)
                if not self.app.top.work():
                    return

    def get_ready(self):
        """As the app does once it is idle."""
        while self.app.top.get_ready():
            pass

    def resize(self, width, height):
        if self.pages and self.app.size != (width, height):
            size = Size(width, height)
            self.app.post_message(events.Resize(size, size))
            self._settle()

    def lines(self):
        """The toned lines of the top screen's own widgets, before they are cut to fit."""
        widgets = self.app.screen.query(LineWidget)
        return [line for each in widgets if each.region for line in each.draw(*each.size)]

    def strips(self, width=80, height=24):
        """What Textual's compositor makes of the widgets."""
        self.resize(width, height)
        self._settle()
        with self.app._context():
            return self.app.screen._compositor.render_strips()


class Board:
    """A running dashboard, with its dialogue's `game`, `session`, `prompt` and `seat` at hand."""

    def __init__(self, running, dashboard):
        self._running, self.screen = running, dashboard

    def __getattr__(self, name):
        dialogue = self.screen.dialogue
        return getattr(dialogue if hasattr(dialogue, name) else self.screen, name)

    def catch_up(self):
        self._running.call(self.screen.catch_up)


def board_of(save, keymap=None, look=UNICODE, **more):
    dashboard = Dashboard(open_save(save, **more))
    running = Running(dashboard, keymap, look)
    return running, Board(running, dashboard)
