"""The dice log. Only the entries in view are ever wrapped."""

from collections.abc import Sequence
from operator import is_not
from typing import cast

from msgspec.structs import replace
from textual.reactive import reactive

from core.game.events import Entry
from core.game.history import STEPS_BACK_OR_ON, History
from core.game.log import Who
from core.game.state import Side
from tui.dashboard.widgets.brief import brief_lines, in_one_line
from tui.kit.lines import Line, padded, plain
from tui.kit.theme import Look
from tui.kit.widgets import LineWidget

_MOST_KEPT = 256


def _owners(side: Side) -> dict[str, set[str]]:
    """For each name on a side, the cards that have a unit of that name."""

    def work_out() -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for card in side.cards:
            names = {card.details.name, *(model.profile.name for model in card.models)}
            for name in names | {each.name for each in card.detachments}:
                found.setdefault(name, set()).add(card.id)
        return found

    return side.remembered("owners of names", work_out)


class DiceLog(LineWidget):
    history: reactive[History] = reactive(cast(History, None), always_update=True, init=False)
    back = reactive(0, init=False)  # It is scrolled back by so many lines.
    # What the player must read now stands beneath the log, next to the prompt.
    footer: reactive[Sequence[Line]] = reactive((), init=False)

    def __init__(self, history: History) -> None:
        super().__init__()
        self.set_reactive(DiceLog.history, history)
        self._held_at: int | None = None  # Entries after this one do not move a scrolled log.
        self._page = 1
        self._several_seats = False
        self._owners: tuple[dict[str, set[str]], ...] = ({}, {})
        self._known: dict[object, tuple[Entry, tuple[Line, ...]]] = {}

    def follow(self, history: History, own: str) -> None:
        """`own` is this seat's name, and is empty for a watcher."""
        seats = history.recent_seats() | {own}
        self._several_seats = len(seats - {""}) > 1
        self.history = history
        owners = tuple(map(_owners, history.game.sides))
        if any(map(is_not, owners, self._owners)):
            self._known.clear()
        self._owners = owners

    def _name_of(self, who: Who) -> str:
        """A name that several cards have gets its card's id, or failing that its side."""
        if who.id[0] not in "ab":
            return who.label  # Structures are often alike.
        side = "ab".index(who.id[0])
        if len(self._owners[side].get(who.name, ())) > 1 or "/" in who.id:
            return f"{who.name} {who.id.partition('.')[0]}"
        is_shared = who.name in self._owners[1 - side]
        return f"{who.name} ({who.id[0].upper()})" if is_shared else who.name

    def _is_undone(self, entry: Entry) -> bool:
        stands = self.history.standing(entry.number) is not None
        return not stands and entry.verb not in STEPS_BACK_OR_ON and entry.is_a_step

    def _lines_of(self, entry: Entry, width: int, look: Look) -> tuple[Line, ...]:
        standing = self.history.standing(entry.number)
        is_undone = not standing and self._is_undone(entry)
        entry = standing or self.history.reading(entry)
        fate = "retracted" if entry.number in self.history.retracted else "undone"
        key = (entry.number, width, self._several_seats, look, is_undone and fate)
        if key not in self._known or self._known[key][0] is not entry:
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            kept = entry
            entry = replace(entry, seat=self.history.game.directory.today(entry.seat))
            if is_undone:
                lines: tuple[Line, ...] = (
                    in_one_line(entry, width, look, self._name_of, fate=fate),
                )
            elif entry.verb in STEPS_BACK_OR_ON:
                about = self.history.entries[entry.about - 1] if entry.about else entry
                step = entry if self._several_seats else replace(entry, seat="")
                about = step if about is entry else about
                lines = (in_one_line(about, width, look, self._name_of, step),)
            else:
                lines = brief_lines(entry, width, self._several_seats, look, self._name_of)
            self._known[key] = kept, lines
        return self._known[key][1]

    def go_back_pages(self, pages: int) -> None:
        self.go_back(pages * self._page)

    def go_back(self, lines: int) -> None:
        self.back = max(0, self.back + lines)
        self._held_at = (self._held_at or len(self.history.entries)) if self.back else None

    def to_end(self) -> None:
        self.back, self._held_at = 0, None

    def footer_line(self, y: int) -> int:
        """Which line of the footer is on that row. It is negative above the footer."""
        return y - max(0, self.size.height - len(self.footer))

    def draw(self, width: int, height: int) -> Sequence[Line]:
        room = height - len(self.footer)
        earlier = padded(self._last_lines(width, room), room) if room > 0 else ()
        return (*earlier, *self.footer)

    def _last_lines(self, width: int, height: int) -> list[Line]:
        """There may be fewer than `height`."""
        entries, look = self.history.entries, self.look
        self._page = max(1, height - 1)
        lines: list[Line] = []
        later = ""
        for place in reversed(range(min(self._held_at or len(entries), len(entries)))):
            entry = entries[place]
            # An undo on the next line tells of it already.
            if not (later == "undo" and self._is_undone(entry)):
                lines[:0] = self._lines_of(entry, width, look)
            later = entry.verb
            if len(lines) >= height + self.back:
                break
        self.back = min(self.back, max(0, len(lines) - height))
        view = lines[: len(lines) - self.back][-height:]
        if self.back:
            view[-1] = plain(" (scrolled back: later lines follow)", "cursor")
        else:
            self._held_at = None
        return view
