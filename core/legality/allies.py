"""Who may be an army's ally, and for how many of its points [Core 7]."""

import re

from core.army.model import known_as
from core.legality import books
from core.legality.forces import Force, finds
from core.legality.verdict import Findings, Slots
from core.text import quoted, tidy

_SHARE = "allies' share"
_WHO = "who may ally"
# The catalogues put a chapter's or a craftworld's name before its own cards.
_CODEX_CARDS = {
    books.MARINES: re.compile(f"({books.CHAPTERS}) - ", re.IGNORECASE),
    books.ELDAR: re.compile("(alaitoc|biel-tan|iyanden|saim.hann|ulthwe) - ", re.IGNORECASE),
}
_KEEP_TO_THEMSELVES = "^(?:ancestor lord|fundamentalist|slayer cult)$"  # [Squats 8]
_GREAT_GARGANTS = "^(?:gargant big mob|mega gargant|mekboy gargant)$"  # [Orks 3]
# A force with one of these rules takes only Imperial allies.
_IMPERIAL_ONLY = {
    "^makurtu gabe": "Squats 5",
    "^zutik": "Squats 6",
    "^iron hands unwilling allies$": "Astartes 13",
}


def codex_names(force: Force) -> list[str]:
    """The chapters or craftworlds whose own cards the force has."""
    pattern = _CODEX_CARDS.get(force.book)
    matches = (pattern.match(known_as(each.card)) for each in force.cards) if pattern else ()
    return sorted({match[1].title() for match in matches if match})


def is_codex(force: Force) -> bool:
    if force.book == books.TAU:
        # The Kroot are that book's Standard List.
        return not all(each.has("kroot") for each in force.cards)
    if rule := books.CODEX_LISTS.get(force.book):
        by_card = any(finds("^pdf only card$", each.rules) for each in force.cards)
        return force.is_under(rule) or by_card or bool(codex_names(force))
    return force.book.is_codex


def check(own: Force, allies: list[Force], size: float, found: Findings) -> None:
    found.checked(_WHO)
    found.checked(_SHARE)
    if own.book == books.MARINES and len(chapters := codex_names(own)) > 1:
        text = f"cards of {chapters[0]} and {chapters[1]}: only one chapter's list"
        found.fault(text, "Astartes 3")
    if not allies:
        return
    if own.book == books.TYRANIDS:
        found.fault("Tyranids have no allies, but by an optional rule", own.book.page)
        return
    pair = {own.book, *(ally.book for ally in allies)}
    if pair in ({books.CHAOS, books.TITANS}, {books.CHAOS, books.MECHANICUS}):
        return  # A Chaos titan army splits its points as it likes [Chaos 3].
    if own.book == books.SQUATS and (loners := own.called(_KEEP_TO_THEMSELVES)):
        text = f"an army with {quoted(loners[0].card.name)} has no allies"
        found.fault(text, "Squats 8", loners[0].place)
    # A Commercial World's first Imperial Guard company is no ally [Squats 7].
    is_commercial = own.is_under("^commercial world")
    counted = [ally for ally in allies if not (is_commercial and ally.book == books.GUARD)]
    if len(counted) < len(allies):
        found.unchecked(_SHARE, "one Imperial Guard company and its cards do not count")
    if len(counted) > 1 and own.book != books.SLANN:
        if all(ally.book in books.BOOKS for ally in counted):
            found.fault(f"{len(counted)} allies: an army may have one", "Core 7")
        else:
            found.unchecked("a single ally", "two names may be of one list")
    for ally in allies:
        _check_who(own, ally, found)
        if ally.book == books.ORKS and ally.points < own.points:
            for each in ally.called(_GREAT_GARGANTS):
                text = f"{quoted(each.card.name)} needs an army that is half Orks"
                found.fault(text, "Orks 3", each.place)
    _check_share(own, counted, size, found)


def _check_who(own: Force, ally: Force, found: Findings) -> None:
    book, name, first = own.book, ally.book.name, ally.cards[0].place
    if book not in books.BOOKS or ally.book not in books.BOOKS:
        stranger = ally.book if book in books.BOOKS else book
        found.unchecked(_WHO, no_book(stranger))
        return
    is_barred = name in book.never or (book.only and name not in book.only)
    pages = [book.page] if is_barred else []
    if name not in books.IMPERIAL:
        pages += [page for rule, page in _IMPERIAL_ONLY.items() if own.is_under(rule)]
    if pages:
        found.fault(f"these {book.name} may not have {name} as allies", pages[0], first)
    elif is_codex(ally):
        found.fault(f"{ally.label}an ally must be from a Standard List", "Core 7", first)
    elif ally.book in (books.NECRONS, books.SLANN):
        found.unchecked(_WHO, f"the books give {name} no Standard List, but the catalogues differ")


def no_book(book: books.Book) -> str:
    return f"no book is known for {quoted(book.name)}" if book.name else "the army has no faction"


def _check_share(own: Force, allies: list[Force], size: float, found: Findings) -> None:
    if any(each.is_unpriced for force in (own, *allies) for each in force.cards):
        found.unchecked(_SHARE, "some cards have no cost")
        return
    share = books.CODEX if is_codex(own) else own.book.share or books.STANDARD
    points, most = round(sum(ally.points for ally in allies), 4), size * share / 100
    if points > most:
        text = f"{tidy(points)} points of allies: {share}% of {tidy(size)} is {tidy(most)}"
        found.fault(text, own.book.page if own.book.share else "Core 7")
    elif larger := next((ally for ally in allies if ally.points > own.points), None):
        text = (
            f"{larger.label}{tidy(larger.points)} points is more than the core army's "
            f"{tidy(own.points)}: the two must change places"
        )
        found.fault(text, "Core 7")
    elif own.book.share is None:
        found.unchecked(_SHARE, "it is within a half, but a Codex army's is a quarter")
        return
    found.slots.append(Slots("Allies' points", tidy(points), tidy(most)))
