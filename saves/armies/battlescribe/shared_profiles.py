"""A unit's profile that sits on a card or a detachment, handed to the models that it describes.

A selection with such a profile counts as a model. Left on a card, the profile would make the card
one model more, and the models below it that have none of their own would be lost.
"""

from dataclasses import replace

from core.army.abilities import words_of
from core.text import quoted
from saves.armies.battlescribe.selections import Selection
from saves.armies.battlescribe.tree import Node
from saves.armies.warnings import unread

_FORMATIONS = frozenset(
    {"battery", "brood", "company", "detachment", "mob", "pack", "platoon", "squad", "squadron"}
)


def handed_down(node: Selection) -> Selection:
    if not node.children:
        return node
    node = replace(node, children=list(map(handed_down, node.children)), unread=[*node.unread])
    if not node.units:
        return node
    used: list[Node] = []
    children = [_with_profile(child, node, used) for child in node.children]
    below = [each for child in children for each in child.walk()]
    theirs = {_stem(named.name) for each in below for named in each.units}
    theirs |= {_stem(each.name) for each in below if each.units}
    spent = [unit for unit in node.units if unit in used or _stem(unit.name) in theirs]
    kept = [profile for profile in node.profiles if profile not in spent]
    node = replace(node, profiles=kept, children=children)
    if node.units:
        node.unread += [unread("rule", text) for text in _doubts(node, below)]
    return node


def _stem(name: str) -> tuple[str, ...]:
    """'Boyz Mob', 'Boyz' and 'Boy' have the same."""
    words = words_of(name).split()
    return tuple(word.rstrip("sz").rstrip("e") for word in words if word not in _FORMATIONS)


def _with_profile(node: Selection, holder: Selection, used: list[Node]) -> Selection:
    if node.profiles:
        return node
    node = replace(node, children=[_with_profile(child, holder, used) for child in node.children])
    if node.size:
        return node
    unit = next((each for each in holder.units if _stem(each.name) == _stem(node.name)), None)
    if unit is None and node.called_model and not holder.called_model and len(holder.units) == 1:
        unit = holder.units[0]
        text = f"{quoted(node.name)} has no profile, and is given that of {quoted(unit.name)}"
        holder.unread.append(unread("rule", text))
    if unit is None:
        return node
    used.append(unit)
    return replace(node, profiles=[unit])


def _doubts(node: Selection, below: list[Selection]) -> list[str]:
    """The selection keeps a profile, and so is a model, though others are listed under it."""
    doubts = [
        f"{each.number} x {quoted(each.name)} have no profile: left out"
        for each in below
        if each.called_model and not (each.profiles or each.size)
    ]
    if not node.called_model and any(each.units for each in below):
        name = quoted(node.units[0].name)
        doubts.append(f"the profile {name} is on {quoted(node.name)}: it is counted as a model")
    return doubts
