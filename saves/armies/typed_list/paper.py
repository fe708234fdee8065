"""Telling a line of a paper list, which gives its own numbers, from one that names a card."""

import re

from core.army.model import Card
from core.errors import Refused
from core.notation.card_line import read_card

# 'Goff Clan 650' is a cost, and no card has so many models or VP.
_LEAST_COST = 100
_TWO_NUMBERS = re.compile(r"(?<![\w.,])\d+(?:[ \t]+|, *(?!\d{3}))(?:\d+(?:\.\d+)?|-)(?![^\s,])")
_BULLET = re.compile(r"^\s*(?:[-*\u2022]|\d{1,2}[.)])\s+")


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
