"""Small helpers for text that players type or read."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING

from core.errors import Refused

if TYPE_CHECKING:
    from fractions import Fraction

LONGEST_NAME = 250

_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")
# Controls, lone surrogates, and the marks that hide text or turn it round.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)
# Phones and word processors put these in place of the plain apostrophe, quotation mark and hyphen.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02bc\u02b9\u2032\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"\u00ad": ""}
)
_SIGNS = str.maketrans("\u2212\u2013\u2014\u2010", "----")


def printable(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would obey."""
    return text if text.isprintable() else _UNSAFE.sub("", _BREAKS.sub(" ", text))


def clean(text: str) -> str:
    """Text from outside as it is kept: printable, composed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def plain(text: str) -> str:
    """Lower case, with full-width letters and word processors' dashes made ordinary."""
    if text.isascii():  # Nearly all text is, and every cell of a sheet comes here several times.
        return clean(text).lower()
    return unicodedata.normalize("NFKC", clean(text)).translate(_SIGNS).casefold()


def clean_name(text: str) -> str:
    name = clean(text)
    if not name:
        raise Refused("a name cannot be empty")
    if len(name) > LONGEST_NAME:
        raise Refused(f"the name {quoted(name)} is longer than {LONGEST_NAME} characters")
    return name


def unaccented(text: str) -> str:
    """In small letters and without accents, as names are compared."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\u00e6", "ae"))
    return "".join(each for each in letters if not unicodedata.combining(each))


# Unicode does not take these letters apart, as it does those with accents.
_STRUCK_THROUGH = str.maketrans("\u0142\u00f8\u0111", "lod")


def folded(text: str) -> str:
    """As what is typed is matched with a unit's name: accents, case and kinds of dash aside."""
    return (
        text.lower()
        if text.isascii()
        else unaccented(text.translate(_LOOKALIKES)).translate(_STRUCK_THROUGH)
    )


def begins(name: str, typed: str) -> bool:
    return folded(name).startswith(folded(typed))


def person(name: str) -> str:
    """The same for every way of typing one player's name. Accents stay: they tell names apart."""
    return unicodedata.normalize("NFKC", clean(name).translate(_LOOKALIKES)).casefold()


def quoted(text: object) -> str:
    """A player's text inside a message, cut short if it is long."""
    shown = printable(str(text)[:200])
    return f"'{shown}'" if len(shown) <= 60 else f"'{shown[:57]}...'"


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def tidy(number: float) -> int | float:
    """A whole number without its '.0'."""
    return int(number) if number == int(number) else round(number, 4)


def either(choices: Iterable[str], joint: str = "or") -> str:
    *most, last = choices
    return f"{', '.join(most)} {joint} {last}" if most else last


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    known = {choice.casefold(): choice for choice in choices}
    found = get_close_matches(word[:LONGEST_NAME].casefold(), known, n=1, cutoff=cutoff)
    return known[found[0]] if found else None


def unknown(what: str, word: str, choices: Iterable[str]) -> Refused:
    """A refusal that offers the nearest right word, or else all of them."""
    choices = list(choices)
    near = nearest(word, choices)
    advice = f"use {either(choices)}" if choices else "there is none to choose"
    if near:
        advice = f"did you mean '{near}'?"
    return Refused(f"unknown {what} {quoted(word)}: {advice}")


def choose(what: str, word: str, choices: Iterable[str]) -> str:
    """The choice that `word` is, or the only one that it begins."""
    choices = list(choices)
    fits = [choice for choice in choices if folded(choice) == folded(word)]
    fits = fits or [choice for choice in choices if word and begins(choice, word)]
    if len(set(fits)) > 1:
        raise Refused(f"{quoted(word)} could be {either(dict.fromkeys(fits))}")
    if not fits:
        raise unknown(what, word, choices)
    return fits[0]


def likelihood(chance: "Fraction | float", about: str = "") -> str:
    """As a player says it. What is only `about` so is never said to be sure."""
    if chance < 1:
        return about + percent(chance)
    return ">99%" if about else "for sure"


def percent(chance: "Fraction | float") -> str:
    """Never 0% or 100% unless it is certain."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{int((chance * 200 + 1) // 2)}%"
