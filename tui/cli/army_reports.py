"""What `army --check` and `army --html` print."""

from collections.abc import Callable, Iterator
from pathlib import Path

from core import legality
from core.army.model import Army
from core.errors import Refused
from core.text import plural, tidy
from saves import files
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


def _is_save(file: Path) -> bool:
    """A save may have any name. A pipe is not looked into, as it can be read only once."""
    try:
        if not file.is_file():
            return False
        with file.open("rb") as opened:
            top = b"".join(opened.read(200).split())
    except OSError:
        return False  # The reader of armies says why.
    return b'"endphase":"save"' in top or file.suffix == files.SAVE_SUFFIX


def sheet(file: Path, side: str | None, read_army: Callable[[], Army]) -> str:
    """The file is an army's, which `read_army` reads, or a save."""
    from saves.exports.army_sheet import page
    from saves.journal.file import Journal
    from tui.unit_card.army_rules import rules_in

    if _is_save(file):
        journal = Journal.open(file)
        console.say(filter(None, [journal.notice]), err=True)
        return page.of_game(journal.history, side or "ab", rules_in, journal.notice)
    army = read_army()
    if side:
        raise Refused(f"{file} is one army, not a save: leave out --side")
    return sheet_of(army)


def sheet_of(army: Army) -> str:
    from saves.exports.army_sheet import page
    from tui.unit_card.army_rules import rules_in

    return page.of_army(army, rules_in)
