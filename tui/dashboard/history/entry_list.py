"""The entries that can be mended, one to a row, each as the draft would have it."""

from collections.abc import Sequence

from msgspec.structs import replace
from textual.reactive import reactive

from core.game.events import Entry
from core.game.history import History, stamp
from tui.dashboard.history.draft import NO_CHANGES, Draft
from tui.dashboard.widgets.brief import brief_lines
from tui.kit.lines import Line, fill, plain, scrolled, widened
from tui.kit.widgets import LineWidget

_ON_ONE_LINE = 10_000


class EntryList(LineWidget):
    DEFAULT_CSS = "EntryList { height: 1fr; }"

    place = reactive(0, init=False)
    draft: reactive[Draft] = reactive(NO_CHANGES, always_update=True, init=False)

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self._retracted: set[int] = set()
        self._revised: dict[int, Entry] = {}
        self._top = 0

    def follow(self, history: History, draft: Draft) -> None:
        number = self.entry.number if self.entries else len(history.entries)
        every = [*history.done, *history.retracted.values()]
        self.entries = sorted((e for e in every if not e.is_a_mending), key=lambda e: e.number)
        changes = draft.changes.values()
        self._retracted = history.retracted.keys() - draft.changes.keys()
        self._retracted |= {change.number for change in changes if change.is_retraction}
        revised = draft.mending.revised if draft.mending else ()
        self._revised = {
            each.number: each for each in revised if each.number not in self._retracted
        }
        self.draft = draft
        self.go_to_entry(number)

    @property
    def entry(self) -> Entry:
        return self.entries[self.place]

    def reading(self, entry: Entry) -> Entry:
        return self._revised.get(entry.number, entry)

    def is_retracted(self, entry: Entry) -> bool:
        return entry.number in self._retracted

    def move(self, by: int) -> None:
        self.place = max(0, min(self.place + by, len(self.entries) - 1))

    def go_to_entry(self, number: int) -> None:
        """To the one before it, if it is not listed."""
        self.place = max(0, sum(each.number <= number for each in self.entries) - 1)

    def select_line(self, y: int) -> None:
        self.move(self._top + y - self.place)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self._top = scrolled(self._top, self.place, len(self.entries), height)
        digits = len(str(self.entries[-1].number)) if self.entries else 0
        in_view = self.entries[self._top : self._top + height]
        return [self._row(entry, digits, width) for entry in in_view]

    def _row(self, entry: Entry, digits: int, width: int) -> Line:
        reading, is_selected = self.reading(entry), entry is self.entry
        mark, tone = self._mark(entry)
        lead = f"{'>' if is_selected else ' '}{entry.number:>{digits}} {stamp(reading):<6}"
        change = self.draft.changes.get(entry.number)
        told: Line = plain(f" {change.command.text}") if change and change.command else ()
        if self.draft.mending or not told:
            said = tuple(line for line in reading.lines if line.kind != "aside")
            lines = brief_lines(replace(reading, lines=said), _ON_ONE_LINE, False, self.look)
            told = tuple(span for line in lines for span in line)
        if is_selected or self.is_retracted(entry):
            words = f"{lead}{mark}{''.join(text for text, _ in told)}"
            return plain(fill(words, width), "cursor" if is_selected else "gone")
        return widened(((lead, "gone"), (mark, tone), *told), width)

    def _mark(self, entry: Entry) -> tuple[str, str]:
        if self.draft.conflict_at(entry.number):
            return "!", "ask"
        if self.is_retracted(entry):
            return "x", "gone"
        is_changed = (
            entry.number in self.draft.changes or self.reading(entry).events != entry.events
        )
        return "*" if is_changed else " ", "bold"
