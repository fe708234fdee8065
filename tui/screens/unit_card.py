"""The unit card as a page of its own."""

from core.game import reminders
from core.game.state import CardInPlay, Game, Model
from tui.kit.editor import WAYS_OUT
from tui.kit.lines import Box, Frame, Line, hint_lines, padded, paragraph, plain
from tui.kit.screen import Page, Stack
from tui.screens.sums import told
from tui.unit_card.card import card_lines


class CardPage(Page):
    def __init__(self, stack: Stack, game: Game, card: CardInPlay, models: list[Model]) -> None:
        super().__init__(stack)
        self._about = game, card, models
        self._lines: tuple[int, list[Line]] = (0, [])
        self._top, self._room = 0, 1

    def press(self, key: str) -> None:
        action = self.stack.keymap.action(key) or ""
        pages = {"fold": 1, "log-on": 1, "log-back": -1}
        if action in ("down", "up"):
            self._top += 1 if action == "down" else -1
        elif action in pages:
            self._top += pages[action] * self._room
        else:
            self.stack.pop()
            # An Enter too many must not cost the key that follows it.
            if key not in (*WAYS_OUT, "backspace", "enter") and action not in ("quit", "rules"):
                self.stack.pages[-1].press(key)

    def _of_end_phase(self, width: int) -> list[Line]:
        game = self._about[0]
        if game.phase != "end":
            return []
        due = [*reminders.of_end_phase(game, "score"), *reminders.of_end_phase(game, "end")]
        lines = [line for text in told(due) for line in paragraph(text, width, " " * 5)]
        return [plain(" Not applied in this End Phase", "ask"), *lines, ()] if due else []

    def draw(self, width: int, height: int) -> Frame:
        if self._lines[0] != width:
            own = card_lines(*self._about, width, self.stack.look)
            self._lines = width, [*self._of_end_phase(width), *own]
        lines, keys = self._lines[1], self.stack.keymap
        self._room = room = height - 1
        self._top = max(0, min(self._top, len(lines) - room))
        hints = [("Enter", "back")]
        if len(lines) > room:
            scroll = f"{keys.key('down')} {keys.key('up')} {keys.key('fold')}"
            hints.insert(0, (scroll, f"scroll ({self._top + room}/{len(lines)})"))
        shown = padded(lines[self._top : self._top + room], room)
        return {"page": Box(0, 0, width, (*shown, *hint_lines(hints, width)))}
