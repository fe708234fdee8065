"""Which card a line names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.army.abilities import words_of
from core.text import tidy
from saves.armies.battlescribe.catalogue import Force
from saves.armies.typed_list.entries import Entry
from saves.armies.typed_list.library import Library, Source, mention
from saves.armies.typed_list.names import (
    CLEAR_LEAD,
    FAINT,
    NEAR,
    SAME,
    added_plural,
    is_misspelt,
    likeness,
)
from saves.armies.typed_list.shapes import Split, splits

# A candidate's score is its name's likeness, with these for what else the line says.
_SAME_COST = 8
_FAR_COST = 4
_KIND = 5
_NUMBERED_COMPANY = 4
_CHAPTER = 5
_AFTER_A_PREAMBLE = 10

TAKEN = 78
SURE = 90  # From here a card of the army's own is taken, though another faction has the very name.
MOST_CANDIDATES = 5
_WHOLE_NAME = 85
_PROMISING = 76
_VERY_PROMISING = 92
_CLOSE_BEHIND = 6


class Candidate(NamedTuple):
    source: Source
    place: int
    split: Split
    likeness: float
    score: float

    @property
    def name(self) -> str:
        return self.source.catalogue.cards[self.place][0]

    @property
    def points(self) -> float:
        return self.source.catalogue.cards[self.place][1]

    @property
    def is_exact(self) -> bool:
        return self.likeness == SAME

    @property
    def is_a_company(self) -> bool:
        return self.source.catalogue.kind_of(self.place) == "company"

    @property
    def is_misspelt(self) -> bool:
        return is_misspelt(self.split.name, self.name)

    def label(self, main: Source | None) -> str:
        faction = "" if self.source is main else f"{self.source.name}, "
        return f"{self.name} ({faction}{tidy(self.points)})"


class Match(NamedTuple):
    taken: Candidate | None
    candidates: list[Candidate]

    @property
    def is_sure(self) -> bool:
        return bool(self.taken and (self.taken.is_exact or self.taken.score >= SURE))


def candidates(entry: Entry, source: Source, force: Force | None = None) -> list[Candidate]:
    """The cards of one catalogue that the line is at all like, best first."""
    best: dict[int, Candidate] = {}
    for split in splits(entry.shape.body):
        for place, like in source.cards.like(split.name).items():
            score = like - (_AFTER_A_PREAMBLE if split.preamble else 0)
            if place not in best or (
                score > best[place].score and not _has_its_brackets(best[place])
            ):
                best[place] = Candidate(source, place, split, like, score)
    best = {place: _if_only_by_a_plural(each, best.values()) for place, each in best.items()}
    exact = [each for each in best.values() if each.is_exact]
    # 'Great Company with Terminators' is one name, though it begins with another.
    whole = [each for each in best.values() if exact and each.likeness >= _WHOLE_NAME]
    longest = max((len(each.split.name) for each in whole if not each.split.preamble), default=0)
    found = [each for each in best.values() if len(each.split.name) >= longest]
    # A titan's cost includes its weapons, and may by chance be that of a squadron of them.
    uses_cost = not any(each.split.rest or entry.parts for each in exact)
    scored = [
        each._replace(score=each.score + _bonus(entry, each, uses_cost, force)) for each in found
    ]
    ranked = sorted((each for each in scored if each.score >= FAINT), key=lambda each: -each.score)
    return list({(each.name, each.points): each for each in reversed(ranked)}.values())[::-1]


def _has_its_brackets(candidate: Candidate) -> bool:
    """In 'Baneblade (PFD)' they are a part of the name, and no note."""
    are_both = candidate.split.name.endswith(")") and candidate.name.endswith(")")
    return are_both and candidate.likeness >= _WHOLE_NAME and candidate.split.name.count("(") == 1


def _if_only_by_a_plural(candidate: Candidate, others: Iterable[Candidate]) -> Candidate:
    """'Scorpions' is no more the Scorpion than it is the Striking Scorpions."""
    if not (candidate.is_exact and (word := added_plural(candidate.split.name, candidate.name))):
        return candidate
    near = (each for each in others if NEAR <= each.likeness < SAME)
    rivals = [each for each in near if word in words_of(each.name).split()]
    rival = max(rivals, key=lambda each: each.score, default=candidate)
    return candidate._replace(likeness=rival.likeness, score=rival.score)


def _bonus(entry: Entry, candidate: Candidate, uses_cost: bool, force: Force | None) -> float:
    shape, catalogue = entry.shape, candidate.source.catalogue
    kind, bonus = catalogue.kind_of(candidate.place), 0
    if uses_cost and shape.cost in (candidate.points, candidate.points * (shape.count or 1)):
        bonus += _SAME_COST
    elif uses_cost and shape.cost and not shape.count:
        is_far = not 0.4 < candidate.points / shape.cost < 2.5
        bonus -= _FAR_COST * is_far
    if shape.kind and kind:
        bonus += _KIND if kind == shape.kind else -_KIND
    elif entry.leads and kind == "company":
        bonus += _NUMBERED_COMPANY
    chapter, dash, _ = candidate.name.partition(" - ")
    if dash and not candidate.is_exact:
        theirs = [each for each in catalogue.forces if mention(chapter, each.name)]
        if theirs:
            bonus += _CHAPTER if force in theirs else -_CHAPTER
    return bonus


def clear_best(ranked: Sequence[Candidate]) -> Candidate | None:
    """The very name gives way only to one that the line's cost or label speaks for."""
    exact = [each for each in ranked if each.is_exact]
    if len(exact) == 1 and exact[0] is ranked[0]:
        return exact[0]
    if not ranked or ranked[0].likeness < NEAR or ranked[0].score < TAKEN:
        return None
    return (
        ranked[0] if len(ranked) == 1 or ranked[0].score - ranked[1].score >= CLEAR_LEAD else None
    )


