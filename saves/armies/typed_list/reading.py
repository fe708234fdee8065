"""Reads a whole list, line by line."""

import re
from dataclasses import dataclass, field

from core.errors import Refused
from core.text import either, plural, quoted, tidy
from saves.armies import limits
from saves.armies.battlescribe.catalogue import Force
from saves.armies.typed_list import (
    buying,
    card_above,
    card_marks,
    detection,
    factions,
    matching,
    shapes,
)
from saves.armies.typed_list.answers import Answers
from saves.armies.typed_list.entries import Entry, Layout
from saves.armies.typed_list.layout import layout_of, take_limit
from saves.armies.typed_list.library import Library, Source
from saves.armies.typed_list.matching import Candidate, Match, Matcher
from saves.armies.typed_list.names import NEAR, SAME, is_a_near_miss, names_a_formation
from saves.armies.typed_list.rows import Row

_LEAST_LIMIT = 1000
_ALLIES = re.compile(r"\ball(?:y|ies|ied)\b", re.IGNORECASE)


@dataclass
class Reading:
    layout: Layout
    rows: list[Row] = field(default_factory=list)
    main: Source | None = None
    force: Force | None = None  # The list names this one.
    remarks: list[str] = field(default_factory=list)
    wants_catalogues: bool = False

    @property
    def points(self) -> float:
        return sum(card.points for row in self.rows for card in row.cards)


@limits.capped()
def read(lines: list[str], library: Library, answers: Answers | None = None) -> Reading:
    answers = answers or Answers()
    layout = layout_of(lines)
    # A dropped card stays in place, so that its weapons do not pass to the card above.
    if gone := answers.dropped - {entry.number for entry in layout.entries}:
        layout = layout_of(["" if n in gone else line for n, line in enumerate(lines, 1)])
    reading = _Reader(layout, library, answers).run()
    rows = {row.number: row for row in reading.rows}
    roles = {n: f"part of line {each.number}" for each in layout.entries for n in each.more_lines}
    for number, line in enumerate(lines, 1):
        text = " ".join(shapes.tidied(line).split())
        if number in gone:
            rows[number] = Row(number, text, "dropped")
        elif number not in rows and (role := layout.others.get(number) or roles.get(number)):
            rows[number] = Row(number, text, "other", role)
    reading.rows = [rows[number] for number in sorted(rows)]
    return reading


