"""What the rules say of the draft: its slots, its faults, and which limits were checked."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from core.legality import Slots, Verdict
from core.text import plural, tidy
from saves.armies.warnings import ArmyWarning
from tui.kit.lines import Line, Span, length, paragraph, plain
from tui.screens.builder.bench import Bench
from tui.screens.builder.panels import LIMITS, Panel

_HANG = "   "


def standing(verdict: Verdict) -> Span:
    """It never says 'legal', since some limits may not have been checked."""
    if verdict.faults:
        return plural(len(verdict.faults), "fault"), "alarm"
    return ("no faults", "good") if verdict.checked else ("not checked", "gone")


def coverage(verdict: Verdict) -> str:
    return f"{len(verdict.checked)} checked, {len(verdict.unchecked)} not"


def limit_lines(verdict: Verdict, warnings: list[ArmyWarning], width: int) -> list[Line]:
    """The most pressing come first, since a small panel shows only those."""
    lines = list(_slots(verdict.slots, width))
    lines += _listed((f"! {fault.text}" for fault in verdict.faults), width, "hurt")
    lines += _listed((f"? {each.message}" for each in warnings), width)
    for title, texts in (("Not checked", verdict.unchecked), ("Checked", verdict.checked)):
        if texts:
            lines += [
                plain(f" {title}", "bold"),
                *_listed((f"- {t}" for t in texts), width, "gone"),
            ]
    return lines


def pressing(verdict: Verdict, warnings: list[ArmyWarning], width: int) -> int:
    """How many of those lines are worth taking from the army's panel."""
    return len(limit_lines(verdict._replace(checked=(), unchecked=()), warnings, width))


def _listed(texts: Iterable[str], width: int, tone: str = "") -> list[Line]:
    return [line for text in texts for line in paragraph(text, width, _HANG, tone)]


def _slots(slots: Iterable[Slots], width: int) -> Iterator[Line]:
    line: Line = ()
    for name, used, allowed in slots:
        label, count = f" {name[:1].upper()}{name[1:]} ", f"{tidy(used)}/{tidy(allowed)}"
        if line and length(line) + cell_len(label + count) > width:
            yield line
            line = ()
        line += ((label, ""), (count, "alarm" if used > allowed else "bold"), (" ", ""))
    if line:
        yield line


class Limits(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(LIMITS)
        self._bench = bench
        self._top = 0
        self.key = ""  # This key shows them in full.

    def wheel(self, by: int) -> None:
        self._top += by

    def draw(self, width: int, height: int) -> list[Line]:
        verdict = self._bench.verdict
        lines = limit_lines(verdict, self._bench.warnings, width - 2)
        hidden = len(lines) - (height - 2)
        self._top = max(0, min(self._top, hidden))
        foot = coverage(verdict) + (f"  {self.key}: more" if hidden > 0 else "")
        return self.framed((("Limits: ", "bold"), standing(verdict)), lines[self._top :], foot)
