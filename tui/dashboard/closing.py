"""When the closing screen covers the dashboard. It takes no key from it but Enter and Esc."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.game.events import Ended, Entry, Won
from core.game.history import History
from tui.kit.editor import WAYS_OUT
from tui.kit.hints import hint_lines
from tui.kit.keys import Keymap
from tui.kit.lines import Line, padded, paragraph
from tui.kit.screen import BaseScreen

if TYPE_CHECKING:
    from core.views.chronicle import Chronicle

# These keys open a screen of their own, or leave, so it stays up behind them.
_LOOKING = ("report", "log", "help", "scoreboard", "step-back", "step-on", "quit")


class Closing:
    def __init__(self) -> None:
        self.is_up = False
        self._last_seen: Entry | None = None
        self._chronicle: Chronicle | None = None

    def follow(self, history: History) -> None:
        """It comes up with each new result, and goes if the players play on."""
        game, is_first_look = history.game, self._last_seen is None
        self._chronicle = None
        if game.won_in_turn is None:
            self.is_up, self._last_seen = False, None
            return
        last = history.done[-1]
        if game.request:
            self.is_up, self._last_seen = False, last
        if last is not self._last_seen:
            events = (event for entry in (last, *last.revised) for event in entry.events)
            has_news = any(isinstance(event, Won | Ended) for event in events)
            self.is_up = has_news or (bool(game.ended) and (self.is_up or is_first_look))
        self._last_seen = last

    def takes(self, key: str, action: str | None, history: History) -> bool:
        if action == "finish" and history.game.ended:
            self.is_up = True
            return True
        # One 'next' too many is refused, and must not take the result off the screen.
        if not self.is_up or action in _LOOKING or (action == "next" and history.game.ended):
            return False
        self.is_up = False
        return key in (*WAYS_OUT, "enter", "backspace")

    def lines(self, history: History, width: int, height: int, screen: BaseScreen) -> list[Line]:
        from core.views.chronicle import Chronicle
        from tui.dashboard.widgets.result import closing_lines

        self._chronicle = self._chronicle or Chronicle(history)
        said = paragraph(f"! {screen.message}", width, "   ", "bold")[:3] if screen.message else []
        room = height - 1 - len(said)
        lines = padded(closing_lines(self._chronicle, width, room, screen.look), room)
        return [*lines, *said, *hint_lines(_hints(screen.keymap, history, screen.watching), width)]


def _hints(keymap: Keymap, history: History, watching: bool) -> list[tuple[str, str]]:
    listed = keymap.hints("report", "step-on") + ([] if watching else keymap.hints("undo"))
    if not (watching or history.game.ended):
        listed.append((keymap.key("next"), "play on"))
    return [*listed, ("Enter", "the armies"), *keymap.hints("quit")]