def answered(entry: Entry, source: Source, place: int) -> Candidate:
    """The card that a player says that the line names."""
    name = source.catalogue.cards[place][0]
    ways = [each for each in splits(entry.shape.body) if not each.preamble]
    split = max(reversed(ways), key=lambda each: likeness(each.name, name))
    like = likeness(split.name, name)
    return Candidate(source, place, split, like, like)


def typed_names(entry: Entry) -> list[str]:
    return [split.name for split in splits(entry.shape.body)]


class Matcher:
    """Matches a list's lines to its own catalogue, and what is left of them to allies'."""

    def __init__(self, library: Library, main: Source, force: Force | None) -> None:
        self._library, self._main, self._force = library, main, force
        self._votes = Counter[Source]()

    def own(self, entry: Entry, source: Source | None = None) -> Match:
        source = source or self._main
        ranked = candidates(entry, source, self._force if source is self._main else None)
        return Match(clear_best(ranked), ranked[:MOST_CANDIDATES])

    def _abroad(self, entry: Entry, home: Source, own: Match) -> list[Candidate]:
        """Only the very name could outweigh a card at home, so then fewer catalogues are opened."""
        typed = typed_names(entry)
        others = [each for each in self._library.sources if each is not home]
        least = _VERY_PROMISING if own.taken else _PROMISING
        promise = {each: each.promise(typed) for each in others}
        best = max(least, max(promise.values(), default=0) - _CLOSE_BEHIND)
        likely = [
            each for each in others if promise[each] >= (least if self._is_here(each) else best)
        ]
        if not own.taken and not likely:
            likely = [each for each in others if each.promise(typed[:1], in_part=True) == SAME]
        return [each for source in likely for each in candidates(entry, source)[:2]]

    def _as_spelt_abroad(self, entry: Entry, home: Source, own: Match) -> list[Candidate]:
        """A name that another faction has, letter for letter, is no slip for one at home."""
        near = [each for each in own.candidates if each.likeness >= NEAR]
        if not near or not all(each.is_misspelt for each in near):
            return []
        typed = near[0].split.name
        found = [
            each._replace(score=each.score + CLEAR_LEAD * self._is_here(source))
            for source in self._library.sources
            if source is not home and source.has_the_words(typed)
            for each in candidates(entry, source)[:2]
            if each.split.name == typed and each.likeness >= NEAR and not each.is_misspelt
        ]
        return sorted(found, key=lambda each: -each.score)

    def _is_here(self, source: Source) -> bool:
        return source is self._main or self._votes[source] > 0

    def count_allies(self, entries: Sequence[tuple[Entry, Source | None]]) -> None:
        """A name that several factions share goes to the one that the other allies are from."""
        for entry, section in entries:
            if section and section is not self._main:
                self._votes[section] += 1
            elif not (own := self.own(entry)).is_sure or entry.shape.is_ally:
                abroad = self._abroad(entry, self._main, own)
                self._votes.update({each.source for each in abroad if each.likeness >= SURE})

    def match(self, entry: Entry, section: Source | None, is_allied: bool) -> Match:
        home = section or self._main
        own = self.own(entry, home)
        must_be_abroad = (is_allied or entry.shape.is_ally) and section is None
        if as_spelt := self._as_spelt_abroad(entry, home, own):
            offered = [*as_spelt, *own.candidates][:MOST_CANDIDATES]
            return Match(clear_best(as_spelt) if len(as_spelt) > 1 else as_spelt[0], offered)
        if own.is_sure and not must_be_abroad:
            return own
        found = self._abroad(entry, home, Match(None, []) if must_be_abroad else own)
        abroad = [each for each in found if each.likeness >= NEAR]
        if home is not self._main and not (is_allied or own.candidates):
            abroad = [each for each in abroad if each.source is self._main] or abroad
        most = max((self._votes[each.source] for each in abroad), default=0)
        abroad = [
            each._replace(score=each.score + CLEAR_LEAD * (self._votes[each.source] == most))
            for each in abroad
        ]
        abroad.sort(key=lambda each: -each.score)
        ally = clear_best(abroad)
        if must_be_abroad and abroad:
            return Match(ally, [*abroad, *own.candidates][:MOST_CANDIDATES])
        if own.taken and not any(each.is_exact for each in abroad):
            return own
        near_home = [each for each in own.candidates if each.score >= TAKEN]
        is_plain = ally and (ally.is_exact or (ally.likeness >= SURE and most > 1))
        ranked = sorted([*own.candidates[:3], *abroad], key=lambda each: -each.score)
        offered = list(dict.fromkeys([*near_home, *ranked]))[:MOST_CANDIDATES]
        return Match(ally if is_plain and not near_home else None, offered)
