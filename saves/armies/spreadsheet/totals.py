"""Tells a sheet's totals from cards that only have such a word in their names."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from core.army.model import Card
from core.text import plain, quoted, tidy

# A spreadsheet's own total row is labelled in its user's language.
_SUM = (
    r"(?:(?:sub ?)?totals?|sum|totaal|totale|totalt|summe|summa|suma|somme|gesamt|ergebnis|razem"
    r"|celkem|\u0438\u0442\u043e\u0433\u043e?|\u0432\u0441\u0435\u0433\u043e)"
)
_OF_WHAT = (
    r"(?:grand|running|overall|army|list|force|all|the|my|points?|pts|costs?|value|spent|used"
    r"|victory|vps?|models?|cards?|units?|stands?|count|compan(?:y|ies)|support|special|\d+)"
)
_ONLY_SUMS = re.compile(rf"(?:{_OF_WHAT} )*{_SUM}(?: (?:{_SUM}|{_OF_WHAT}|of|for|in))*")
_WORDED_AS_A_SUM = re.compile(r"\btotals?$|^totals? (?:for|of)\b|\bsub ?totals?\b")


class Total(NamedTuple):
    label: str
    points: float
    place: int  # So many cards come before it.


def _words(label: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", plain(label[:300])))


def mentions_one(label: str) -> bool:
    return bool(re.search(r"\b(?:sub)?totals?\b|^sum\b", _words(label)))


def is_plainly_one(label: str) -> bool:
    """'Grand total' and 'Total points' can be nothing else."""
    return len(label) > 2 and bool(_ONLY_SUMS.fullmatch(_words(label)))


def is_worded_as_one(label: str) -> bool:
    """'Infantry total' and 'Total for Sunday' are unlikely names for a card."""
    return bool(_WORDED_AS_A_SUM.search(_words(label)))


def cards_summed(points: float, cards: Sequence[Card]) -> int:
    """How many of the first of these cards add up to the points, or 0."""
    sums = accumulate(card.points for card in cards)
    return next((n for n, each in enumerate(sums, 1) if points and round(each - points, 2) == 0), 0)


def doubt_about(total: Total, cards: Sequence[Card]) -> str:
    """A total may be of the whole sheet, or of the cards just above or below it."""
    whole = sum(card.points for card in cards)
    above, below = cards[: total.place][::-1], cards[total.place :]
    if round(whole - total.points, 2) == 0 or any(
        cards_summed(total.points, run) for run in (above, below)
    ):
        return ""
    if not total.points:
        return "" if is_plainly_one(total.label) else left_out(total.label)
    return (
        f"{left_out(total.label)}. It says {tidy(total.points)} points, "
        f"but the cards add up to {tidy(whole)}"
    )


def left_out(label: str) -> str:
    return f"the row {quoted(label)} is taken for a total, and left out"
