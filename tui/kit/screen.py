"""A page turns keys into actions and its state into boxes of lines. The app shows the top one."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Generic, TypeVar

from core.errors import Refused
from saves.journal.bar import barred
from saves.journal.errors import Disturbed
from tui.kit.keys import Keymap, hinted_key
from tui.kit.lines import Box, Frame, hint_at, hint_lines, padded, paragraph, plain, wrap
from tui.kit.theme import UNICODE, Look

if TYPE_CHECKING:
    from core.rules.chances import Working

T = TypeVar("T")
WayBack = Callable[[], None]

SMALLEST = (40, 12)
WORK_SLICE = 0.001
MAYBE_ALT = "Not entered: Alt was held, or Esc came at the same instant."


class Page:
    watching = False  # Nothing can be entered on such a page, so an alert need not stop it.

    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.message = ""  # This refusal or notice shows until the next key.

    def press(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Frame:
        raise NotImplementedError

    def has_use_for_escape(self) -> bool:
        return True

    def way_back(self) -> WayBack | None:
        """Asked before each Esc: how to undo it, should it prove to be the start of an arrow key.

        If that Esc has closed this page, it is also opened again. None if that cannot be done.
        """
        return lambda: None

    def paste(self, text: str) -> None:
        self.message = "Pasted text is taken only in a prompt."

    def click(self, box_name: str, x: int, y: int) -> None:
        """A left click that is not on a key hint. It is counted from the box's top left, at 0."""

    def scroll(self, box_name: str, by: int) -> None:
        """The wheel has turned over that box, by so many notches down."""
        keymap, way = self.stack.keymap, "down" if by > 0 else "up"
        # The player may have given the arrow to another action.
        keys = (way,) if keymap.action(way) == way else keymap.keys[way][:1]
        for key in keys * abs(by):
            self.press(key)

    def stale(self) -> bool:
        """Whether something outside has changed. It is called often, on another thread."""
        return False

    def catch_up(self) -> None:
        """Takes in that change."""

    def work(self) -> bool:
        """Does a moment of a long job. False if there was none to do."""
        return False

    def close(self) -> None:
        """Lets go of files."""


class Stack:
    def __init__(self, keymap: Keymap | None = None, look: Look = UNICODE) -> None:
        self.keymap = keymap or Keymap()
        self.look = look
        self.pages: list[Page] = []
        self.too_small = False
        self.last_words = ""  # This is a refusal that came as the last page closed.
        self.alerts: list[str] = []  # These are printed again at exit, to outlast the screen.
        self._alert = ""
        self._alert_drawn = False
        self._drawn_page: Page | None = None
        self._frame: Frame = {}
        self._before_escape: tuple[list[Page], WayBack] | None = None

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
            if not self.pages:
                self.last_words = str(refusal)
                return
            self.pages[-1].message = str(refusal)
            if isinstance(refusal, Disturbed):
                self._alert, self._alert_drawn = str(refusal), False
                self.alerts.append(self._alert)

    def press(self, key: str) -> None:
        if not self.pages:
            return
        is_covered = self.too_small or self._alert_covers_page()
        if key == "ctrl+c" or (is_covered and self.keymap.action(key) == "quit"):
            self.attempt(lambda _: self.pop_to(0))
        elif is_covered:
            # Nothing is entered unseen, and a key typed ahead cannot dismiss an alert.
            if key in ("enter", "escape") and self._alert_drawn and not self.too_small:
                self._alert = ""
        else:
            pages = list(self.pages)
            way_back = pages[-1].way_back() if key == "escape" else None
            self._deliver(lambda page: page.press(key))
            self._before_escape = (pages, way_back) if way_back else None

    def press_after_escape(self, keys: Sequence[str]) -> None:
        """Alt with a key sends the same bytes as Esc and then that key, so the key enters nothing.

        It is still pressed, or the typing that a slow link sent with it would mean something else.
        """
        self._before_escape = None
        is_escape = self._has_use_for_escape()
        if is_escape:
            self.press("escape")
        if not keys:
            return
        first, *rest = keys
        with barred(MAYBE_ALT):
            self.press(first if is_escape or rest else f"alt+{first}")
        said = self.pages[-1].message if self.pages else ""
        # Where Esc had no use it was most likely Alt, so what the key began is not finished either.
        has_begun = self._has_use_for_escape() and self.keymap.action(first) != "command"
        with barred(MAYBE_ALT) if has_begun and not is_escape else nullcontext():
            for key in rest:
                self.press(key)
        if self.pages and not self.pages[-1].message:
            self.tell(said)

    def _has_use_for_escape(self) -> bool:
        return bool(self.pages) and self.pages[-1].has_use_for_escape()

    def tell(self, text: str) -> None:
        if self.pages:
            self.pages[-1].message = text

    def take_back_escape(self) -> None:
        before, self._before_escape = self._before_escape, None
        if before and self.pages and self.pages in (before[0], before[0][:-1]):
            pages, way_back = before
            self.pages[-1].message, self.pages[:] = "", pages
            self.attempt(lambda _: way_back())

    def click(self, x: int, y: int) -> None:
        if (name := self._box_at(x, y)) is None:
            return
        box = self._frame[name]
        hint = hint_at(box.lines[y - box.y], x - box.x)
        if key := hint and hinted_key(hint):
            self.press(key)
        else:
            self._deliver(lambda page: page.click(name, x - box.x, y - box.y))

    def scroll(self, x: int, y: int, by: int) -> None:
        if (name := self._box_at(x, y)) is not None:
            self._deliver(lambda page: page.scroll(name, by))

    def _box_at(self, x: int, y: int) -> str | None:
        """The box under the pointer. There is none unless the top page is what the player sees."""
        if not self.pages or self.pages[-1] is not self._drawn_page or self._alert_covers_page():
            return None
        for name, box in reversed(self._frame.items()):
            if 0 <= x - box.x < box.width and 0 <= y - box.y < len(box.lines):
                return name
        return None

    def _deliver(self, action: Callable[[Page], None]) -> None:
        self._before_escape = None
        if self._alert_drawn or not self._alert:
            self._alert = self.pages[-1].message = ""
        self.attempt(action)

    def paste(self, text: str) -> None:
        self._before_escape = None
        if not self._alert:
            self.attempt(lambda page: page.paste(text))

    def _alert_covers_page(self) -> bool:
        return bool(self._alert) and not self.pages[-1].watching

    def draw(self, width: int, height: int) -> Frame:
        self._drawn_page = None
        self.too_small = width < SMALLEST[0] or height < SMALLEST[1]
        if self.too_small:
            text = "Window too small: Endphase needs {}x{}. The game is safe.".format(*SMALLEST)
            lines = padded(map(plain, wrap(text, max(4, width))), height)
            return {"page": Box(0, 0, width, lines)}
        self._alert_drawn = True
        if self._alert_covers_page():
            words = padded(paragraph(f"! {self._alert}", width, "   ", "alarm"), height - 1)
            hints = hint_lines([("Enter", "go on"), (self.keymap.key("quit"), "quit")], width)
            return {"page": Box(0, 0, width, (*words, *hints))}
        self._drawn_page = self.pages[-1]
        self._frame = self._drawn_page.draw(width, height)
        return self._frame


class Job(Generic[T]):
    """A long sum, done a moment at a time between keys."""

    def __init__(self, working: Working[T]) -> None:
        self._working: Working[T] | None = working
        self.result: T | None = None
        self.refusal = ""
        self.work()

    def work(self) -> bool:
        """False once it is over. The last moment gives True, as its result has to be drawn."""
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
