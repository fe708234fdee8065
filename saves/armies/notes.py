"""A player's notes on a card or an army, which are kept among its rules."""

from collections.abc import Iterable

from core.army.model import LONGEST_RULE, Rule
from core.text import clean

NOTES = "Notes"


def as_rules(notes: Iterable[str]) -> tuple[Rule, ...]:
    texts = dict.fromkeys(clean(text)[:LONGEST_RULE].strip() for text in notes)
    return tuple(Rule(NOTES, text) for text in texts if text)
