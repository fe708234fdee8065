"""Where a card is built as BattleScribe builds it, but hardly as its author meant.

An entry with no minimum starts at none, and an entry's costs add to those of its card.
"""

from core.text import either, quoted, tidy
from saves.armies.battlescribe import profiles
from saves.armies.battlescribe.entries import Entry, Library

_COSTS = {"points": "{} points", "vp": "{} VP", "break point": "{} to the break point"}


def about(library: Library, parent: Entry, child: Entry, count: int, was_asked: bool) -> list[str]:
    """What to tell the player of a card's entry, of which it has so many."""
    has_no_number = child.limit("min") is None and child.limit("max") is None
    is_dear = bool(child.costs.get("points"))
    is_paid_twice = is_dear and bool(child.least and parent.costs.get("points"))
    if not (has_no_number or is_paid_twice) or not child.is_offered:
        return []
    if not _has_models(library, child):
        return []
    name = quoted(child.name)
    costs = [
        form.format(tidy(child.costs[key])) for key, form in _COSTS.items() if key in child.costs
    ]
    added = either(costs, "and") if costs else ""
    if count:
        charge = f"each {name} adds {added}, as in BattleScribe"
        return [f"{charge}, though the card's own figures may cover it"] if is_dear else []
    if was_asked and not is_dear:
        return []  # It is free unless the player declines it.
    left_out = f"the catalogue gives no number for {name}, so it is left out, as in BattleScribe"
    return [f"{left_out}: each would add {added}" if is_dear else f"{left_out}: it is free"]


def _has_models(library: Library, entry: Entry, depth: int = 0) -> bool:
    library.spend(depth)
    if any(map(profiles.is_unit, library.info(entry.parts).profiles)):
        return True
    return any(_has_models(library, each, depth + 1) for each in library.children(entry.parts))
