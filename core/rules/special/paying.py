"""How a catalogue's card pays, found from the names of its rules."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from core.army.abilities import has, words_of
from core.army.model import MOST_VP, Card, Pays, Profile, Rule
from core.factions.vocabulary.rule import Terms, Way
from core.rules.special import rows

_PAYS: dict[Way, Pays] = {
    "each": "each",
    "used": "used",
    "leader": "leader",
    "leader-or-followers": "leader-or-followers",
    "apart": "broken",
    "praetorians apart": "broken",
}
# These are the VP of their own Special Cards, and the Hellbore's of its company [Squats 20].
_PRAETORIAN_VP = {"colossus": 5, "cyclops": 5, "hellbore": 4, "leviathan": 4}
# The books' card lists give these as the break point of their cards
# [Militaris 19, Orks 34, Squats 20, Tau 13].
_LEADERS = (
    r"^(?:colossus|hellworm engine|land train(?: engine)?|rcv|major|colonel|shaso battlesuit"
    r"|mekboy|painboy|weirdboy|tour wagon"
    # No book has the rest, so they are our ruling.
    r"|dracon shaman|exodite baron|kaptin irongutz|mistress)$"
)


def terms_of(rule: Rule) -> Terms | None:
    """How the rule says that its whole card pays."""
    row = rows.named(rule.name)
    return row.pays if row and row.pays and row.pays.way in _PAYS else None


def _says(holder: Card | Profile, way: Way) -> bool:
    found = (rows.named(rule.name) for rule in holder.rules)
    return any(row and row.pays and row.pays.way == way for row in found)


def pays_as(card: Card, terms: Terms) -> bool:
    if terms.way in ("apart", "praetorians apart"):
        return any(profile.own_vp is not None for profile in card.models)
    if terms.way.startswith("leader") and not any(profile.leader for profile in card.models):
        return False
    return card.pays == _PAYS.get(terms.way)


def with_terms(card: Card, prices: Sequence[float]) -> Card:
    """The card as its rules say that it pays.

    `prices` has, for each line of models, the part of the card's VP that its file puts on one
    such model and its weapons.
    """
    for rule in card.rules:
        terms = terms_of(rule)
        if terms is None:
            continue
        if terms.way == "used":
            cost = re.fullmatch(r"vp cost (\d{1,3})", words_of(rule.name))
            return replace(card, pays="used", vp=float(cost[1]) if cost else card.vp)
        if not card.models:
            return card
        if terms.way == "each":
            return _each(card, prices, _figure(rule, terms))
        if terms.way == "praetorians apart":
            return _praetorians_apart(card, prices)
        if terms.way == "apart":
            return _apart(card, prices, terms.models, _figure(rule, terms) or 0)
        return _led(card, terms)
    if _says(card, "nothing"):
        return replace(card, vp=0)
    return _each(card, prices, None) if _is_battlegroup(card) else _escorted(card)


def _escorted(card: Card) -> Card:
    """The catalogues give no break point where a book's list names the model that must die."""
    if card.break_point is not None or len({each.name for each in card.models}) < 2:
        return card
    if any(words_of(each.name) == "confessor" for each in card.models):
        # His card has a number in the books, and needs one to add to the card that he joins.
        return replace(card, break_point=1)
    leaders = [each for each in card.models if re.search(_LEADERS, words_of(each.name))]
    if not leaders:
        # Any other is a lone stand with its transport, under whatever name a roster gives it.
        leaders = [each for each in card.models if not has(each, "transport")]
        if any(each.type != "infantry" for each in leaders):
            return card
    if sum(each.count for each in leaders) != 1:
        return card
    return _with_leader(card, leaders[0])


def controls_its_card(profile: Profile) -> bool:
    """Its death breaks its card, and takes the other models off the table."""
    return _says(profile, "controller")


def with_models_terms(card: Card) -> Card:
    """The card as its models' prose says that it pays, once that prose has been named."""
    for profile in card.models:
        if controls_its_card(profile):
            return _with_leader(card, profile)
        if _says(profile, "without transports"):
            models = (replace(e, own_vp=0) if has(e, "transport") else e for e in card.models)
            return replace(card, models=tuple(models))
    return card


