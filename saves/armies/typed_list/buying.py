"""From a line and the card that it names to the cards that it buys, with what must be said."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import Card, Rule
from core.text import plural, quoted, tidy
from saves.armies.battlescribe.catalogue import Choice
from saves.armies.notes import NOTES
from saves.armies.typed_list import options, qualifiers
from saves.armies.typed_list.entries import Entry, Layout, Part
from saves.armies.typed_list.matching import SURE, Candidate
from saves.armies.typed_list.names import NEAR, SAME, added_plural, likeness, names_a_formation
from saves.armies.typed_list.options import Fitted, Kit, Pick
from saves.armies.typed_list.requests import Request, requests_in

MOST_OF_A_CARD = 50
_WORDS_OF_SUMS = frozenset({"cost", "costs", "hull", "worth", "each", "points", "pts", "vp", "vps"})
# A note that begins like this asks nothing of the reader.
_PLAINLY_A_NOTE = re.compile(r"//|notes?:|(?:required|needed|mandatory|compulsory)\b", re.I)


class Bought(NamedTuple):
    card: Card
    copies: int
    chosen: list[str]
    slips: list[str]  # These say how the line was taken.
    near_misses: list[str]
    faults: list[str]  # These say what is still wrong with it.
    open_choices: list[Choice]
    note: str = ""  # The player meant this as one. Any other is among the slips.


def kits_of(parts: Sequence[Part]) -> list[Kit]:
    kits: list[Kit] = []
    depth = 0
    for part in parts:
        head, colon, rest = part.shape.body.partition(": ")
        owner = next(iter(requests_in(head)), None) if colon else None
        requests = requests_in(rest if colon else head)
        if part.depth > depth > 0 and not colon:
            kits[-1].requests.extend(requests)
            continue
        depth = part.depth
        if part.is_exported and not colon and len(requests) == 1 and not requests[0].refusal:
            owner, requests = requests[0], []
        copies = min(owner.copies, options.MOST_COPIES) if owner else 1
        # BattleScribe counts the weapons of all its like models together.
        if copies > 1 and all(request.copies % copies == 0 for request in requests):
            requests = [request._replace(copies=request.copies // copies) for request in requests]
        one = owner._replace(copies=1, is_counted=False) if owner else None
        kits += [Kit(one, list(requests)) for _ in range(max(1, copies))]
    return kits


def buy(entry: Entry, taken: Candidate, answers: Sequence[Pick], layout: Layout) -> Bought:
    split = taken.split
    notes = [split.rest, *entry.shape.notes] if split.may_be_a_note else entry.shape.notes
    asked = [*([] if split.may_be_a_note else requests_in(split.rest)), *entry.requests]
    in_notes = [(note, [] if note.startswith("//") else requests_in(note)) for note in notes]
    asked += [request for _, requests in in_notes for request in requests]
    kits = kits_of(entry.parts)
    fitted = options.fit(taken.source.catalogue, taken.place, asked, kits, answers)
    card = fitted.card
    # Where some of what is in brackets names weapons, the rest is no note either.
    refused = [
        request
        for request in (*asked, *(w for kit in kits for w in kit.requests))
        if request.refusal
    ]
    unused = set(map(id, (*fitted.unused, *refused)))
    in_notes = [
        (note, requests) for note, requests in in_notes if unused.issuperset(map(id, requests))
    ]
    asides = [request for _, requests in in_notes for request in requests]
    faults = [*fitted.faults, *_about_the_rest(fitted, taken, asides, bool(entry.parts))]
    asked = [request for request in asked if request not in asides]
    cost = _stated_cost(entry, taken, asked)
    copies, reading = _copies(entry, taken, card, cost, layout.counts_models)
    if not copies:
        return Bought(card, 0, [], [], [], [reading], [])
    extras = sum(request.cost or 0 for request in asked)
    if cost is not None and not {cost, cost / copies, cost + extras} & {card.points}:
        ours = tidy(card.points * copies)
        faults.append(f"the list says {tidy(cost)} points, and the catalogue {ours}")
    if not card.models and card.pays != "used" and fitted.open_choices and not card.unread:
        faults.append("it has no models until they are chosen")
    notes = [split.preamble, *(note for note, _ in in_notes)]
    notes += [request.refusal for request in refused if request not in asides]
    notes = [_unbracketed(note) for note in dict.fromkeys(notes) if _is_prose(note)]
    if notes:
        card = replace(card, rules=(*card.rules, Rule(NOTES, _together(notes))))
    meant = [note for note in notes if _is_meant_as_a_note(note, entry, layout)]
    slips = [*filter(None, [reading]), *fitted.slips]
    slips += [f"{quoted(note)} is only kept as a note" for note in notes if note not in meant]
    for shape in (entry.shape, *(part.shape for part in entry.parts)):
        slips += [f"{quoted(text)} is struck out, and is not used" for text in shape.struck]
    return Bought(
        card,
        copies,
        fitted.chosen,
        slips,
        fitted.near_misses,
        faults,
        fitted.open_choices,
        _together(meant),
    )


def _together(notes: list[str]) -> str:
    return "; ".join(note.lstrip("/ ") for note in notes)


def _unbracketed(note: str) -> str:
    return re.sub(r"^\(([^()]*)\)$", r"\1", note)


def _is_meant_as_a_note(note: str, entry: Entry, layout: Layout) -> bool:
    is_in_the_column = layout.has_notes_column and note in map(_unbracketed, entry.shape.notes)
    return is_in_the_column or bool(_PLAINLY_A_NOTE.match(note))


def _is_prose(note: str) -> bool:
    """A note that only works out the cost would be stale beside the catalogue's."""
    return not set(re.findall(r"[^\W\d_]+", note.casefold())) <= _WORDS_OF_SUMS


