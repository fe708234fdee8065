"""The two armies and the log, with the cursor. The keys that only look about act on this."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from core.army.template import Place
from core.errors import Refused
from core.game.events import Entry, ModelChanged, Rolled
from core.game.history import History
from core.game.state import CardInPlay, Game
from tui.dashboard.session import Selection, Spot
from tui.dashboard.widgets import status
from tui.dashboard.widgets.army_panel import Panel
from tui.dashboard.widgets.closing_time import ClosingTime
from tui.dashboard.widgets.dice_log import Log
from tui.dashboard.widgets.side_card import side_card
from tui.kit import layout
from tui.kit.lines import Box, Frame, Line, padded
from tui.kit.theme import Look

if TYPE_CHECKING:
    from tui.unit_card.template_grid import Picture


class Words(NamedTuple):
    """The lines that the page supplies."""

    detail: list[Line]
    urgent: list[Line]  # The player must read these now.
    tip: list[Line]
    prompt: list[Line]


def _cards_touched(game: Game, entry: Entry) -> list[CardInPlay] | None:
    """The cards whose rows a plain casualty changes. None if the entry may have changed any."""
    if not entry.events or not all(
        isinstance(each, Rolled | ModelChanged) for each in entry.events
    ):
        return None
    models = (game.models[each.model] for each in entry.events if isinstance(each, ModelChanged))
    return [card for model in models for card in model.card.group]


def _frame(areas: dict[str, layout.Area], lines: dict[str, Sequence[Line]]) -> Frame:
    return {
        name: Box(area.x, area.y, area.width, padded(lines[name], area.height))
        for name, area in areas.items()
    }


class View:
    def __init__(self, history: History) -> None:
        self._history, self._game = history, history.game
        self._panels = (Panel(history.game, 0), Panel(history.game, 1))
        self._active = 0
        self.log = Log()
        self.closing_time = ClosingTime()
        self._cards: dict[object, list[Line]] = {}
        self._areas: dict[str, layout.Area] = {}
        self._urgent_top = 0
        self._followed = len(history.entries)

    def follow(self, history: History, game: Game, seat: str) -> None:
        is_one_more = history is self._history and len(history.entries) == self._followed + 1
        touched = _cards_touched(history.game, history.entries[-1]) if is_one_more else None
        self._history, self._followed = history, len(history.entries)
        self._game = game
        self._cards.clear()
        self.log.follow(history, seat)
        for panel in self._panels:
            if touched is None:
                panel.reset(game)
            for card in touched or ():
                panel.forget(card)

    @property
    def panel(self) -> Panel:
        return self._panels[self._active]

    @property
    def selection(self) -> Selection | None:
        row = self.panel.row
        return row and Selection(row.address, row.name, row.models)

    @property
    def cursor(self) -> Spot:
        row = self.panel.row
        return Spot(self._active, self.panel.place[0], row.address if row else "")

    def move_to(self, spot: Spot) -> None:
        self._active = spot.side
        if spot.card is not None:
            self.panel.select(spot.card, spot.address, spot.unfold)

    def go_to_card(self, number: int) -> None:
        side = self.panel.side
        if not number:
            self.panel.select(0)
        elif card := self._history.game.cards.get(f"{side.letter}{number}"):
            self.panel.select(side.cards.index(card))
        else:
            raise Refused(f"there is no card {number}: this army has {len(side.cards)}")

    def scroll_log(self, pages: int) -> None:
        self.log.scroll(pages, self._history.entries)

    def arrange(self, width: int, height: int) -> dict[str, layout.Area]:
        rows = max(panel.rows_wanted for panel in self._panels)
        return layout.arrange(width, height, self._active, rows)

    def bar(self, width: int, watching: bool, look: Look) -> Line:
        time_left = self.closing_time.left(self._history)
        return status.bar(self._history.game, width, watching, look, time_left)

    def draw(
        self, areas: dict[str, layout.Area], look: Look, watching: bool, words: Words
    ) -> Frame:
        log = areas["log"]
        lines: dict[str, Sequence[Line]] = {
            "bar": [self.bar(areas["bar"].width, watching, look)],
            "detail": words.detail,
            "prompt": words.prompt,
        }
        for panel in self._panels:
            name = f"army-{panel.side.letter}"
            if area := areas.get(name):
                lines[name] = panel.lines(area.width, area.height, panel is self.panel, look)
        if area := areas.get("card"):
            lines["card"] = self._card_lines(area, look)
        split = areas["detail"].height
        # What is urgent goes next to the prompt. It takes the detail's room only if it needs it.
        takes_detail = len(words.urgent or words.tip) > log.height - 2
        room = log.height + split if takes_detail else log.height
        last = (words.urgent or (words.tip if len(words.tip) < room else []))[:room]
        entries = self._history.entries
        earlier = (
            self.log.lines(entries, log.width, room - len(last), look) if room > len(last) else []
        )
        both = [*padded(earlier, room - len(last)), *last]
        lines["log"] = both[-log.height :]
        if takes_detail:
            lines["detail"] = both[:split]
        self._urgent_top = log.y + log.height - len(last)
        self._areas = areas
        return _frame(areas, lines)

    def _card_lines(self, area: layout.Area, look: Look) -> Sequence[Line]:
        row, card = self.panel.row, self.panel.card
        if row is None or card is None:
            return []
        key = (row.address, area, look)
        if key not in self._cards:
            self._cards[key] = side_card(self._game, card, row.models, area, look)
        return self._cards[key]

    def click(self, box: str, line: int) -> None:
        if box in ("army-a", "army-b"):
            self._active = ("army-a", "army-b").index(box)
            self.panel.select_line(line)

    def square_at(self, picture: Picture, box: str, x: int, y: int) -> Place | None:
        from tui.unit_card import template_grid

        area = self._areas["army-a"]
        return (
            template_grid.place_at(picture, area.width, area.height, x, y)
            if box == "army-a"
            else None
        )

    def urgent_line(self, box: str, line: int) -> int:
        """Which of the urgent lines a line of a box was, when last drawn. It may be negative."""
        return self._areas[box].y + line - self._urgent_top if box in ("log", "detail") else -1

    def draw_picture(
        self,
        picture: Picture,
        size: tuple[int, int],
        look: Look,
        urgent: list[Line],
        prompt: list[Line],
    ) -> Frame:
        """A template's grid takes the room of both armies."""
        from tui.unit_card import template_grid

        width, height = size
        self._areas = areas = layout.around_picture(
            width, height, template_grid.wanted_height(picture)
        )
        lines: dict[str, Sequence[Line]] = {
            "bar": [self.bar(width, False, look)],
            "army-a": template_grid.picture_lines(picture, width, areas["army-a"].height, look),
            "detail": urgent,
            "prompt": prompt,
        }
        return _frame(areas, lines)


# The number is the count that was typed before the key, or 0.
MOVES: dict[str, Callable[[View, int], None]] = {
    "down": lambda view, count: view.panel.move(count or 1),
    "up": lambda view, count: view.panel.move(-(count or 1)),
    "other-army": lambda view, _: view.move_to(Spot(1 - view.cursor.side)),
    "card": View.go_to_card,
    "last-card": lambda view, _: view.panel.select(max(0, len(view.panel.side.cards) - 1)),
    "fold": lambda view, _: view.panel.fold(),
    "log-back": lambda view, _: view.scroll_log(1),
    "log-on": lambda view, _: view.scroll_log(-1),
}
