"""An army's cards, sorted into its own force and its allies', each of which must be legal alone."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from core.army.abilities import words_of
from core.army.model import Army, Card, known_as
from core.legality import books
from core.legality.books import Book

# The catalogues give these cards no kind, or one that does not say which slot they take.
# A card of 'either' kind is special in the books and support in the catalogues.
_SLOTS = {
    "mother superior": "special",  # [Ministorum 5]
    "grey knights?(?: detachment)?": "either",
    "(?:blood angels )?death company": "none",  # [Astartes 8]
    "peregrine option|archon|archite": "none",
}
# These are Free Cards when they cost nothing. A file may also just leave a cost out.
_FREE = (
    r"gretchin|\bmad ?(?:mob|boy)|freeboote|teleport from orbit|mother superior|\bavatar\b"
    "|wild rider|black guardian|ghost warrior|dire avenger|raptor legion company transport"
    "|^free support card$"
)


@lru_cache(maxsize=8192)
def finds(pattern: str, lines: str) -> bool:
    return bool(re.search(pattern, lines, re.MULTILINE))


def _lines(names: Iterable[str]) -> str:
    return "\n".join(map(words_of, dict.fromkeys(names)))


class Listed(NamedTuple):
    """A card, with its names as the tables hold them, one to a line."""

    place: int
    card: Card
    name: str
    names: str  # These are its own and its models', since a roster may rename either.
    rules: str  # These are its own and its models'.
    slot: str  # This is a kind, 'either', 'none', or empty if it is not known.
    is_free: bool

    def is_called(self, pattern: str) -> bool:
        return finds(pattern, self.name)

    def has(self, pattern: str) -> bool:
        return finds(pattern, self.names) or finds(pattern, self.rules)

    @property
    def is_barrage(self) -> bool:
        """It costs VP in place of points [Core 26]."""
        is_used = self.card.pays == "used" or self.is_called("barrage$")
        return is_used and self.slot == "support" and not self.card.points

    @property
    def is_unpriced(self) -> bool:
        return not (self.card.points or self.is_free or self.is_barrage)


def _listed(place: int, card: Card) -> Listed:
    name = words_of(known_as(card))
    names = _lines((known_as(card), *map(known_as, card.models)))
    holders = (card.rules, *(profile.rules for profile in card.models))
    rules = _lines(rule.name for held in holders for rule in held)
    is_free = not card.points and (finds(_FREE, names) or finds(_FREE, rules))
    known = (slot for pattern, slot in _SLOTS.items() if finds(f"^(?:{pattern})$", name))
    slot = next(known, card.kind or ("none" if is_free else ""))
    return Listed(place, card, name, names, rules, slot, is_free and slot != "company")


class Force(NamedTuple):
    book: Book
    cards: list[Listed]
    rules: str  # These are its faction's name and its force's rules, one to a line.
    is_ally: bool

    @property
    def points(self) -> float:
        return sum(each.card.points for each in self.cards)

    @property
    def companies(self) -> list[Listed]:
        """A card of no known kind may be a company, and has the benefit of the doubt."""
        return [each for each in self.cards if each.slot in ("company", "")]

    @property
    def label(self) -> str:
        """What goes before a fault, to say whose it is."""
        return f"{self.book.name[:30]} allies: " if self.is_ally else ""

    def called(self, pattern: str) -> list[Listed]:
        return [each for each in self.cards if each.is_called(pattern)]

    def having(self, pattern: str) -> list[Listed]:
        return [each for each in self.cards if each.has(pattern)]

    def is_under(self, pattern: str) -> bool:
        return finds(pattern, self.rules)


def forces_of(army: Army) -> list[Force]:
    """The army's own force comes first, even if it has no cards."""
    factions = [army.faction, *(card.ally or army.faction for card in army.cards)]
    present = set(map(books.book_of, factions))

    def book_of(faction: str) -> Book:
        book = books.book_of(faction)
        return books.PART_OF[book] if books.PART_OF.get(book) in present else book

    own = book_of(army.faction)
    groups: dict[Book, list[Listed]] = {own: []}
    for place, card in enumerate(army.cards):
        groups.setdefault(book_of(card.ally or army.faction), []).append(_listed(place, card))
    forces = []
    for book, cards in groups.items():
        if book == own:
            names = [army.faction, *(rule.name for rule in army.rules)]
        else:
            # An ally's cards carry their force's rules.
            names = [each.card.ally for each in cards]
            names += [rule.name for each in cards for rule in each.card.rules]
        forces.append(Force(book, cards, _lines(names), book != own))
    return forces
