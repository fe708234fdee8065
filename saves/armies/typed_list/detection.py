"""Telling a typed list from other text, and a paper line from one that names a card."""

import re
from collections import Counter

from core.army.model import Card
from core.errors import Refused
from core.notation.card_line import read_card
from saves.armies.typed_list import tables

_SAMPLE = 200
_STRAY_CONTROLS = 3
_SIGN_OF_A_LIST = re.compile(
    r"^\s*(?:\d{1,2}[.)]|[-*+\u2022])\s*\w|\b\d+ ?x\b|\bx ?\d+\b|\d ?(?:pts|points)\b|\d[05]\W*$"
    r"|\b(?:company|squad|squadron|detachment|platoon|battery|brood|mob|clan|titan)s?\b",
    re.IGNORECASE,
)
# 'Goff Clan 650' is a cost, and no card has so many models or VP.
_LEAST_COST = 100
_TWO_NUMBERS = re.compile(r"(?<![\w.,])\d+(?:[ \t]+|, *(?!\d{3}))(?:\d+(?:\.\d+)?|-)(?![^\s,])")
_BULLET = re.compile(r"^\s*(?:[-*\u2022]|\d{1,2}[.)])\s+")


def _lines(text: str) -> list[str]:
    return [line[:1000] for line in text[:100_000].splitlines() if line.strip()][:_SAMPLE]


def may_be_a_list(text: str) -> bool:
    """False for what is not text, and for rows of cells, which are a sheet gone wrong."""
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", text[:2000])) > _STRAY_CONTROLS:
        return False
    lines = _lines(text)
    if any(map(plain_card, lines[:2])) and not re.search(r"[,;]\S", lines[0]):
        return True
    if lines and all(map(plain_card, lines)):
        return True
    for delimiter, least in ((r",(?!\s|\d{3}\b(?!,))", 2), (";", 2), (r"(?<=\S)\t+", 3)):
        widths = Counter(len(re.findall(delimiter, line)) for line in lines)
        if 2 * sum(count for width, count in widths.items() if width >= least) > len(lines):
            return False
    return True


def looks_like_a_list(text: str) -> bool:
    """Bare names may be a list too, but only a catalogue can tell."""
    signs = (_SIGN_OF_A_LIST.search(line) or plain_card(line) for line in _lines(text))
    return any(signs) or tables.is_a_list(text)


def card_of(line: str) -> Card:
    card = read_card(_BULLET.sub("", line))
    if max(card.size, card.vp) >= _LEAST_COST:
        raise Refused("a paper line has a count, a break point and VP, and then '500 pts'")
    return card


def any_card(line: str) -> Card | None:
    try:
        return card_of(line)
    except Refused:
        return None


def plain_card(line: str) -> Card | None:
    """The card of a line that can hardly be anything but a paper line."""
    card = any_card(line) if _TWO_NUMBERS.search(line) else None
    if card is None or card.vp:
        return card
    # 'Chaplain 75 1' is a cost and VP.
    return card if card.break_point and card.size % 25 else None
