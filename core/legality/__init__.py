"""Whether an army keeps to the books' limits. This is advice, and never stops a game."""

from core.army.model import Army
from core.legality import allies, books, orks, rare, slots, tyranids
from core.legality.forces import Force, Listed, forces_of
from core.legality.verdict import Fault, Findings, Slots, Verdict
from core.text import plural, tidy

__all__ = ["Fault", "Slots", "Verdict", "check"]

_POINTS = "the points limit"


def check(army: Army, points: float | None = None) -> Verdict:
    """Without `points`, the limit is the one that the army was built to, if any."""
    limit = points or army.limit
    total = round(army.points, 4)
    own, *others = forces = forces_of(army)
    cards = [each for force in forces for each in force.cards]
    # Shares and allowances are of the points agreed on, which an army seldom spends in full.
    # It is 0 where it is not known.
    size = max(limit or 0, total)
    if limit is None and any(each.is_unpriced for each in cards):
        size = 0
    found = Findings()
    _check_points(cards, total, limit, found)
    for force in forces:
        _check_force(force, army, size, found)
    rare.check_unique(cards, size, found)
    allies.check(own, others, size, found)
    found.unchecked("titans' weapons and optional cards", "these are left to the players")
    return found.verdict()


def _check_points(cards: list[Listed], total: float, limit: float | None, found: Findings) -> None:
    found.checked(_POINTS)
    if limit is None:
        found.unchecked(_POINTS, "none was given")
    elif total > limit:
        found.fault(f"{tidy(total)} points is over the limit of {tidy(limit)}", "Core 7")
    elif unpriced := sum(each.is_unpriced for each in cards):
        found.unchecked(_POINTS, f"there is no cost for {plural(unpriced, 'card')}")


def _check_force(force: Force, army: Army, size: float, found: Findings) -> None:
    if force.book == books.TYRANIDS:
        tyranids.check(force, size, found)
        return
    slots.check(force, found)
    rare.check_limited(force, size, found)
    if force.book == books.ORKS:
        orks.check(force, army, found)
    if force.book not in books.BOOKS:
        found.unchecked("an army book's own limits", allies.no_book(force.book))
        return
    if force.book in (books.ELDAR, books.DARK_ELDAR, books.NECRONS):
        why = "none was to hand, only the catalogue"
        found.unchecked(f"an army book for {force.book.name}", why)
    if force.book == books.CHAOS or (force.book in books.CODEX_LISTS and allies.is_codex(force)):
        found.unchecked("a Codex list's own cards", "a card does not say which list it is from")
    if force.book != books.ORKS:
        found.unchecked("which company may take which card", "slots are counted together")
