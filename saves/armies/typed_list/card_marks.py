"""The '+', ',' or 'with' on a line, which may be part of a name, or begin another card."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from core.army.model import Card
from core.text import quoted, tidy
from saves.armies.typed_list import buying, matching, options, shapes
from saves.armies.typed_list.entries import Entry, Layout
from saves.armies.typed_list.matching import SURE, Candidate, Match
from saves.armies.typed_list.names import NEAR, is_misspelt, likeness, names_a_formation
from saves.armies.typed_list.requests import requests_in

_MARK = re.compile(
    r"(?:,(?!\d{3})|;)\s*(?:(?:and|with|plus)\s+)?|\s*\+[\s+]*|\s(?:&|and|with|w/|plus)\s",
    re.IGNORECASE,
)
_IN_A_NAME = re.compile(r"(\w+)(,\s*|:\s+|\s(?:&|and|with)\s)(?=(\w+))", re.IGNORECASE)
_SIGNS = {"&": "and", "w/": "with", "plus": "+"}
_MOST_MARKS = 40

Matched = tuple[Entry, Match]
# It is also given the company that the entry comes after, if there is one.
MatchOf = Callable[[Entry, Candidate | None], Match]


def cards_on(
    entry: Entry, match: Match, company: Candidate | None, match_of: MatchOf, layout: Layout
) -> list[Matched]:
    """An entry for each card that the line names."""
    has_marks = _MARK.search(entry.line) or _IN_A_NAME.search(entry.line)
    if layout.is_export or entry.shape.set_aside or not (has_marks and match.candidates):
        return [(entry, match)]
    line = _Line(entry, match.candidates, company, match_of)
    found = line.cards()
    if (len(found) > 1 or line.glued) and _settle_the_cost(found, layout):
        return found
    return [(entry, match)]


class _Line:
    def __init__(
        self, entry: Entry, near: Iterable[Candidate], company: Candidate | None, match_of: MatchOf
    ) -> None:
        self._entry, self._company, self._match_of = entry, company, match_of
        catalogues = {each.source.catalogue for each in near}
        names = [name for each in catalogues for name, _ in each.cards]
        self._in_names = [found for name in names for found in _IN_A_NAME.finditer(name)]
        self.glued: dict[str, str] = {}  # Hyphens hide a name's own marks while it is parted.
        self._text = _IN_A_NAME.sub(self._glue, shapes.unstruck(entry.line))

    def _glue(self, found: re.Match[str]) -> str:
        def is_like(known: re.Match[str]) -> bool:
            pairs = (f"{each[1]} {each[3]}" for each in (found, known))
            return _sign(known[2]) == _sign(found[2]) and likeness(*pairs) >= matching.TAKEN

        if not any(map(is_like, self._in_names)):
            return found[0]
        glued = f"{found[1]}-{_sign(found[2]).strip(',:')}-"
        self.glued[glued] = found[0]
        return glued

    def _piece(self, start: int, end: int | None, sign: str) -> Entry:
        whole, shape = self._entry.shape, shapes.shape_of(self._text[start:end].lstrip("#"))
        for glued, typed in self.glued.items():
            shape.body = shape.body.replace(glued, typed)
        if start:
            return Entry(self._entry.number, self._entry.text, shape, follows=sign)
        # The lines round it may have settled these.
        shape.kind, shape.is_numbered, shape.struck = whole.kind, whole.is_numbered, whole.struck
        shape.count = None if whole.may_be_numbered and whole.count is None else shape.count
        return replace(self._entry, shape=shape, parts=[])

    def cards(self) -> list[Matched]:
        text = shapes.masked(self._text).partition("//")[0]
        first_letter = next((place for place, each in enumerate(text) if each.isalpha()), 0)
        marks = list(_MARK.finditer(text, first_letter))[:_MOST_MARKS]
        ends = [*(each.start() for each in marks[1:]), None]
        found: list[Matched] = []
        start, sign = 0, ""
        for mark, end in zip(marks, ends, strict=False):
            head = self._piece(start, mark.start(), sign)
            piece = self._piece(mark.end(), end, _sign(mark[0]))
            match = self._match_of(head, self._company)
            if match.taken and match.taken.is_a_company:
                self._company = match.taken
            if match.taken and self._is_another_card(piece, head, match.taken):
                found.append((head, match))
                start, sign = mark.end(), piece.follows
        last, whole = self._piece(start, None, sign), self._entry
        last.parts = whole.parts
        if not found:
            last.shape.notes = list(dict.fromkeys([*last.shape.notes, *whole.shape.notes]))
        # A cost on the next line, or in a column of its own, is the whole line's.
        if all(each.shape.cost is None for each in (last, *(entry for entry, _ in found))):
            last.shape.cost = whole.shape.cost
        return [*found, (last, self._match_of(last, self._company))]

    def _is_another_card(self, piece: Entry, head: Entry, first: Candidate) -> bool:
        name = piece.shape.body
        is_in_a_note = name not in self._entry.shape.body and piece.follows not in ("+", "and")
        if not name or piece.shape.set_aside or is_in_a_note:
            return False
        is_refusing = any(request.refusal for request in requests_in(first.split.rest)[-1:])
        if is_refusing and piece.follows not in ("+", "with"):
            return False
        at_home = matching.clear_best(matching.candidates(piece, first.source))
        fitted = options.fit(first.source.catalogue, first.place, requests_in(name)[:1])
        as_an_option = max((likeness(name, each) for each in fitted.chosen), default=0)
        if fitted.faults or as_an_option >= max(NEAR, at_home.likeness if at_home else 0):
            return False
        if not _is_within(fitted.card, name):
            return self._match_of(piece, self._company).taken is not None
        if ":" in head.shape.body:
            return False
        is_a_card = bool(at_home and (at_home.is_exact or names_a_formation(name)))
        count = piece.shape.count or 1
        is_all_it_has = count > 1 and count == buying.how_many(fitted.card, name)
        if is_a_card and (piece.follows == "+" or not is_all_it_has):
            return True
        if is_a_card or (piece.follows == "+" and not is_all_it_has):
            self._entry.slips.append(f"{quoted(name)} is taken as a part of it, not as more cards")
        return False


def _sign(mark: str) -> str:
    sign = "+" if "+" in mark else mark.casefold().split()[-1]
    return _SIGNS.get(sign, sign)


def _is_within(card: Card, name: str) -> bool:
    """Whether it names something that the card has anyway."""
    models = (each.name for each in card.models if not is_misspelt(name, each.name))
    is_a_model = any(likeness(name, each) >= NEAR for each in models)
    return is_a_model or any(likeness(name, each) >= SURE for each in buying.names_within(card))


def _settle_the_cost(found: list[Matched], layout: Layout) -> bool:
    """A single cost may be that of them all. False if it shows that the first has the others."""
    priced = [place for place, (entry, _) in enumerate(found) if entry.shape.cost is not None]
    if len(found) == 1 or len(priced) != 1:
        return True
    bought = [buying.buy(entry, match.taken, (), layout) for entry, match in found if match.taken]
    prices, entry = [each.card.points * each.copies for each in bought], found[priced[0]][0]
    cost = entry.shape.cost or 0
    if len(bought) < len(found) or cost == prices[priced[0]]:
        return True
    others = (each.shape.body for each, _ in found[1:])
    if cost == prices[0] and all(_is_within(bought[0].card, name) for name in others):
        return False
    entry.shape.cost = None
    if cost != (total := sum(prices)):
        entry.slips.append(f"the list says {tidy(cost)} points, and the catalogue {tidy(total)}")
    return True
