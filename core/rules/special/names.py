"""An ability's one spelling, from any of the ways in which it is written."""

from functools import lru_cache

from core.army.model import Profile
from core.rules.special import rows
from core.text import nearest

_MOST_DIGITS = 4


def canonical(text: str) -> str | None:
    """The one spelling of the ability that the text names, if it names one."""
    found = rows.find(text)
    if found is None or not found.row.ability:
        return None
    row, digits = found.row, found.number
    if not digits:
        return row.ability if row.usual or not row.numbers else None
    if digits.isdecimal() and len(digits) <= _MOST_DIGITS and int(digits) in row.numbers:
        return f"{row.ability} {int(digits)}"
    return None


@lru_cache(maxsize=1024)
def mistaken_for(text: str) -> str | None:
    """The ability that an unknown name looks like a slip for, with N for a missing number."""
    row = rows.named(text)
    if canonical(text) or (row and not row.ability):
        return None
    abilities = {
        rows.letters_of(name): each
        for each in rows.every()
        if each.ability
        for name in (each.name, *each.names)
    }
    near = nearest(rows.letters_of(text), abilities, cutoff=0.82)
    if near is None:
        return None
    row = abilities[near]
    return row.ability if row.usual or not row.numbers else f"{row.ability} N"


def as_held(name: str) -> str:
    """The form in which a profile holds an ability, known or not."""
    return canonical(name) or name.casefold()


def spelt(profile: Profile, ability: str) -> str:
    """One of its abilities, as its file writes it."""
    return next((name for name in profile.spellings if as_held(name) == ability), ability)
