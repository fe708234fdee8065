"""Keys that may not have been meant: those that do nothing, capitals, and those typed blind."""

import time
from collections.abc import Callable
from functools import partial

from core.errors import Refused
from core.text import quoted
from tui.dashboard.prompts.prompt import MORE, Outcome, Prompt, Show, Stay
from tui.dashboard.session import Session
from tui.kit.editor import WAYS_OUT
from tui.kit.keys import is_stray, unbound

_SAME_BREATH = 1.0  # A key that comes within so many seconds of another was typed with it.
_LEFT_LYING = 2.0


class TypedAhead:
    """The player may be looking at the dice, and go on typing for a question that has gone."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.held = ""  # While this says why a prompt has closed, every key is held back.
        self.follows_a_result = False  # The key before this one was a digit that ended an entry.
        self._clock = clock
        self._expects_enter = False
        self._said_at: float | None = None
        self._surplus_at: float | None = None
        self._failed_move = ""
        self._last_key_at = self._pause = 0.0  # So many seconds came before the latest key.

    def hold(self, why: str) -> None:
        self.held = f"{why.rstrip('.')}. Enter or Esc goes on."

    def answered(self, spares_an_enter: bool, ends_a_said_entry: bool) -> None:
        self._expects_enter = spares_an_enter
        self._said_at = self._clock() if ends_a_said_entry else None

    def passes_over(self, key: str) -> bool:
        expected, self._expects_enter = self._expects_enter, False
        self.follows_a_result = expected and self._said_at is not None
        if not self.held:
            return expected and key == "enter"
        if key in ("enter", *WAYS_OUT):
            self.held = ""
        return True

    def has_left_digits_lying(self, key: str) -> bool:
        """Digits that ran on from a finished entry, and that no key then followed, are no count."""
        now, said_at, surplus_at = self._clock(), self._said_at, self._surplus_at
        self._said_at = self._surplus_at = None
        self._last_key_at, self._pause = now, now - self._last_key_at
        if key.isdigit() and said_at is not None and now - said_at < _SAME_BREATH:
            self._said_at = self._surplus_at = now
        return surplus_at is not None and now - surplus_at > _LEFT_LYING

    @property
    def came_after_a_wait(self) -> bool:
        return self._pause > _LEFT_LYING

    def moved(self, failure: str = "") -> None:
        self._failed_move = failure

    def check_cursor(self, key: str) -> None:
        """After a move that failed, the next key was meant for another row."""
        failure, self._failed_move = self._failed_move, ""
        if failure:
            raise Refused(f"{failure}, so {quoted(key)} was not entered")


def press_in(prompt: Prompt, session: Session, key: str) -> Outcome:
    """Gives the prompt a key, and a hint if it ignores a stray one."""
    if key == MORE and not prompt.takes_text and MORE not in dict(prompt.hints(session)):
        from tui.screens.help import HelpScreen

        return Show(partial(HelpScreen, session.game, prompt.hints(session)))
    if not is_stray(key):
        return prompt.press(session, key)
    before = prompt.all_it_shows(session)
    outcome = prompt.press(session, key)
    is_still = isinstance(outcome, Stay) and outcome == Stay()
    if is_still and prompt.all_it_shows(session) == before:
        return Stay(unbound(session.keymap, key))
    return outcome
