"""The support, special and Free cards that a force's companies allow [Core 7]."""

import math
from collections import Counter

from core.legality import books, orks
from core.legality.forces import Force, Listed
from core.legality.verdict import Findings, Slots
from core.text import plural, quoted

SUPPORT, SPECIAL, FREE = 5, 1, 1
_DAEMONS_SUPPORT = 3
_IRON_HANDS_SUPPORT = 2
_GREATER_DAEMON = (
    "^greater daemons support cards$"
    "|^(?:bloodthirster|great unclean one|keeper of secrets|lord of change|lord of battle)$"
    r"|^(?:primarch )?(?:angron|mortarion|fulgrim|magnus the red)(?: primarch\b|$)"
)
_SLOTS = "support and special cards for each company"
_FREE = "Free cards"


def check(force: Force, found: Findings) -> None:
    unsorted = [each for each in force.cards if not each.slot]
    companies = len(force.companies)
    support = _support_slots(force.cards)
    special = sum(each.slot == "special" for each in force.cards) - orks.unslotted_leaders(force)
    either = sum(each.slot == "either" for each in force.cards)
    as_special = min(either, max(SPECIAL * companies - special, 0))
    used = (
        Slots("Support", support + either - as_special, SUPPORT * companies),
        Slots("Special", special + as_special, SPECIAL * companies),
        Slots("Free", sum(each.is_free for each in force.cards), FREE * companies),
    )
    if unsorted:
        why = _about(unsorted, "no kind")
        found.unchecked(_SLOTS, why)
        found.unchecked(_FREE, why)
    else:
        whose = f"{force.book.name[:30]} " if force.is_ally else ""
        shown = (slots for slots in used if slots.used or slots.name != "Free")
        found.slots += [slots._replace(name=whose + slots.name) for slots in shown]
    if unpriced := [each for each in force.cards if each.is_unpriced]:
        found.unchecked(_FREE, _about(unpriced, "no cost"))
    found.checked(_SLOTS)
    found.checked(_FREE)
    if force.cards and not companies:
        found.fault(f"{force.label}no company card, which the others need", "Core 7")
        return
    for slots in used:
        if slots.used > slots.allowed:
            _too_many(force, slots, found)
    _check_joined(force, found)
    if not unsorted:
        _check_least(force, support + either, found)
    if force.book == books.TAU:
        _check_kroot(force, found)


def _about(cards: list[Listed], lack: str) -> str:
    if len(cards) == 1:
        return f"{quoted(cards[0].card.name)} has {lack}"
    return f"{len(cards)} cards have {lack}"


def _support_slots(cards: list[Listed]) -> int:
    """A barrage takes a slot for each of its VP [Core 26]."""
    return sum(
        max(math.ceil(each.card.vp), 1) if each.is_barrage else 1
        for each in cards
        if each.slot == "support"
    )


def _too_many(force: Force, slots: Slots, found: Findings) -> None:
    count = len(force.companies)
    allow = "1 company allows" if count == 1 else f"{count} companies allow"
    if not all(each.slot for each in force.cards):
        allow = "at most " + allow
    what, page = f"{slots.name.lower()} cards", "Core 7"
    if slots.name == "Support" and any(each.is_barrage for each in force.cards):
        what, page = "support slots, with 1 for each VP of barrage", "Core 26"
    text = f"{force.label}{slots.used} {what}: {allow} {slots.allowed}"
    if slots.name == "Support" and orks.fits_as_hordes(force, slots, SUPPORT):
        text, page = f"{text}, but for the optional Hordes rule", "Orks 3"
    found.fault(text, page)


def _check_joined(force: Force, found: Findings) -> None:
    """An Ork or Necron support card is part of its company, so it cannot use another's slot."""
    if force.book not in (books.ORKS, books.NECRONS) or len(force.companies) < 2:
        return
    if any(not each.card.models or each.has("^wildboy") for each in force.companies):
        return  # Cards that such a company could take have joined another by themselves.
    joined = Counter(each.card.joins for each in force.cards if each.slot == "support")
    for company in force.companies:
        if (count := joined[company.place + 1]) > SUPPORT:
            text = f"{count} support cards join {quoted(company.card.name)}: it may have {SUPPORT}"
            found.fault(text, "Core 7", company.place)


def _check_least(force: Force, support: int, found: Findings) -> None:
    if force.book == books.CHAOS:
        count = sum(each.has(_GREATER_DAEMON) for each in force.companies)
        each, who, page = _DAEMONS_SUPPORT, "Greater Daemon", "Chaos 5"
    elif force.is_under("^iron hands well rounded$"):
        count = sum(company.is_called("^iron hands") for company in force.companies)
        each, who, page = _IRON_HANDS_SUPPORT, "Iron Hands company", "Astartes 13"
    else:
        return
    found.checked(f"support cards for each {who}")
    if support < each * count:
        text = f"{plural(support, 'support card')} of the {each * count} needed"
        found.fault(f"{force.label}{text}: {each} for each {who}", page)


def _check_kroot(force: Force, found: Findings) -> None:
    found.checked("Kroot companies' cards")
    tau = [each for each in force.cards if not each.has("kroot")]
    cadres = sum(each.slot in ("company", "") for each in tau)
    special = sum(each.slot == "special" for each in tau)
    is_over = _support_slots(tau) > SUPPORT * cadres or special > SPECIAL * cadres
    if is_over and cadres < len(force.companies):
        text = "too few Tau companies: Kroot companies take only Kroot cards"
        found.fault(force.label + text, "Tau 3")
