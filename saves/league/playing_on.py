"""Takes what was scored after the result off an older save's score, without a replay.

From format 4 a save's summary has the score of its result. Before that it had only the latest.
"""

from typing import NamedTuple

import msgspec

from core.game.events import SITS_DOWN, SideIndex
from saves.journal import disk, format


class _Event(msgspec.Struct, gc=False):
    event: str
    side: SideIndex | None = None
    vp: float = 0


class _Line(msgspec.Struct, gc=False):
    verb: str
    events: tuple[_Event, ...] = ()
    correction: bool = False


_LINES = msgspec.json.Decoder(_Line)


class _Since(NamedTuple):
    is_later_turn: bool = False
    gained: tuple[float, float] = (0, 0)
    is_corrected: bool = False


class PlayingOn:
    """It is given a save's lines from the last that gave a result."""

    def __init__(self) -> None:
        self._done: list[_Since] = []
        self._undone: list[_Since] = []
        self._is_plain = True

    def take(self, lines: bytes) -> None:
        try:
            for line in _LINES.decode_lines(lines.strip(disk.PADDING)):
                self._take_line(line)
        except (*format.UNREADABLE, IndexError):
            self._is_plain = False

    def _take_line(self, line: _Line) -> None:
        if line.verb == "undo":
            self._undone.append(self._done.pop())
            self._is_plain = self._is_plain and bool(self._done)
        elif line.verb == "redo":
            self._done.append(self._undone.pop())
        elif line.verb != SITS_DOWN:
            self._done.append(_after(self._done[-1] if self._done else _Since(), line))

    def scores_of_result(self, scores: tuple[float, float]) -> tuple[float, float] | None:
        """None if an undo or a correction may have touched the result: that takes a replay."""
        if not (self._is_plain and self._done) or self._done[-1].is_corrected:
            return None
        first, second = self._done[-1].gained
        return round(scores[0] - first, 4), round(scores[1] - second, 4)


def _after(since: _Since, line: _Line) -> _Since:
    is_later_turn, gained = since.is_later_turn, list(since.gained)
    for event in line.events:
        if event.event == "won":
            is_later_turn, gained = False, [0, 0]
        elif event.event == "turnbegan":
            is_later_turn = True
        elif event.event == "scored" and is_later_turn and event.side is not None:
            gained[event.side] += event.vp
    return _Since(is_later_turn, (gained[0], gained[1]), since.is_corrected or line.correction)
