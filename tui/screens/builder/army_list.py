"""The panel of the draft, company by company."""

from core.text import plural, tidy
from tui.kit.lines import Line, Span, paragraph, plain, scrolled
from tui.kit.theme import Look
from tui.screens.builder import panels
from tui.screens.builder.bench import Bench

_EMPTY = (
    "Type a few letters of a card, and Enter adds it.",
    "Support and special cards belong to the company above them.",
)


class ArmyList(panels.Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(panels.ARMY)
        self._bench = bench
        self._top = self._room = 0

    def move(self, step: int) -> None:
        bench = self._bench
        bench.place = max(0, min(bench.place + step, len(bench.army.cards) - 1))

    def select_line(self, y: int) -> bool:
        """True if the card under the cursor was clicked."""
        bench, place = self._bench, self._top + y - 1
        if not 0 < y <= self._room or place >= len(bench.army.cards):
            return False
        before, bench.place = bench.place, place
        return before == place

    def draw(self, width: int, height: int) -> list[Line]:
        army, width, active, look = self._bench.army, width - 2, self.active, self.look
        self._room = room = height - 2
        count = len(army.cards)
        self._top = scrolled(self._top, self._bench.place, count, room)
        places = range(self._top, min(count, self._top + room))
        body = [self._row(place, width, active, look) for place in places]
        if not body:
            body = [line for text in _EMPTY for line in ((), *paragraph(text, width, tone="gone"))]
        foot = f"{plural(count, 'card')}, {plural(army.size, 'model')}" if count else ""
        if more := "^" * (places.start > 0) + "v" * (places.stop < count):
            foot += f"  more {more}"
        title = plain("Army", "bold")
        return self.framed(title, body, foot)

    def _row(self, place: int, width: int, active: bool, look: Look) -> Line:
        bench = self._bench
        card, company = bench.army.cards[place], bench.draft.company_of(place)
        is_chosen = place == bench.place
        branch = ""
        if company not in (None, place):
            is_last = place + 1 == bench.draft.group_of(place).stop
            branch = f"{look.frame[2] if is_last else look.joints[2]} "
        is_faulty = any(fault.card == place for fault in bench.verdict.faults)
        left: list[Span] = [
            (">" if is_chosen else " ", "bold"),
            (f"{place + 1:>2}", "gone"),
            ("!" if is_faulty else " ", "alarm"),
            (branch, "gone"),
            (card.name, "hurt" if is_faulty else "bold" if company == place else ""),
        ]
        tags = ["ally"] if card.ally else []
        if card.kind == "special":
            tags.append("Sp")
        if card.joins:
            tags.append(f"{look.arrow}{card.joins}")
        right = [("".join(f" {tag}" for tag in tags), "gone"), (f" {tidy(card.points):>4} ", "")]
        return panels.row(left, right, width, "cursor" if is_chosen and active else "")
