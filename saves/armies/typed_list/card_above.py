"""What the lines above say of a line: it may be a card's weapons, or a company's own card."""

from core.army.model import Army
from core.rules.special import companies
from core.text import quoted
from saves.armies.typed_list import buying, matching, options
from saves.armies.typed_list.entries import Entry, Part
from saves.armies.typed_list.matching import Candidate, Match
from saves.armies.typed_list.names import NEAR, likeness, name_of, names_a_formation
from saves.armies.typed_list.requests import Request, requests_in
from saves.armies.typed_list.shapes import Shape

_MOST_WEIGHED = 10


def _requests(entry: Entry) -> list[Request]:
    """The count and the cost that were taken for a card's are those of the first weapon."""
    shape = entry.shape
    head, colon, rest = shape.body.partition(": ")
    requests = requests_in(rest if colon else head)
    if requests and not colon:
        first = requests[0]._replace(cost=requests[0].cost or shape.cost)
        requests[0] = first._replace(copies=shape.count, is_counted=True) if shape.count else first
    return requests


def goes_with(entry: Entry, match: Match, above: Entry, its_match: Match) -> bool:
    shape, card, requests = entry.shape, its_match.taken, _requests(entry)
    if card is None or shape.is_labelled or not requests:
        return False
    catalogue = card.source.catalogue
    if match.taken and match.taken.is_exact:
        # Under a battlegroup, 'Reaver Titan: Wrecker, ...' arms one of its own titans.
        if ": " not in shape.body or shape.indent <= above.shape.indent:
            return False
        plain = options.fit(catalogue, card.place)
        owners = {each.owner for each in plain.open_choices if each.owner.endswith(")")}
        is_one = any(likeness(match.taken.name, name.rpartition(" (")[0]) >= 90 for name in owners)
        has_room = len(above.parts) < len(owners) and not (card.split.rest or above.requests)
        return is_one and has_room
    fitted = options.fit(catalogue, card.place, requests)
    as_a_card = match.taken.likeness if match.taken else 0
    likes = [likeness(request.name, name) for request in requests for name in fitted.chosen]
    if max(likes, default=0) > max(NEAR - 1, as_a_card):
        return True
    if fitted.faults and not any(each.likeness >= NEAR for each in match.candidates):
        return True  # It could be either of two weapons, and the card's line will say so.
    if shape.cost is not None or shape.is_numbered or not shape.count:
        return False
    if above.shape.count and shape.indent <= above.shape.indent:
        return False  # '10x Termagant' twice over is two broods.
    if any(
        likeness(request.name, each.name) >= NEAR for request in requests for each in above.requests
    ):
        return False
    return not names_a_formation(shape.body) and all(
        buying.models_called(fitted.card, request.name) == request.copies for request in requests
    )


def attach(entry: Entry, above: Entry) -> None:
    requests = _requests(entry)
    above.more_lines += [entry.number, *entry.more_lines]
    above.shape.struck += entry.shape.struck
    if entry.shape.set_aside:
        above.slips.append(f"{quoted(entry.text)} is left out: {entry.shape.set_aside}")
        return
    if ": " in entry.shape.body or (entry.shape.is_numbered and len(requests) > 1):
        body = entry.shape.body
        times = f"{entry.shape.count}x " if entry.shape.count else ""
        above.parts.append(Part(Shape(times + body, cost=entry.shape.cost)))
        return
    above.requests += requests
    above.parts += entry.parts
    if entry.shape.count and entry.shape.indent <= above.shape.indent:
        above.slips.append(f"{quoted(entry.text)} is taken as a part of it, not as more cards")


def under(company: Candidate, entry: Entry, match: Match) -> Match:
    """An inexact line, with the cards first that the company may take, which may settle it."""
    source = company.source
    near = [each for each in matching.candidates(entry, source) if each.likeness >= NEAR]
    if len(near) < 2 or match.candidates[0].source is not source:
        return match
    if not _openings([near[0]]):
        return match
    near = near[:_MOST_WEIGHED]
    openings = _openings([company, *near])
    barred = {each.card for each in openings if 1 not in each.hosts}
    allowed = [each for number, each in enumerate(near, 2) if number not in barred]
    if not allowed:
        return match
    # A Deathskull clan may take any clan's cards, but its own are the likeliest.
    its_words = set(name_of(company.name).words)
    ranked = sorted(allowed, key=lambda each: its_words.isdisjoint(name_of(each.name).words))
    places = {each.place for each in allowed}
    rest = [e for e in match.candidates if not (e.source is source and e.place in places)]
    taken = match.taken
    if len(allowed) < len(near) and not (taken and taken.place in places):
        taken = matching.clear_best(allowed)
    return Match(taken, [*ranked, *rest][: matching.MOST_CANDIDATES])


def _openings(candidates: list[Candidate]) -> list[companies.Opening]:
    catalogue = candidates[0].source.catalogue
    cards = tuple(options.fit(catalogue, each.place).card for each in candidates)
    return companies.openings(Army("", catalogue.name.casefold(), cards))
