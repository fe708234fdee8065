"""Changes to the cards of a draft. Each gives a new draft, and the place of the card concerned."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import Card
from core.errors import Refused
from core.rules.special import companies
from saves.armies import notes
from saves.armies.drafts.draft import Bought, Draft, Picks, unjoined


class Changed(NamedTuple):
    draft: Draft
    place: int


def added(draft: Draft, cursor: int, card: Card, picks: Picks = ()) -> Changed:
    """A company goes last. Any other card goes to the cursor's company, if that may take it."""
    new = Bought(_free_key(draft), card, picks)
    if card.kind == "company":
        # The first company takes the cards that were bought before it.
        is_first = draft.company_of(len(draft.bought)) is None
        return _inserted(draft, 0 if is_first else len(draft.bought), [new])
    company = draft.company_of(cursor)
    if company is not None and draft.bought[company].card.ally != card.ally:
        its_own = [
            place
            for place, each in enumerate(draft.bought)
            if (each.card.kind, each.card.ally) == ("company", card.ally)
        ]
        company = max(its_own, default=company)
    if company is None:
        return _inserted(draft, min(cursor + 1, len(draft.bought)), [new])
    changed = _inserted(draft, draft.group_of(company).stop, [new])
    opening = _opening(*changed)
    if opening and opening.obvious and company + 1 not in opening.hosts:
        host = opening.obvious - 1 - (opening.obvious > opening.card)
        return _inserted(draft, draft.group_of(host).stop, [new])
    return changed


def copied(draft: Draft, places: range) -> Changed:
    """Copies of one card or of a whole company, whose cards join the new company."""
    originals = draft.bought[places.start : places.stop]
    keys = {each.key: key for key, each in enumerate(originals, _free_key(draft))}
    copies = [
        replace(each, key=keys[each.key], host=each.host and keys.get(each.host, each.host))
        for each in originals
    ]
    is_company = originals[0].card.kind == "company"
    return _inserted(
        draft, draft.group_of(places.start).stop if is_company else places.stop, copies
    )


def removed(draft: Draft, places: range) -> Changed:
    left = (*draft.bought[: places.start], *draft.bought[places.stop :])
    return Changed(_arranged(draft, left), max(0, min(places.start, len(left) - 1)))


def moved(draft: Draft, place: int, step: int) -> Changed:
    """A card passes its neighbour. A company passes the next company, and its cards go with it."""
    bought, is_company = draft.bought, draft.company_of(place) == place
    own = draft.group_of(place) if is_company else range(place, place + 1)
    beside = own.start - 1 if step < 0 else own.stop
    if not 0 <= beside < len(bought) or (is_company and draft.company_of(beside) is None):
        raise Refused(f"{bought[place].card.name} can go no {'higher' if step < 0 else 'lower'}")
    other = draft.group_of(beside) if is_company else range(beside, beside + 1)
    upper, lower = (other, own) if step < 0 else (own, other)
    order = [*range(upper.start), *lower, *upper, *range(lower.stop, len(bought))]
    return Changed(_arranged(draft, (bought[each] for each in order)), order.index(place))


def rechosen(draft: Draft, place: int, card: Card, picks: Picks) -> Changed:
    """The card is made afresh, but for what only a player can have written on it."""
    old = draft.bought[place]
    house_rules = {each.name: each.house_rules for each in old.card.models}
    models = tuple(
        replace(each, house_rules=house_rules.get(each.name, ())) for each in card.models
    )
    card = replace(
        card,
        name=old.card.name,
        kind=old.card.kind or card.kind,
        joins=old.card.joins,
        models=models,
        rules=(*card.rules, *(rule for rule in old.card.rules if rule.name == notes.NOTES)),
    )
    return Changed(_with(draft, place, replace(old, card=card, picks=picks)), place)


def hosts_for(draft: Draft, place: int) -> list[int]:
    """The places of the cards that the rules let this one join."""
    opening = _opening(_with(draft, place, _joining(draft.bought[place], None, None)), place)
    return [number - 1 for number in opening.hosts] if opening else []


def joined(draft: Draft, place: int, host: int | None) -> Changed:
    """The card joins the one at `host` and moves to its company. With None it stands alone."""
    old = draft.bought[place]
    if host is None:
        return Changed(_with(draft, place, _joining(old, None, 0)), place)
    new = _joining(old, draft.bought[host].key, None)
    new = replace(new, card=replace(new.card, break_point=companies.added_break_point(new.card)))
    if place in draft.group_of(host):
        return Changed(_with(draft, place, new), place)
    rest = replace(draft, bought=(*draft.bought[:place], *draft.bought[place + 1 :]))
    return _inserted(rest, rest.group_of(host - (host > place)).stop, [new])


def _joining(bought: Bought, host: int | None, joins: int | None) -> Bought:
    return replace(bought, host=host, card=replace(bought.card, joins=joins))


def _opening(draft: Draft, place: int) -> companies.Opening | None:
    found = companies.openings(unjoined(draft))
    return next((each for each in found if each.card == place + 1), None)


def _free_key(draft: Draft) -> int:
    return max((each.key for each in draft.bought), default=0) + 1


def _with(draft: Draft, place: int, new: Bought) -> Draft:
    return replace(draft, bought=(*draft.bought[:place], new, *draft.bought[place + 1 :]))


def _inserted(draft: Draft, place: int, new: Iterable[Bought]) -> Changed:
    return Changed(_arranged(draft, (*draft.bought[:place], *new, *draft.bought[place:])), place)


def _arranged(draft: Draft, bought: Iterable[Bought]) -> Draft:
    """A card whose host has gone, or that has left its company, is the rules' to join again."""
    draft = replace(draft, bought=tuple(bought))
    places = {each.key: place for place, each in enumerate(draft.bought)}

    def holds(place: int, each: Bought) -> bool:
        if each.host not in places:
            return False
        host = places[each.host]
        is_of_a_company = draft.bought[host].card.kind == "company" != each.card.kind
        return not is_of_a_company or draft.company_of(place) == host

    kept = (
        each if holds(place, each) else replace(each, host=None)
        for place, each in enumerate(draft.bought)
    )
    return replace(draft, bought=tuple(kept))