def _stated_cost(entry: Entry, taken: Candidate, requests: list[Request]) -> float | None:
    if entry.shape.cost is not None:
        return entry.shape.cost
    costs = [part.shape.cost for part in entry.parts]
    if costs and None not in costs:
        return sum(filter(None, costs))
    # In 'Warhound with Inferno Gun, Chain Fist (200)' the last figure is too large for a weapon.
    is_alone = requests and not any(request.cost for request in requests[:-1])
    last = requests[-1].cost if is_alone else None
    return last if last and last >= taken.points > 0 else None


def models_called(card: Card, name: str) -> int:
    """How many of the card's models have that name, or the nearest to it."""
    likes = Counter[float]()
    for profile in card.models:
        likes[likeness(name, profile.name)] += profile.count
    best = max(likes, default=0)
    return likes[best] if best >= NEAR else 0


def how_many(card: Card, name: str) -> int:
    """The card's detachments of that name, if it is a formation's, or else its models."""
    if not names_a_formation(name):
        return models_called(card, name)
    detachments = {each.detachment for each in card.models}
    return sum(likeness(name, each.rstrip(" 0123456789")) == SAME for each in detachments)


def names_within(card: Card) -> set[str]:
    """Those of its detachments, weapons and rules."""
    names = {each.detachment.rstrip(" 0123456789") for each in card.models}
    names |= {weapon.name for each in card.models for weapon in each.weapons}
    return names | {rule.name for rule in card.rules}


def _about_the_rest(
    fitted: Fitted, taken: Candidate, asides: list[Request], has_parts: bool
) -> list[str]:
    """What names no option should name something that the card has anyway."""
    card, faults = fitted.card, []
    has = names_within(card) | {card.name}
    counted = Counter[str]()
    for request in fitted.unused:
        is_aside = any(request is each for each in asides)
        is_a_card = SAME in taken.source.cards.like(request.name).values()
        is_its_own = any(
            likeness(request.name, name) >= (SAME if is_a_card else SURE) for name in has
        )
        if models_called(card, request.name) and (
            is_its_own or not names_a_formation(request.name)
        ):
            counted[request.name] += request.copies if request.is_counted and not is_aside else 0
        elif is_its_own:
            continue
        elif is_a_card:
            faults.append(f"{quoted(request.name)} is left out: give that card a line of its own")
        elif not is_aside or (request.name.isdigit() and len(asides) == 1):
            faults.append(f"{quoted(request.name)} is none of its options: left out")
    for name, count in counted.items():
        size = models_called(card, name)
        # An export may count the models of only one of several like detachments.
        if count not in (0, size, how_many(card, name)) and not (has_parts and size % count == 0):
            faults.append(f"the list has {count} x {quoted(name)}, and the card {size}")
    return faults


def _copies(
    entry: Entry, taken: Candidate, card: Card, cost: float | None, counts_models: bool
) -> tuple[int, str]:
    """How many cards a count means, and what to say of that."""
    count, name = entry.shape.count, taken.split.name
    if count is None and (word := added_plural(name, card.name)):
        is_several = card.size == 1 or qualifiers.names_several(word)
        return 1, f"{quoted(word)} has no count, and is read as 1 card" if is_several else ""
    if count is None or count == 1:
        return 1, ""
    if count == 0:
        return 0, "its count is 0"
    size = 0 if names_a_formation(name) else models_called(card, name)
    as_cards = f"{count} is read as {plural(count, 'card')}"
    if cost and cost == card.points * count:
        return count, ""
    if count == card.size and (counts_models or (count > 5 and cost == card.points)):
        return 1, "" if counts_models else f"{count} is read as the models of 1 card"
    if size > 1 and count % size == 0:
        cards = count // size
        return cards, f"{count} is read as the models of {plural(cards, 'card')}"
    if 1 < size < count or (size > 1 and count > 5):
        return 0, f"{count} models make no whole number of cards: {card.name} has {size}"
    if count > MOST_OF_A_CARD:
        return 0, f"{count} is too many of one card: the limit is {MOST_OF_A_CARD}"
    if size > 1 or count == card.size > 3 or (count == card.size and cost == card.points):
        return count, f"{as_cards} of {plural(card.size, 'model')} each"
    return count, as_cards if entry.shape.count_is_bare else ""
