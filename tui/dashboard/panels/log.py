"""The dice log. Only the entries in view are ever wrapped."""

from core.game.events import Entry
from tui.dashboard.panels.brief import brief_lines
from tui.kit.lines import Line, plain
from tui.kit.theme import Look

_LOOK_BACK = 200  # Seats are named if so many entries are not all from one.
_MOST_KEPT = 256


class Log:
    def __init__(self) -> None:
        self._back = 0  # It is scrolled back by so many lines.
        self._held_at: int | None = None  # Entries after this one do not move a scrolled log.
        self._page = 1
        self._several_seats = False
        self._known: dict[object, tuple[Entry, tuple[Line, ...]]] = {}

    def follow(self, entries: list[Entry], own: str) -> None:
        """`own` is this seat's name, and is empty for a watcher."""
        seats = {entry.seat for entry in entries[-_LOOK_BACK:]} | {own}
        self._several_seats = len(seats - {""}) > 1

    def _lines_of(self, entry: Entry, width: int, look: Look) -> tuple[Line, ...]:
        key = (entry.number, width, self._several_seats, look)
        if key not in self._known or self._known[key][0] is not entry:
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            self._known[key] = entry, brief_lines(entry, width, self._several_seats, look)
        return self._known[key][1]

    def scroll(self, pages: int, entries: list[Entry]) -> None:
        self.scroll_lines(pages * self._page, entries)

    def scroll_lines(self, back: int, entries: list[Entry]) -> None:
        self._back = max(0, self._back + back)
        self._held_at = (self._held_at or len(entries)) if self._back else None

    def to_end(self) -> None:
        self._back, self._held_at = 0, None

    def lines(self, entries: list[Entry], width: int, height: int, look: Look) -> list[Line]:
        """There may be fewer than `height`."""
        self._page = max(1, height - 1)
        lines: list[Line] = []
        for place in reversed(range(min(self._held_at or len(entries), len(entries)))):
            lines[:0] = self._lines_of(entries[place], width, look)
            if len(lines) >= height + self._back:
                break
        self._back = min(self._back, max(0, len(lines) - height))
        view = lines[: len(lines) - self._back][-height:]
        if self._back:
            view[-1] = plain(" (scrolled back: later lines follow)", "cursor")
        else:
            self._held_at = None
        return view
