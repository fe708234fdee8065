"""How a prompt names the rules that it does not apply, and opens their text."""

from functools import partial

from core.game import reminders
from core.game.reminders import Reminder
from tui.dashboard.prompts.prompt import Outcome, Show
from tui.kit.lines import Line, cut

KEY = "?"
HINT = (KEY, "rules")


def lines(found: list[Reminder], width: int) -> list[Line]:
    if not found:
        return []
    lead = f"Not applied ({KEY}):"
    names = cut(reminders.names(found), width - len(lead) - 2)
    return [((" ", ""), (lead, "ask"), (f" {names}", ""))]


def show(sums: list[str], found: list[Reminder]) -> Outcome:
    from tui.screens.reader import sums_screen

    return Show(partial(sums_screen, sums=sums, found=found))