def _with_leader(card: Card, leader: Profile) -> Card:
    models = tuple(replace(each, leader=each is leader) for each in card.models)
    return replace(card, pays="leader", models=models)


def _figure(rule: Rule, terms: Terms) -> float | None:
    if terms.vp is None:
        return None
    found = re.search(r"\b(\d{1,3}) ?VP", rule.text)
    return float(found[1]) if found else terms.vp


def _is_battlegroup(card: Card) -> bool:
    """The catalogues leave the rule off some squadrons and broods, which pay alike [Core 34]."""
    titans = all(profile.type in ("titan", "bio-titan") for profile in card.models)
    return titans and card.size > 1 and card.break_point is None


def _priced(card: Card, prices: Sequence[float], counts: Callable[[Profile], bool]) -> float:
    lines = zip(card.models, prices, strict=True)
    return sum(price * profile.count for profile, price in lines if counts(profile))


def _each(card: Card, prices: Sequence[float], hull: float | None) -> Card:
    if hull is None:
        # The catalogues price a hull in quarters, and round only the card's total.
        shared = card.vp - _priced(card, prices, lambda _: True)
        hull = round(4 * shared / card.size) / 4
    models = tuple(
        replace(profile, own_vp=_within_limits(hull + price))
        for profile, price in zip(card.models, prices, strict=True)
    )
    return replace(card, pays="each", models=models)


def _within_limits(vp: float) -> float:
    return min(max(round(vp, 4), 0), MOST_VP)


def _apart(card: Card, prices: Sequence[float], pattern: str, vp: float) -> Card:
    """A Commissar's transport is in his detachment, and does not count either [Militaris 7]."""

    def is_apart(profile: Profile) -> bool:
        return bool(re.search(pattern, words_of(profile.name)))

    def own_vp(profile: Profile) -> float | None:
        if is_apart(profile):
            return vp
        return 0 if re.search(pattern, words_of(profile.detachment)) else None

    models = tuple(replace(profile, own_vp=own_vp(profile)) for profile in card.models)
    return replace(
        card, models=models, vp=_within_limits(card.vp - _priced(card, prices, is_apart))
    )


def _praetorians_apart(card: Card, prices: Sequence[float]) -> Card:
    """The card's total has the praetorians' VP in it, whether or not the file prices them."""
    models = []
    for profile, price in zip(card.models, prices, strict=True):
        known = (vp for name, vp in _PRAETORIAN_VP.items() if name in words_of(profile.name))
        vp = price or next(known, None)
        is_apart = profile.type == "praetorian" and vp is not None
        models.append(replace(profile, own_vp=_within_limits(vp or 0)) if is_apart else profile)
    apart = sum((profile.own_vp or 0) * profile.count for profile in models)
    if apart and card.break_point is None:
        # A company of praetorians alone has nothing else to break, and its spotter is worth none.
        each = tuple(replace(profile, own_vp=profile.own_vp or 0) for profile in models)
        return replace(card, pays="each", models=each)
    return replace(card, models=tuple(models), vp=_within_limits(card.vp - apart))


def _led(card: Card, terms: Terms) -> Card:
    named = (each for each in card.models if re.search(terms.models, words_of(each.name)))
    # A roster may give the leader a name of the player's own.
    commanding = (each for each in card.models if each.count == 1 and has(each, "command"))
    leader = next(named, None) or next(commanding, None)
    if leader is None:
        return card
    models = []
    for profile in card.models:
        if profile is leader:
            profile = replace(profile, leader=True)
        elif terms.way == "leader-or-followers" and "wraith" not in words_of(profile.name):
            # The Warlock's transport is no follower, so it counts for nothing.
            is_transport = has(profile, "transport")
            profile = replace(profile, own_vp=0) if is_transport else profile
        models.append(profile)
    return replace(card, pays=_PAYS[terms.way], models=tuple(models))
