"""The two armies and the log, with the cursor. The keys that only look about act on this."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from core.errors import Refused
from core.game.history import History
from tui.dashboard.panels import layout, status
from tui.dashboard.panels.army import Panel
from tui.dashboard.panels.log import Log
from tui.dashboard.session import Selection, Spot
from tui.kit.lines import Box, Frame, Line, padded
from tui.kit.theme import Look

if TYPE_CHECKING:
    from tui.sheets.template_grid import Picture


class View:
    def __init__(self, history: History) -> None:
        self._history = history
        self._panels = (Panel(history.game, 0), Panel(history.game, 1))
        self._active = 0
        self.log = Log()

    def follow(self, history: History) -> None:
        self._history = history
        for panel in self._panels:
            panel.reset(history.game)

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

    def arrange(self, width: int, height: int, urgent: int) -> dict[str, layout.Area]:
        return layout.arrange(width, height, self._active, urgent)

    def draw(
        self,
        areas: dict[str, layout.Area],
        look: Look,
        watching: bool,
        detail: list[Line],
        urgent: list[Line],
        prompt: list[Line],
    ) -> Frame:
        """`urgent` is what the player must read now. It takes the place of the detail."""
        log = areas["log"]
        lines: dict[str, Sequence[Line]] = {
            "bar": [status.bar(self._history.game, areas["bar"].width, watching)],
            "detail": detail,
            "log": self.log.lines(self._history.entries, log.width, log.height),
            "prompt": prompt,
        }
        for panel in self._panels:
            name = f"army-{panel.side.letter}"
            if area := areas.get(name):
                lines[name] = panel.lines(area.width, area.height, panel is self.panel, look)
        log_is_beside = log.x > 0
        if urgent and log_is_beside:
            lines["detail"] = urgent
        elif urgent:
            # It goes next to the prompt, and the log moves up to make room.
            split = areas["detail"].height
            room = split + log.height
            both = [*padded((), room), *filter(None, lines["log"]), *urgent[:room]][-room:]
            lines["detail"], lines["log"] = both[:split], both[split:]
        return {
            name: Box(area.x, area.y, area.width, padded(lines[name], area.height))
            for name, area in areas.items()
        }

    def draw_picture(
        self,
        picture: Picture,
        size: tuple[int, int],
        look: Look,
        urgent: list[Line],
        prompt: list[Line],
    ) -> Frame:
        """A template's grid takes the room of both armies."""
        from tui.sheets import template_grid

        width, height = size
        areas = layout.around_picture(width, height, template_grid.wanted_height(picture))
        lines: dict[str, Sequence[Line]] = {
            "bar": [status.bar(self._history.game, width, watching=False)],
            "army-a": template_grid.picture_lines(picture, width, areas["army-a"].height, look),
            "detail": urgent,
            "prompt": prompt,
        }
        return {
            name: Box(area.x, area.y, area.width, padded(lines[name], area.height))
            for name, area in areas.items()
        }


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
