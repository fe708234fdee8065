"""Drops the strings with which a terminal answers another program, such as its name and version.

They begin with ESC and a letter that can also be typed, so each is known by its first few keys.
"""

import re

from tui.kit.keys import ESCAPE_AND
from tui.terminal.sequences import Input

_BEGINNING = re.compile(r"P(>\||!\||[01][$+]r)|\]\d{1,4};|_G")
_LONGEST_BEGINNING = 6


class Replies:
    def __init__(self) -> None:
        self._since_escape: str | None = None
        self._is_inside = False
        self._is_ending = False

    def without_them(self, inputs: list[Input]) -> list[Input]:
        kept: list[Input] = []
        for each in inputs:
            if not self._swallows(each):
                kept.append(each)
                if self._begins_one(each):
                    # Any of its keys that came earlier than these have already been given.
                    del kept[-len(self._since_escape or "") - 1 :]
                    self._since_escape, self._is_inside = None, True
        return kept

    def _swallows(self, key: Input) -> bool:
        was_ending, self._is_ending = self._is_ending, False
        if not self._is_inside:
            return was_ending and key == "\\"
        if isinstance(key, str) and len(key) == 1:
            return True
        # It ends with BEL, or with ESC and a backslash. Any other key breaks it off.
        self._is_inside, self._is_ending = False, key == "escape"
        return key in ("escape", "ctrl+g")

    def _begins_one(self, key: Input) -> bool:
        so_far, self._since_escape = self._since_escape, None
        if key == "escape":
            self._since_escape = ""
        elif isinstance(key, str) and key.startswith(ESCAPE_AND):
            self._since_escape = key[-1]
        elif isinstance(key, str) and len(key) == 1 and so_far is not None:
            self._since_escape = so_far + key if len(so_far) < _LONGEST_BEGINNING else None
        return bool(_BEGINNING.fullmatch(self._since_escape or ""))
