"""Which cards join a company, and which companies may take them."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from core import factions
from core.army.abilities import words_of
from core.army.model import Army, Card, Profile, Rule, known_as
from core.errors import Refused
from core.factions.vocabulary.rule import Joins
from core.rules.special import rows

_CLANS = "kult of speed|wildboyz horde|goff|bad moon|deathskull|blood axe|evil sun|snakebite"
_ALSO_TAKES = {"kult of speed": "evil sun", "wildboyz horde": "snakebite"}
_WILDBOYZ_SUPPORT = "wildmob|mad ?mob|lobba|squiggoth|gretchin"


class _Listed(NamedTuple):
    """What the choice of a company depends on, worked out once for each card."""

    card: Card
    faction: str
    names: str  # These are the card's name and then its models' names.
    rules: frozenset[str]
    hosts: frozenset[str]  # Its rules say that it joins these.
    stands_alone: bool
    clan: str
    has_infantry: bool


MayTake = Callable[[_Listed, _Listed], bool]


def _listed(card: Card, army: Army) -> _Listed:
    names = " ".join(words_of(name) for name in (known_as(card), *map(known_as, card.models)))
    holders = (card.rules, *(profile.rules for profile in card.models))
    found = list(filter(None, (rows.named(rule.name) for rules in holders for rule in rules)))
    clan = re.search(_CLANS, names)
    return _Listed(
        card,
        card.ally or army.faction,
        names,
        frozenset(words_of(row.name) for row in found),
        frozenset(row.joins.host for row in found if row.joins),
        any(row.stands_alone for row in found),
        clan[0] if clan else "",
        any(profile.type == "infantry" for profile in card.models),
    )


def _clan_takes(host: _Listed, support: _Listed) -> bool:
    """[Orks 4]. A Mega-Gargant, or a clan under a name of the player's own, may be of any clan."""
    if host.card.kind != "company":
        return False
    if not support.clan:
        return host.clan != "wildboyz horde" or bool(re.search(_WILDBOYZ_SUPPORT, support.names))
    return host.clan in ("", "deathskull", support.clan) or (
        _ALSO_TAKES.get(host.clan) == support.clan
    )


def _legion_takes(host: _Listed, _: _Listed) -> bool:
    return host.card.kind == "company" and "outcasts" not in host.rules


def _horde_takes(host: _Listed, _: _Listed) -> bool:
    return host.card.kind == "company" and "kroot" in host.names


def _infantry_takes(host: _Listed, _: _Listed) -> bool:
    return host.has_infantry


def _infantry_company_takes(host: _Listed, _: _Listed) -> bool:
    return host.has_infantry and host.card.kind == "company"


def _brood_takes(host: _Listed, _: _Listed) -> bool:
    return all(profile.type != "bio-titan" for profile in host.card.models)


def _who_takes(each: _Listed, has_horde: bool) -> MayTake | None:
    """The test that a card's company must pass, or None for a card that stands alone."""
    card = each.card
    if not card.models or card.pays != "broken":
        return None
    if "infantry company" in each.hosts:
        return _infantry_company_takes
    if "brood" in each.hosts:
        return _brood_takes
    is_confessor = card.kind == "special" and "confessor" in words_of(known_as(card))
    if is_confessor or "infantry" in each.hosts:
        return _infantry_takes
    if card.kind != "support":
        return None
    if "kroot" in each.names:
        return _horde_takes if has_horde else None
    if factions.named(each.faction) is factions.NECRONS:
        return None if each.stands_alone or "flayed" in each.names else _legion_takes
    return _clan_takes if re.match(r"(?:my |the )?ork[sz]?\b", words_of(each.faction)) else None


class Opening(NamedTuple):
    """A card that should join another, and has not. Cards are numbered from 1."""

    card: int
    hosts: tuple[int, ...]
    obvious: int | None  # This is the only company that may take it, if there is just one.


def openings(army: Army) -> list[Opening]:
    cards = [_listed(card, army) for card in army.cards]
    has_horde = any(_horde_takes(each, each) for each in cards)
    tests = [_who_takes(each, has_horde) if each.card.joins is None else None for each in cards]
    hosts = {
        number: each
        for number, (each, test) in enumerate(zip(cards, tests, strict=True), 1)
        if test is None and each.card.models and each.card.pays == "broken" and not each.card.joins
    }
    joined = {card.joins for card in army.cards}
    # Kroot may also be bought for a Tau company, and then stand alone.
    has_cadre = any(each.card.kind == "company" and "kroot" not in each.names for each in cards)
    found = []
    for number, (each, test) in enumerate(zip(cards, tests, strict=True), 1):
        if test is None or number in joined:
            continue
        fit = [n for n, host in hosts.items() if host.faction == each.faction and test(host, each)]
        likely = [n for n in fit if hosts[n].card.kind == "company"] or fit
        is_obvious = len(likely) == 1 and not (test is _horde_takes and has_cadre)
        found.append(Opening(number, tuple(fit), likely[0] if is_obvious else None))
    return found


def is_about_joining(rule: Rule) -> bool:
    row = rows.named(rule.name)
    return bool(row and row.joins)


def _joins_of(card: Card) -> list[Joins]:
    found = (rows.named(rule.name) for rule in card.rules)
    return [row.joins for row in found if row and row.joins]


def added_break_point(card: Card) -> int:
    """What a card adds to its company's break point. The catalogues leave some figures out."""
    if card.break_point:
        return card.break_point
    if given := max((joins.break_point for joins in _joins_of(card)), default=0):
        return given
    # Half its models, rounded up, gives each of the Ork book's figures and a Confessor's +1.
    return math.ceil(card.size / 2)


def replaces(card: Card, transport: Profile) -> bool:
    """Whether a model of the company that the card joins makes way for it."""
    return any(joins.replaces and joins.replaces.include(transport) for joins in _joins_of(card))


def without_the_replaced(army: Army) -> Army:
    """The army less the transports that Razorbacks and Drop Pods take the place of."""
    cards = list(army.cards)
    for card in army.cards:
        if card.joins:
            host = cards[card.joins - 1]
            kept = tuple(each for each in host.models if not replaces(card, each))
            if kept and kept != host.models:
                cards[card.joins - 1] = replace(host, models=kept)
    return replace(army, cards=tuple(cards))


def check_joins(cards: tuple[Card, ...]) -> None:
    for number, card in enumerate(cards, 1):
        if not card.joins:
            continue
        where = f"card {number} ({card.name}): joins"
        if card.joins > len(cards):
            raise Refused(f"{where}: there is no card {card.joins}, as the last is {len(cards)}")
        if card.joins == number:
            raise Refused(f"{where}: a card cannot join itself; 0 says that it stands alone")
        host = cards[card.joins - 1]
        if host.joins:
            raise Refused(
                f"{where}: card {card.joins} ({host.name}) itself joins card {host.joins}: "
                "name the company, which joins nothing"
            )
