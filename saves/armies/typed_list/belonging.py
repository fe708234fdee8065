"""Whether a line names a card, or only the weapons or models of the card above it."""

from core.text import quoted
from saves.armies.typed_list import buying, options
from saves.armies.typed_list.entries import Entry, Part
from saves.armies.typed_list.matching import Match
from saves.armies.typed_list.names import NEAR, likeness, names_a_formation
from saves.armies.typed_list.shapes import Shape, Wish, wishes_in


def _wishes(entry: Entry) -> list[Wish]:
    """The count and the cost that were taken for a card's are those of the first weapon."""
    shape = entry.shape
    head, colon, rest = shape.body.partition(": ")
    wishes = wishes_in(rest if colon else head)
    if wishes and not colon:
        first = wishes[0]._replace(cost=wishes[0].cost or shape.cost)
        wishes[0] = first._replace(copies=shape.count, is_counted=True) if shape.count else first
    return wishes


def goes_with(entry: Entry, match: Match, above: Entry, its_match: Match) -> bool:
    shape, card, wishes = entry.shape, its_match.taken, _wishes(entry)
    if card is None or shape.is_labelled or not wishes:
        return False
    catalogue = card.source.catalogue
    if match.taken and match.taken.is_exact:
        # Under a battlegroup, 'Reaver Titan: Wrecker, ...' arms one of its own titans.
        if ": " not in shape.body or shape.indent <= above.shape.indent:
            return False
        plain = options.fit(catalogue, card.place)
        owners = {each.owner for each in plain.open_choices if each.owner.endswith(")")}
        is_one = any(likeness(match.taken.name, name.rpartition(" (")[0]) >= 90 for name in owners)
        has_room = len(above.parts) < len(owners) and not (card.split.rest or above.wishes)
        return is_one and has_room
    fitted = options.fit(catalogue, card.place, wishes)
    as_a_card = match.taken.likeness if match.taken else 0
    likes = [likeness(wish.name, name) for wish in wishes for name in fitted.chosen]
    if max(likes, default=0) > max(NEAR - 1, as_a_card):
        return True
    if fitted.faults and not any(each.likeness >= NEAR for each in match.candidates):
        return True  # It could be either of two weapons, and the card's line will say so.
    if shape.cost is not None or shape.is_numbered or not shape.count:
        return False
    if above.shape.count and shape.indent <= above.shape.indent:
        return False  # '10x Termagant' twice over is two broods.
    if any(likeness(wish.name, each.name) >= NEAR for wish in wishes for each in above.wishes):
        return False
    return not names_a_formation(shape.body) and all(
        buying.models_called(fitted.card, wish.name) == wish.copies for wish in wishes
    )


def attach(entry: Entry, above: Entry) -> None:
    wishes = _wishes(entry)
    above.more_lines += [entry.number, *entry.more_lines]
    if ": " in entry.shape.body or (entry.shape.is_numbered and len(wishes) > 1):
        body = entry.shape.body
        times = f"{entry.shape.count}x " if entry.shape.count else ""
        above.parts.append(Part(Shape(times + body, cost=entry.shape.cost)))
        return
    above.wishes += wishes
    above.parts += entry.parts
    if entry.shape.count and entry.shape.indent <= above.shape.indent:
        above.slips.append(f"{quoted(entry.text)} is taken as a part of it, not as more cards")
