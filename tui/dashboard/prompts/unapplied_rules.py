"""How a prompt names the rules that it does not apply, and opens their text."""

from functools import partial

from core.game import reminders
from core.game.reminders import Reminder
from tui.dashboard.prompts.prompt import Hints, Outcome, Show
from tui.kit.lines import Line, cut

KEY = "?"
HINT = (KEY, "rules")


def lines(found: list[Reminder], width: int) -> list[Line]:
    if not found:
        return []
    lead = f"Not applied ({KEY}):"
    names = cut(reminders.names(found), width - len(lead) - 2)
    return [((" ", ""), (lead, "ask"), (f" {names}", ""))]


def show(sums: list[str], found: list[Reminder], keys: Hints) -> Outcome:
    from tui.screens.reader import SumsScreen

    return Show(partial(SumsScreen, sums=sums, found=found, keys=keys))
