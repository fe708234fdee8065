"""Finds a rule's row by any of its names, and loads no more factions' files than that takes."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from itertools import chain
from typing import NamedTuple

from core.army.abilities import without_number, words_of
from core.army.model import PROSE, Profile
from core.factions import COMMON, FILES
from core.factions.vocabulary.lasting import Lasting
from core.factions.vocabulary.powers import Lasts, Power
from core.factions.vocabulary.rule import Rule

# No two rows share a name, so this order changes only how soon one is found.
_search_order = [COMMON, *FILES]
_expected: list[str] = []
_NUMBER_WORDS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}


class Found(NamedTuple):
    row: Rule
    number: str = ""  # This is the number in the name, in words such as '2' or 'd6 6'.
    fits_pattern: bool = False


@lru_cache(maxsize=64)
def expect(faction: str) -> None:
    """This faction's file is searched before those of factions that nobody is playing."""
    for file, words in FILES.items():
        if any(word in words_of(faction) for word in words):
            _search_order.remove(file)
            _search_order.insert(1, file)
            _expected.append(file)
            return


def load_expected() -> None:
    """Makes ready the rows of the factions that are being played."""
    for file in (COMMON, *_expected):
        names_in(file)
        _held_in(file)


def in_file(file: str) -> tuple[Rule, ...]:
    rows: tuple[Rule, ...] = import_module(f"core.factions.{file}").RULES
    return rows


def every() -> Iterator[Rule]:
    """This loads every faction, so it is for readers of catalogues and for help."""
    return (row for file in (COMMON, *FILES) for row in in_file(file))


@cache
def _held_in(file: str) -> dict[str, Rule]:
    rows = in_file(file)
    # A profile may also hold a name such as 'robotic', beside the abilities that it gives.
    others = {name.casefold(): row for row in rows for name in (row.name, *row.names)}
    return others | {row.ability: row for row in rows if row.ability}


def of_ability(name: str) -> Rule | None:
    """The row of an ability as a profile holds it, less its number."""
    found = (_held_in(file).get(name) for file in tuple(_search_order))
    row = next(filter(None, found), None)
    return row if row and row.ability == name else None


def stem_of(name: str) -> str:
    return without_number(words_of(name))


def letters_of(name: str) -> str:
    """Players join, part and pluralise an ability's words freely: 'holo-field' is 'holofields'."""
    return stem_of(name).replace(" ", "").removesuffix("s")


class Names:
    def __init__(self, rows: tuple[Rule, ...]) -> None:
        names = [(name, row) for row in rows for name in (row.name, *row.names)]
        self.by_words = {stem_of(name): row for name, row in names}
        self.by_letters = {letters_of(name): row for name, row in names if row.ability}
        self.with_patterns = [row for row in rows if row.written]

    def find(self, name: str) -> Found | None:
        words, stem = words_of(name), stem_of(name)
        row = self.by_words.get(stem) or self.by_letters.get(letters_of(name))
        first, _, rest = words.partition(" ")
        numbered = f"{_NUMBER_WORDS[first]} {rest}" if first in _NUMBER_WORDS else words
        for each in [row] if row else self.with_patterns:
            if each.written and (fit := re.fullmatch(each.written, numbered)):
                return Found(each, fit[fit.lastindex] if fit.lastindex else "", fits_pattern=True)
        return Found(row, words[len(stem) :].strip()) if row else None


@cache
def names_in(file: str) -> Names:
    return Names(in_file(file))


@lru_cache(maxsize=4096)
def find(name: str) -> Found | None:
    if name == PROSE:
        return None
    found = (names_in(file).find(name) for file in tuple(_search_order))
    return next(filter(None, found), None)


def named(name: str) -> Rule | None:
    found = find(name)
    return found.row if found else None


@lru_cache(maxsize=256)
def _lasts(name: str) -> Lasts | None:
    """The decks come first, so that a card's bonus loads no faction's file."""
    from core.factions.decks import DECKS

    cards = (card for deck in DECKS.values() for card in deck.cards)
    of_cards = (each for card in cards for each in card.lasting)
    every_row = (row for file in tuple(_search_order) for row in in_file(file))
    of_rows = (each for row in every_row for each in lasting_of(row))
    return next((each for each in chain(of_cards, of_rows) if each.row.name == name), None)


def lasting(name: str) -> Lasting | None:
    found = _lasts(name)
    return found.row if found else None


def granted_by(name: str) -> tuple[Power, ...]:
    """The powers that come with what lasts under this name."""
    found = _lasts(name)
    return found.grants if found else ()


def lasting_of(row: Rule) -> Iterator[Lasts]:
    yield from map(Lasts, row.lasting)
    for power in filter(None, (*row.powers, row.reward)):
        yield from power.lasting


@lru_cache(maxsize=1024)
def powers(profile: Profile) -> tuple[Power, ...]:
    """A model has those of its abilities, and of the rules that it or its weapons name."""
    rules = (*profile.rules, *(rule for weapon in profile.weapons for rule in weapon.rules))
    found = map(named, (*(rule.name for rule in rules), *profile.abilities))
    return tuple({each.name: each for row in found if row for each in row.powers}.values())
