"""The sums of what is being entered, and the rules that are not applied to it, in full."""

from collections.abc import Iterable, Iterator

from core.game.reminders import Reminder
from tui.kit.screen import Stack
from tui.screens.reader import Reader


def told(found: Iterable[Reminder]) -> Iterator[str]:
    for each in found:
        yield f"  {each.name} ({each.whose})" + (f": {each.text}" if each.text else "")
        if each.done:
            yield f"    But: {each.done}"


def entry_page(stack: Stack, sums: list[str], found: list[Reminder]) -> Reader:
    unapplied = ["Not applied, so allow for these yourselves", *told(found)]
    return Reader(stack, "The sums, and the rules", [*sums, "", *(unapplied if found else ())])