class _Reader:
    def __init__(self, layout: Layout, library: Library, answers: Answers) -> None:
        self._layout, self._library, self._answers = layout, library, answers
        self._reading = Reading(layout)
        self._sections: dict[int, Source | None] = {}
        self._allied: set[int] = set()
        self._is_paper = False

    def run(self) -> Reading:
        reading = self._reading
        entries = self._without_headings(self._without_paper(self._layout.entries))
        self._find_faction(entries)
        if reading.main is None:
            for entry in self._without_title(entries, None):
                self._leave_out(entry, Match(None, []))
            reading.wants_catalogues = not self._library.sources and bool(entries)
        else:
            force = reading.force or self._chapter(entries, reading.main)
            matcher = Matcher(self._library, reading.main, force)
            self._match(self._without_title(entries, matcher), matcher)
        reading.remarks = [*self._layout.remarks, *reading.remarks, *self._library.faults()]
        return reading

    def _add(self, entry: Entry, row: Row) -> None:
        rows = self._reading.rows
        if entry.follows and rows[-1].cards:
            rows[-1].add(row)
        elif not entry.follows:
            is_dropped = entry.number in self._answers.dropped
            rows.append(Row(entry.number, entry.text, "dropped") if is_dropped else row)

    def _is_answered(self, entry: Entry) -> bool:
        """An answer names the first card on its line."""
        return entry.number in self._answers.cards and not entry.follows

    def _other(self, entry: Entry, says: str) -> None:
        self._add(entry, Row(entry.number, entry.text, "other", says))

    def _without_paper(self, entries: list[Entry]) -> list[Entry]:
        """In a list that is mostly paper lines, one with fewer numbers is a paper line too."""
        cards = {each.number: detection.plain_card(each.text) for each in entries}
        numbered = [each for each in entries if re.search(r"\d", each.text)]
        self._is_paper = 2 * sum(map(bool, cards.values())) >= max(1, len(numbered))
        rest = []
        for entry in entries:
            card = None if entry.is_heading or self._layout.is_export else cards[entry.number]
            if self._is_paper and not (card or entry.is_heading or entry.shape.cost):
                card = detection.any_card(entry.text) if entry.shape.count is None else None
            if card is None or (entry.shape.set_aside and not self._is_paper):
                rest.append(entry)
                continue
            says = f"{card.name}: {plural(card.size, 'model')}, {tidy(card.vp)} VP"
            row = Row(entry.number, entry.text, "card", says, [card])
            if entry.shape.set_aside:
                row = Row(entry.number, entry.text, "unknown", entry.shape.set_aside)
            elif not self._is_paper:
                row.slips.append("it is read as a paper line: a count, a break point and VP")
            self._add(entry, row)
        return rest

    def _without_headings(self, entries: list[Entry]) -> list[Entry]:
        """A line that only names a faction says whose the cards below it are."""
        rest: list[Entry] = []
        section, is_allied = None, False
        for entry in entries:
            shape = entry.shape
            name = re.sub(r"\(.*", "", shape.body).strip(" :-")
            of_allies = shape.is_ally or bool(_ALLIES.search(name))
            is_bare = shape.count is None and not shape.is_numbered
            source = self._library.called(name) if is_bare else None
            if source and not of_allies and self._is_a_card(entry, source, is_first=not rest):
                source = None
            if source and not (rest or of_allies):
                self._take_title(entry)
            elif source or (of_allies and not _ALLIES.sub("", name).strip()):
                section, is_allied = source, of_allies
                self._other(entry, f"cards of {source.name} follow" if source else "allies follow")
            else:
                exported = self._library.mentioned_in(entry.section) if entry.section else None
                self._sections[entry.number] = exported or section
                self._allied |= {entry.number} if is_allied or shape.is_ally else set()
                rest.append(entry)
        return rest

    def _is_a_card(self, entry: Entry, source: Source, is_first: bool) -> bool:
        """The Frateris Militia and the Adeptus Mechanicus are each both a force and a card."""
        shape = entry.shape
        if shape.is_labelled or (shape.cost or _LEAST_LIMIT) < _LEAST_LIMIT:
            return bool(source.cards.like(shape.body)) and not entry.is_heading
        like = max(source.cards.like(shape.body).values(), default=0)
        is_a_heading = is_first or entry.is_heading or entry.text.endswith(":")
        return like >= (SAME if is_a_heading else matching.SURE)

    def _take_title(self, entry: Entry) -> None:
        layout = self._layout
        if entry.number not in self._answers.dropped:
            layout.title = layout.title or entry.text.strip("#=*-_+: ")
            layout.about.append(entry.text)
            figure, text = entry.shape.cost or 0, f"{entry.text} {entry.cost_below}"
            take_limit(layout, entry.number, text, figure if figure >= _LEAST_LIMIT else 0)
        self._other(entry, "the title")

    def _find_faction(self, entries: list[Entry]) -> None:
        reading, library = self._reading, self._library
        own = [each for each in entries if each.number not in self._allied]
        own = [each for each in own if each.section == own[0].section] or entries
        allies = {self._sections[number] for number in self._allied}
        sources = [each for each in library.sources if each not in allies] or library.sources
        about = [*self._layout.about]
        about += [each.text for each in own[:1] if not each.shape.is_marked]
        level = factions.likeliest(own, sources) if own else []
        named = next(filter(None, map(library.mentioned_in, about)), None)
        is_stated = any(map(library.called, self._layout.about)) or self._layout.is_export
        if named and named.opened and (named in level or (is_stated and self._has_any(own, named))):
            level = [named]
        if self._answers.faction:
            level = [self._answers.faction]
        if not level and len(sources) == 1 and sources[0].opened and not self._is_paper:
            level = sources
        if not level:
            return
        reading.main = level[0]
        if not self._answers.faction:
            reading.remarks += factions.remarks(self._layout, library, level[0])
        if len(level) > 1:
            others = either((each.name for each in level[1:]), "and")
            reading.remarks.append(
                f"it is read as {level[0].name}, but fits {others} as well: "
                "a line such as 'Faction: NAME' says which"
            )
        reading.force = next(filter(None, map(level[0].force_in, about)), None)
        if reading.force == level[0].catalogue.forces[0] and not self._layout.is_export:
            reading.force = None
        if reading.force and not (is_stated or any(map(library.called, about))):
            reading.remarks.append(f"the title is taken to mean the force {reading.force.name}")

    def _has_any(self, entries: list[Entry], source: Source) -> bool:
        return any(matching.clear_best(matching.candidates(each, source)) for each in entries)

    def _chapter(self, entries: list[Entry], main: Source) -> Force | None:
        """The one force, other than the standard list, whose cards are plainly in the list."""
        taken = (matching.clear_best(matching.candidates(each, main)) for each in entries)
        forces = {main.catalogue.force_of(each.place) for each in taken if each}
        forces.discard(main.catalogue.forces[0])
        return forces.pop() if len(forces) == 1 else None

    def _without_title(self, entries: list[Entry], matcher: Matcher | None) -> list[Entry]:
        first = self._layout.entries[0] if self._layout.entries else None
        if not entries or entries[0] is not first or self._layout.title:
            return entries
        shape, others = first.shape, self._layout.entries[1:]
        is_small = shape.cost is not None and shape.cost < _LEAST_LIMIT
        is_counted = shape.count is not None and not shape.count_is_spelt
        if not others or shape.is_numbered or shape.is_labelled or is_counted:
            return entries
        if first.number in self._answers.cards:
            return entries
        match = matcher.match(first, None, False) if matcher else Match(None, [])
        stands_out = first.is_set_apart or first.is_heading or others[0].shape.is_numbered
        stands_out = stands_out or (shape.cost is None and others[0].shape.cost is not None)
        is_near = any(each.likeness >= NEAR for each in match.candidates)
        if is_small:
            is_title = self._is_a_small_title(first, others, is_near)
        else:
            is_title = stands_out or not is_near
        if match.taken or not is_title:
            return entries
        self._take_title(first)
        if is_near or (names_a_formation(shape.body) and not stands_out):
            remark = f"line {first.number}: {quoted(first.text)} is taken as the title, not a card"
            self._reading.remarks.append(remark)
        return entries[1:]

    def _is_a_small_title(self, first: Entry, others: list[Entry], is_near: bool) -> bool:
        """'Patrol - 500 pts' may as well be a card that is not known."""
        if self._layout.others.get(first.number + 1) == "the faction":
            return True
        stands_alone = first.is_set_apart and not any(each.is_set_apart for each in others[:-1])
        stands_out = first.is_heading or stands_alone or all(e.shape.cost is None for e in others)
        says_points = re.search(r"\d ?(?:pts|points)", first.text, re.IGNORECASE)
        is_card_like = is_near or names_a_formation(first.shape.body)
        return bool(says_points) and stands_out and not is_card_like

    def _match(self, entries: list[Entry], matcher: Matcher) -> None:
        matcher.count_allies([(each, self._sections[each.number]) for each in entries])
        matched: list[tuple[Entry, Match]] = []
        company: Candidate | None = None

        def match_of(entry: Entry, company: Candidate | None) -> Match:
            match = matcher.match(entry, self._sections[entry.number], entry.number in self._allied)
            if self._is_answered(entry):
                answer = self._answers.cards[entry.number]
                return match._replace(taken=matching.answered(entry, *answer))
            if company and match.candidates and not (match.taken and match.taken.is_exact):
                return card_above.under(company, entry, match)
            return match

        for entry in entries:
            match, is_dropped = match_of(entry, company), entry.number in self._answers.dropped
            may_belong = matched and not self._is_answered(entry)
            if may_belong and card_above.goes_with(entry, match, *matched[-1]):
                if is_dropped:
                    self._other(entry, "")
                else:
                    card_above.attach(entry, matched[-1][0])
                continue
            for each, its_match in card_marks.cards_on(
                entry, match, company, match_of, self._layout
            ):
                matched.append((each, its_match))
                best = its_match.taken or next(iter(its_match.candidates), None)
                is_wanted = not (each.shape.set_aside or is_dropped)
                if best and is_wanted and best.is_a_company:
                    company = its_match.taken
        for entry, match in matched:
            is_plain = match.taken and (match.taken.is_exact or entry.shape.cost is not None)
            is_answered = self._is_answered(entry)
            if entry.is_under_notes and not (is_plain or is_answered or entry.shape.is_marked):
                self._leave_out(entry, Match(None, []))
            elif match.taken and entry.shape.set_aside and not is_answered:
                offered = list(dict.fromkeys([match.taken, *match.candidates]))
                row = Row(entry.number, entry.text, "doubtful", entry.shape.set_aside)
                row.candidates = offered
                self._add(entry, row)
            elif match.taken:
                self._buy(entry, match.taken, match.candidates)
            else:
                self._leave_out(entry, match)

    def _leave_out(self, entry: Entry, match: Match) -> None:
        shape = entry.shape
        is_marked = shape.is_marked or shape.cost is not None
        is_near = any(each.likeness >= NEAR for each in match.candidates)
        if entry.is_under_notes and not is_marked:
            self._layout.notes.append(entry.text)
            self._other(entry, "a note")
            return
        if entry.is_heading and not (is_near or shape.is_marked):
            self._other(entry, "a heading")
            return
        row = Row(entry.number, entry.text, "unknown", "it fits no card")
        if match.candidates:
            labels = [each.label(self._reading.main) for each in match.candidates[:3]]
            row.state, row.candidates = "doubtful", match.candidates
            row.says = f"it could be {either(labels)}"
        elif self._is_paper:
            try:
                detection.card_of(entry.text)
            except Refused as error:
                row.says = str(error)
        kinds = [each.source.catalogue.kind_of(each.place) for each in match.candidates]
        if shape.kind:
            row.may_be_a_company = shape.kind == "company"
        elif any(each.leads for each in self._layout.entries):
            row.may_be_a_company = entry.leads
        else:
            row.may_be_a_company = "company" in kinds or not kinds
        self._add(entry, row)

    def _buy(self, entry: Entry, taken: Candidate, candidates: list[Candidate]) -> None:
        picks = self._answers.picks.get(entry.number, [])
        bought = buying.buy(entry, taken, picks, self._layout)
        row = Row(entry.number, entry.text, "card", candidates=candidates)
        if not bought.copies:
            row.state, row.says = "unknown", bought.faults[0]
            self._add(entry, row)
            return
        card, is_answered = bought.card, self._is_answered(entry)
        if not (taken.is_exact or is_answered):
            # A short name may be a weapon's after a comma or 'with', and anything at all abroad.
            is_a_stranger = taken.source not in (self._reading.main, self._sections[entry.number])
            is_unsure = is_a_stranger or entry.follows not in ("", "+")
            is_unsure = is_unsure or is_a_near_miss(taken.split.name, card.name)
            said = row.near_misses if is_unsure else row.slips
            said.append(f"{quoted(taken.split.name)} is taken as {card.name}")
        (row.slips if is_answered else row.near_misses).extend(bought.near_misses)
        if entry.is_heading:
            row.slips.append("it begins with '#', but is taken as a card")
        if taken.source is not self._reading.main:
            card = taken.source.catalogue.as_ally(card, taken.place)
            is_said = entry.number in self._allied or self._layout.is_export
            if not (is_answered or (is_said and self._sections[entry.number] is taken.source)):
                row.slips.append(f"it is taken as an ally, from {taken.source.name}")
        row.cards, row.taken = [card] * bought.copies, [taken] * bought.copies
        row.slips += [*bought.slips, *entry.slips]
        row.faults, row.open_choices = bought.faults, bought.open_choices
        times = f"{bought.copies} x " if bought.copies > 1 else ""
        ally = f" ({taken.source.name})" if card.ally else ""
        chosen = f": {', '.join(bought.chosen)}" if bought.chosen else ""
        row.says = f"{times}{card.name}{ally}, {tidy(card.points * bought.copies)} points{chosen}"
        row.says += f" (note: {bought.note})" if bought.note else ""
        self._add(entry, row)
