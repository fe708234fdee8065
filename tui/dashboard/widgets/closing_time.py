"""The time left before the hall closes. It is worked out once a minute, and once a turn."""

import time
from collections.abc import Callable
from typing import NamedTuple

from core.game.history import History
from core.notation import clock
from core.views import pace


class TimeLeft(NamedTuple):
    wordings: tuple[str, ...] = ()  # The fullest comes first.
    tone: str = ""


class ClosingTime:
    def __init__(self, now: Callable[[], float] = time.time) -> None:
        self._now = now
        self._as_of: tuple[int, int, int, bool] | None = None
        self._left = TimeLeft()

    def has_moved_on(self) -> bool:
        return self._as_of is not None and self._as_of[0] != self._now() // 60

    def left(self, history: History) -> TimeLeft:
        game, now = history.game, self._now()
        if game.settings.closing is None or game.ended:
            self._as_of = None
            return TimeLeft()
        as_of = int(now // 60), game.settings.closing, game.turn, game.phase == "end"
        if as_of != self._as_of:
            self._as_of, self._left = as_of, _time_left(history, game.settings.closing, now)
        return self._left


def _time_left(history: History, closing: int, now: float) -> TimeLeft:
    local, game = time.localtime(now), history.game
    minutes = clock.minutes_left(closing, local.tm_hour * 60 + local.tm_min)
    if not minutes:
        return TimeLeft(("time is up",), "ask")
    left = f"{minutes // 60}h{minutes % 60:02}" if minutes >= 60 else f"{minutes}m"
    is_last = game.turn == game.settings.turns
    fits = None if is_last else pace.another_turn_fits(history, now, minutes * 60)
    if fits is None:
        return TimeLeft((f"{left} left", left))
    if fits:
        return TimeLeft((f"{left} left, another turn fits", f"{left}, turn fits", left))
    return TimeLeft((f"{left} left, no time for another turn", f"{left}, last turn", left), "ask")
