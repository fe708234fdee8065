"""A page turns keys into actions and its state into boxes of lines. The app shows the top one."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from core.errors import Refused
from tui.kit.keys import Keymap
from tui.kit.lines import Box, Frame, padded, plain, wrap
from tui.kit.theme import UNICODE, Look

if TYPE_CHECKING:
    from core.odds.exact import Working

T = TypeVar("T")

SMALLEST = (40, 12)
WORK_SLICE = 0.001


class Page:
    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.message = ""  # a refusal or a notice, shown until the next key

    def press(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Frame:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        self.message = "Pasted text is taken only in a prompt."

    def stale(self) -> bool:
        """Whether something outside has changed. It is called often, on another thread."""
        return False

    def catch_up(self) -> None:
        """Takes in that change."""

    def work(self) -> bool:
        """Does a moment of a long sum. False if there was none to do."""
        return False

    def close(self) -> None:
        """Lets go of files."""


class Stack:
    def __init__(self, keymap: Keymap | None = None, look: Look = UNICODE) -> None:
        self.keymap = keymap or Keymap()
        self.look = look
        self.pages: list[Page] = []
        self.too_small = False
        self.last_words = ""  # a refusal that came as the last page closed

    def push(self, page: Page) -> None:
        self.pages.append(page)

    def pop(self) -> None:
        self.pages.pop().close()

    def pop_to(self, depth: int) -> None:
        while len(self.pages) > depth:
            self.pop()

    def attempt(self, action: Callable[[Page], None]) -> None:
        """Does something to the top page, which shows any refusal."""
        try:
            if self.pages:
                action(self.pages[-1])
        except Refused as refusal:
            if self.pages:
                self.pages[-1].message = str(refusal)
            else:
                self.last_words = str(refusal)

    def press(self, key: str) -> None:
        if key == "ctrl+c" or (self.too_small and self.keymap.action(key) == "quit"):
            self.attempt(lambda _: self.pop_to(0))
        elif self.pages and not self.too_small:  # nothing is entered unseen
            self.pages[-1].message = ""
            self.attempt(lambda page: page.press(key))

    def draw(self, width: int, height: int) -> Frame:
        self.too_small = width < SMALLEST[0] or height < SMALLEST[1]
        if not self.too_small:
            return self.pages[-1].draw(width, height)
        text = "Window too small: Endphase needs {}x{}. The game is safe.".format(*SMALLEST)
        return {"page": Box(0, 0, width, padded(map(plain, wrap(text, max(4, width))), height))}


class Job(Generic[T]):
    """A long sum, done a moment at a time between keys."""

    def __init__(self, working: Working[T]) -> None:
        self._working: Working[T] | None = working
        self.result: T | None = None
        self.refusal = ""
        self.work()

    def work(self) -> bool:
        """True also of the moment that ends it, whose result has yet to be drawn."""
        if self._working is None:
            return False
        deadline = time.perf_counter() + WORK_SLICE
        try:
            while time.perf_counter() < deadline:
                next(self._working)
        except StopIteration as stop:
            self.result, self._working = stop.value, None
        except Refused as refusal:
            self.refusal, self._working = str(refusal), None
        return True
