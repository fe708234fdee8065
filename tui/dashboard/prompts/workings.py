"""How a prompt shows its workings: each roll's sum, and the rules that it does not apply."""

import re
from functools import partial

from core.army.template import Square
from core.controller.resolution import explained
from core.controller.shooting.plan import Volley
from core.game import reminders
from core.game.reminders import Reminder
from core.rules.modifiers import NEVER, Need
from core.rules.shot import Duel
from core.rules.special import gunnery
from core.rules.titans.aiming import Aim
from core.text import plural
from tui.dashboard.prompts.prompt import Hints, Outcome, Show
from tui.kit.lines import Line, cut

KEY = "?"
HINT = (KEY, "rules")


def sums_of(volley: Volley, square: Square | None = None, wants_save: bool = False) -> list[str]:
    """On a template, the save is that of the square that is aimed at."""
    target, sums = volley.targets[0], []
    way, case = volley.fire.gunnery, target.case
    if case.unharmed:
        return ["it does nothing to such a model"]
    if way.effect_die or way.reach_die or way.combines or case.fights is not None:
        # These have no one number to hit and one save.
        return [row.summary for row in gunnery.rows_of(volley.fire.weapon)]
    if assumed := volley.fire.assumed:
        sums.append(f"with {assumed}")
    if isinstance(target.shot.to_hit, Duel):
        sums.append(target.shot.to_hit.terms)
    elif volley.fire.start == "shots":
        sums.append(_sum("hits on", target.to_hit, certain="hits with no roll"))
    if case.hits:
        sums.append(f"each is {case.hits} hits")
    if target.field.number < NEVER:
        sums.append(_sum("field save", target.field))
    if target.aim:
        return [*sums, *(_square_sums(target.aim, square) if square else ())]
    if wants_save:
        sums.append("save ?")
    elif target.to_save.number >= NEVER:
        sums.append(_sum("save", target.to_save, certain="no save"))
    else:
        sums.append(_sum("save", target.to_save, certain="save cannot fail"))
    if target.shot.save_again.dice:
        sums.append("a failed save is rolled again")
    return sums


def _square_sums(aim: Aim, square: Square) -> list[str]:
    save = aim.save_at(square)
    certain = "no save" if save.failures == 36 else "save cannot fail"
    words = _sum("save", save.need, certain)
    if save.dice > 1 and 0 < save.failures < 36:
        words = f"save {explained(save.need)} on {save.dice}D6"
    critical = aim.critical_at(square)
    return [words, f"critical on {critical}+"] if 1 < critical < NEVER else [words]


def _sum(name: str, need: Need, certain: str = "") -> str:
    """As in 'hits on 5+ = 4+, snap fire -1'. `certain` is said in place of a number not rolled."""
    is_rolled = need.number > 1 and (need.number < NEVER or name == "hits on")
    words = f"{name} {need.number}+" if is_rolled or not certain else certain
    if need.modifiers and is_rolled:
        return f"{words} = {need.why}"
    return f"{words} ({need.why})" if need.why else words


def sum_line(volley: Volley, square: Square | None, width: int) -> str:
    """In a narrow window the sums go first, and then the end of the weapon's name."""
    fire, sums = volley.fire, sums_of(volley, square)
    rolled = fire.dice_for("shots")
    dice = f"{rolled} dice" if rolled else plural(fire.number, "die", "dice")
    if len(whole := f"{fire.weapon.name}, {dice}: {';  '.join(sums)}") <= width:
        return whole
    numbers = f", {dice}: {', '.join(re.split(r' = | [(]', each)[0] for each in sums)}"
    return cut(fire.weapon.name, max(6, width - len(numbers))) + numbers


def unapplied_lines(found: list[Reminder], width: int) -> list[Line]:
    if not found:
        return []
    lead = f"Not applied ({KEY}):"
    names = cut(reminders.names(found), width - len(lead) - 2)
    return [((" ", ""), (lead, "ask"), (f" {names}", ""))]


def show(sums: list[str], found: list[Reminder], keys: Hints) -> Outcome:
    from tui.screens.reader import SumsScreen

    return Show(partial(SumsScreen, sums=sums, found=found, keys=keys))
