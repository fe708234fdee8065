"""The dice log. Only the entries in view are ever wrapped."""

from functools import lru_cache

from core.game.events import Entry
from core.game.history import log_lines
from tui.kit.lines import Line, padded, paragraph, plain


@lru_cache(maxsize=256)
def _wrapped(text: str, width: int) -> tuple[Line, ...]:
    return tuple(paragraph(text, width, " " * 7))


class Log:
    def __init__(self) -> None:
        self._back = 0  # It is scrolled back by so many lines.
        self._held_at: int | None = None  # Entries after this one do not move a scrolled log.
        self._page = 1

    def scroll(self, pages: int, entries: list[Entry]) -> None:
        self._back = max(0, self._back + pages * self._page)
        self._held_at = (self._held_at or len(entries)) if self._back else None

    def to_end(self) -> None:
        self._back, self._held_at = 0, None

    def lines(self, entries: list[Entry], width: int, height: int) -> tuple[Line, ...]:
        self._page = max(1, height - 1)
        lines: list[Line] = []
        for place in reversed(range(min(self._held_at or len(entries), len(entries)))):
            lines[:0] = (
                line for text in log_lines(entries[place]) for line in _wrapped(text, width)
            )
            if len(lines) >= height + self._back:
                break
        self._back = min(self._back, max(0, len(lines) - height))
        view = lines[: len(lines) - self._back][-height:]
        if self._back:
            view[-1] = plain(" (scrolled back: later lines follow)", "cursor")
        else:
            self._held_at = None
        return padded(view, height)
