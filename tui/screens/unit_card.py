"""The unit card as a screen of its own."""

import time
from typing import ClassVar

from textual.binding import BindingType

from core.game import reminders
from core.game.state import CardInPlay, Game, Model
from tui.kit.hints import hint_lines
from tui.kit.lines import Line, paragraph, plain
from tui.kit.screen import bound
from tui.screens.reader import Scrolling
from tui.unit_card.card import card_lines, told

_UNREAD = 2.0  # A key that comes within so many seconds was typed without looking.


class UnitCardScreen(Scrolling):
    BINDINGS: ClassVar[list[BindingType]] = [bound("rules", "back")]

    def __init__(
        self, game: Game, card: CardInPlay, models: list[Model], may_be_a_slip: bool = False
    ) -> None:
        super().__init__()
        self._about = game, card, models
        self._passes_keys_until = time.monotonic() + _UNREAD * may_be_a_slip

    def unbound_key(self, key: str) -> None:
        """An Enter too many must not cost the key that follows it."""
        if self.top or time.monotonic() >= self._passes_keys_until:
            super().unbound_key(key)
        else:
            self.app.pop_screen()
            self.host.press(key)

    def _of_end_phase(self, width: int) -> list[Line]:
        game = self._about[0]
        if game.phase != "end":
            return []
        due = [*reminders.of_end_phase(game, "score"), *reminders.of_end_phase(game, "end")]
        lines = [line for text in told(due) for line in paragraph(text, width, " " * 5)]
        return [plain(" Not applied in this End Phase", "ask"), *lines, ()] if due else []

    def lay_out(self, width: int) -> list[Line]:
        return [*self._of_end_phase(width), *card_lines(*self._about, width, self.look)]

    def framed(self, width: int, height: int) -> list[Line]:
        text, where = self.in_view(height - 1), self.progress()
        hints = [(self.scroll_keys(), f"scroll {where}")] if where else []
        return [*text, *hint_lines([*hints, ("Enter", "back")], width)]
