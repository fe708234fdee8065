"""What `army --check` prints."""

from collections.abc import Iterator

from core import legality
from core.army.model import Army
from core.text import plural, tidy
from tui.cli import console


def is_legal(army: Army, points: float | None) -> bool:
    """Prints each limit that is broken, and then which were checked and which were not."""
    verdict = legality.check(army, points)
    console.say(_lines(army, verdict))
    return not verdict.faults


def _lines(army: Army, verdict: legality.Verdict) -> Iterator[str]:
    count = len(verdict.faults)
    outcome = f"{plural(count, 'limit')} broken" if count else "no limit that was checked is broken"
    yield f"{army.name}, {tidy(army.points)} points: {outcome}"
    for fault in verdict.faults:
        where = "" if fault.card is None else f"card {fault.card + 1}: "
        yield f"  {where}{fault.text}"
    if verdict.slots:
        used = (f"{each.name} {tidy(each.used)} of {tidy(each.allowed)}" for each in verdict.slots)
        yield f"Used: {', '.join(used)}"
    for heading, limits in (("Checked:", verdict.checked), ("Not checked:", verdict.unchecked)):
        if limits:
            yield heading
            yield from (f"  {limit}" for limit in limits)
