"""What each line of a list is for, as far as that shows without a catalogue."""

import re
from typing import cast

from core.army.model import Kind
from core.errors import Refused
from core.text import clean, quoted, tidy
from saves.armies.typed_list import qualifiers, shapes, tables
from saves.armies.typed_list.entries import Entry, Layout, Part
from saves.armies.typed_list.shapes import Shape

MOST_LINES = 1000
MOST_NAMES = 2000
MOST_DIFFERENT_NAMES = 400
LONGEST_LIST = 40_000
_SURELY_NUMBERED = 6  # So many counts would not run in order by chance.
_ROUND = 50

_EXPORT = re.compile(
    r"^\W*\+\+ .*\+\+|^\+ FACTION KEYWORD|^Created with (?:BattleScribe|new ?recruit)"
    r"|^[^\n\[]{1,200} - \[[^\]\n]*pts[^\]\n]*\]\s*$",
    re.IGNORECASE | re.MULTILINE,
)
_COUNTS_MODELS = re.compile(r"^\+ FACTION KEYWORD|^Created with new ?recruit", re.I | re.M)
_SIGNATURE = re.compile(
    r"(?:created|exported) with |data version|net ?epic [\d.]+ .*army book|show/hide options", re.I
)
_COLUMN_HEADS = re.compile(r"(?:(?:army cards?|cards?|units?|name|costs?|points|pts|notes) ?)+")
_TOTAL = re.compile(
    r"(?:(?:grand|army|points?) )?(?:total|sum)(?: army)?(?: (?:points|pts|cost))?(?![^\W\d])"
    rf"(?=\W*(?:$|\d))|points ?[:=]|(?={shapes.NUMBER} ?(?:pts|points)?(?: in)? total\W*$)",
    re.IGNORECASE,
)
_KEYED = re.compile(
    r"(sample army|army name|list name|name|title|army|list|faction(?: keyword)?|catalogue|force"
    r"|chapter|(?:points? )?limit|notes?|nb|player(?: name)?|date|subtotal|total vps?)\s*:\s*(.*)",
    re.IGNORECASE,
)
_KIND_HEADING = re.compile(r"(compan(?=y|ies)|support|special|free)(?:y|ies|s)?(?: cards?)?")
_PART = re.compile(r"\s*(?:#|(?:titan|no\.) ?)\d\s*[).:]?\s+", re.IGNORECASE)
_EXPORTED_PART = re.compile(r"(?:\s*[.\u2022\u25e6])+\s*|\s+(?=\d+ with )")
_EXPORTED_ASIDE = re.compile(
    r"(?:categories|rules|unit|profiles?|tyranid unit|titan weapons):", re.I
)
_HANGING = re.compile(r"(?:[,&+]|\b(?:and|with)|\w-|, \d+ ?x)$", re.IGNORECASE)
_PRICED = re.compile(r"\(\d+\)")


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n|[\r\n\u2028\u2029]", text)


def layout_of(lines: list[str]) -> Layout:
    if sum(1 for line in lines if line.strip()) > MOST_LINES:
        raise Refused(f"too many lines: the limit for a typed list is {MOST_LINES:,}")
    if sum(map(len, lines)) > 5 * LONGEST_LIST:  # Notes, and an export's rules, cost less.
        raise _too_long()
    lines, headings, has_notes = tables.as_lines([shapes.tidied(line) for line in lines])
    text = "\n".join(filter(None, lines))
    layout = Layout(is_export=bool(_EXPORT.search(text)), has_notes_column=has_notes)
    layout.counts_models = bool(_COUNTS_MODELS.search(text))
    reader = _Reader(layout)
    for number, line in enumerate(lines, 1):
        if role := "the headings" if number in headings else reader.read(number, line):
            layout.others[number] = role
    reader.finish()
    _check_amounts(layout)
    return layout


def _check_amounts(layout: Layout) -> None:
    """Each name is looked for in every catalogue, which is what takes the time."""
    bodies = [
        shape.body
        for entry in layout.entries
        for shape in (entry.shape, *(part.shape for part in entry.parts))
    ]
    names = [name.strip() for body in bodies for name in re.split(r"[,;+&:]", body)]
    if len(names) > MOST_NAMES or len(set(names)) > MOST_DIFFERENT_NAMES:
        raise Refused(
            f"too many names: the limit for a typed list is {MOST_NAMES:,}, "
            f"or {MOST_DIFFERENT_NAMES} different ones"
        )
    if sum(map(len, names)) > LONGEST_LIST:
        raise _too_long()


def _too_long() -> Refused:
    return Refused(f"too long: the limit for a typed list is {LONGEST_LIST:,} characters of names")


def _amount(text: str) -> float | None:
    found = re.search(rf"({shapes.NUMBER}) ?(?:pts|points)", text, re.IGNORECASE)
    found = found or re.search(rf"({shapes.NUMBER})(?![\d.]* ?(?:vp|break))", text, re.IGNORECASE)
    return shapes.value_of(found[1]) if found else None


def take_limit(layout: Layout, number: int, text: str, figure: float) -> None:
    """Without 'pts' the figure in a title may be a year, or a regiment's number."""
    if layout.limit:
        return
    if found := re.search(rf"(?<!\d)({shapes.NUMBER})[ -]?(?:pts?|points?|p)\b", text, re.I):
        layout.limit = shapes.value_of(found[1]) or None
    elif figure and figure % _ROUND == 0:
        layout.limit = figure
        layout.remarks.append(f"line {number}: {tidy(figure)} is taken as the points limit")


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._section = ""
        self._kind: Kind = ""
        self._open: Shape | None = None  # The next line may go on from this one.
        self._notes_column: int | None = None
        self._under_notes = False
        self._set_aside = ""  # A heading such as 'Maybe:' says this of the lines below it.
        self._column: list[float] | None = None  # pdftotext puts the costs after all the names.
        self._has_total = False
        self._wants_total = False
        self._force_totals: list[float] = []
        self._has_ended = False

    def read(self, number: int, line: str) -> str:
        """Says what the line is, unless it is blank or an entry."""
        words = clean(line).strip(" +=*-_#~|/")
        if not any(map(str.isalnum, words)):
            self._after_a_gap(number)
            return ""
        if self._has_ended:
            return "part of another list"
        role = self._furniture(number, line, words) or self._keyed(number, words)
        role = role or (self._exported(number, line, words) if self._layout.is_export else "")
        if role:
            return role
        shape = shapes.shape_of(line.lstrip("#") if re.match(r"#+\s|#+[^\W\d]", line) else line)
        if not self._goes_on(number, line, shape):
            shape.kind = shape.kind or ("" if shape.is_numbered else self._kind)
            shape.set_aside = shape.set_aside or self._set_aside
            entry = Entry(number, clean(line), shape, self._section, line)
            entry.is_heading = line.lstrip().startswith("#")
            entry.is_under_notes = self._under_notes
            self._layout.entries.append(entry)
            self._open = shape
        return ""

    def _after_a_gap(self, number: int) -> None:
        entries = self._layout.entries
        if entries and entries[-1].number == number - 1:
            entries[-1].is_set_apart = True
            self._kind, self._set_aside = "", ""
            self._under_notes = self._under_notes and self._column is not None

    def _furniture(self, number: int, line: str, words: str) -> str:
        folded = words.casefold().strip(": ")
        if _SIGNATURE.match(words):
            self._open = None
            return "a footer"
        if folded == "cost" and self._layout.entries:
            self._column = []
            return "the column of costs"
        if folded in ("note", "notes"):
            self._under_notes = True
            return "a heading"
        if qualifiers.heads_second_thoughts(words):
            self._set_aside, self._open = f"it is under {quoted(words)}", None
            return "a heading"
        if _COLUMN_HEADS.fullmatch(folded):
            return self._column_heads(number, line)
        if total := _TOTAL.match(words):
            self._layout.total = _amount(words[total.end() :])
            self._has_total, self._wants_total = True, self._layout.total is None
            self._open = None
            return "the total"
        if cost := self._lone_cost(number, words):
            return cost
        is_far_right = self._notes_column and line.startswith(" " * self._notes_column)
        is_in_column = self._under_notes and self._column is not None
        if is_far_right or is_in_column or re.match(r"(?:costs|worth) \d", folded):
            if is_far_right and self._layout.entries:
                self._layout.entries[-1].shape.notes.append(words)
            return "a note"
        if line.lstrip().startswith("//"):
            self._layout.notes.append(words)
            return "a note"
        if heading := _KIND_HEADING.fullmatch(folded):
            kind = {"compan": "company", "free": ""}.get(heading[1], heading[1])
            self._kind, self._open, self._under_notes = cast(Kind, kind), None, False
            self._set_aside = ""
            self._layout.support_headings += kind == "support"
            return "a heading"
        return ""

    def _column_heads(self, number: int, line: str) -> str:
        layout = self._layout
        if self._has_total:
            self._has_ended = True
            totalled = max(n for n, role in layout.others.items() if role == "the total")
            while layout.entries and layout.entries[-1].number > totalled:
                layout.others[layout.entries.pop().number] = "part of another list"
            layout.remarks.append(f"another list begins at line {number}: only the first is read")
            return "part of another list"
        if not any(each.shape.is_marked for each in layout.entries) and len(layout.entries) < 4:
            begun = layout.title
            for entry in layout.entries:
                layout.title = f"{begun} {entry.text}".strip()
                layout.others[entry.number] = "the title"
                layout.about.append(entry.text)
            layout.entries.clear()
        self._open = None
        layout.has_notes_column |= "notes" in line.casefold()
        if (place := line.casefold().find("notes")) > 20:
            self._notes_column = place - 2
        return "the headings"

    def _lone_cost(self, number: int, words: str) -> str:
        cost, rest = shapes.leading_cost(words) or (None, "")
        if words.isdigit() and cost is None:
            return "a page number"
        if cost is None or re.match(r"[^\W\d]|\d+ ?x", rest):
            return ""
        if self._column is not None:
            self._column.append(cost)
            return "a cost"
        if self._wants_total or (self._open and self._open.cost is not None and not rest):
            self._layout.total, self._wants_total = cost, False
            return "the total"
        if self._open and self._open.cost is None:
            self._open.cost, self._layout.entries[-1].cost_below = cost, words
            return "the cost of the line above"
        if not self._layout.entries:
            take_limit(self._layout, number, words, cost)
            return "the points limit" if self._layout.limit else "a number, which is not used"
        return "a page number" if self._has_total else ""

    def _keyed(self, number: int, words: str) -> str:
        if not (found := _KEYED.fullmatch(words)):
            return ""
        key, value, layout = found[1].casefold(), found[2], self._layout
        if key.endswith("limit"):
            layout.limit = _amount(value) or None
            return "the points limit"
        if key.startswith(("faction", "catalogue", "force", "chapter")):
            layout.about.insert(0, value)
            layout.factions.append(value)
            return "the faction"
        if key.endswith(("army", "list", "title")) or key in ("name", "army name", "list name"):
            layout.title = value
            take_limit(layout, number, value, 0)
            layout.about.append(value)
            return "the title"
        layout.notes += [value] if key.startswith("n") else []
        return "a note"

    def _exported(self, number: int, line: str, words: str) -> str:
        layout, start = self._layout, line.lstrip()
        name = clean(re.sub(r"\[[^\]]*\]|\+", " ", words)).strip(" -")
        points = _amount(words.partition("[")[2])
        is_first = not (layout.entries or layout.others)
        if start.startswith("+++") or (is_first and re.search(r" - \[.*\]$", line)):
            layout.title = re.sub(r" \(NetEpic[^)]*\)", "", name.rpartition(" - ")[2])
            layout.total = points
            layout.about.append(name)
            return "the title"
        if re.match(r"#* ?\+\+", start):
            self._section, self._open = name, None
            self._force_totals += [points or 0]
            layout.about[:0] = [] if layout.entries else [name]
            return "a force"
        if start.startswith(("+", "#")) or _EXPORTED_ASIDE.match(words.lstrip(". ")):
            return "a heading" if start[0] in "+#" else "a note"
        if layout.entries and (found := _EXPORTED_PART.match(line)):
            depth = max(1, found[0].count("."), 1 + found[0].count(" ") // 4)
            self._add_part(number, line[found.end() :], depth)
        elif layout.entries and words.startswith("Selections:"):
            self._add_part(number, words.removeprefix("Selections:"), 1)
        else:
            return ""
        return f"part of line {layout.entries[-1].number}"

    def _add_part(self, number: int, text: str, depth: int) -> None:
        entry = self._layout.entries[-1]
        self._open = shapes.part_shape(text)
        entry.parts.append(Part(self._open, depth, self._layout.is_export))
        entry.more_lines.append(number)

    def _goes_on(self, number: int, line: str, shape: Shape) -> bool:
        last, entries = self._open, self._layout.entries
        if last is None:
            return False
        if part := _PART.match(line):
            # '#1 Goff Clan' numbers a card, where no line above is waiting for its weapons.
            if not entries[-1].is_heading:
                self._add_part(number, line[part.end() :], 1)
            return not entries[-1].is_heading
        is_part = bool(entries[-1].parts)
        has_details = is_part or re.search(r":|\(|\bwith\b", last.body)
        is_cut = is_part and _PRICED.search(last.body) and not last.body.endswith(")")
        is_cut = is_cut and _PRICED.search(line) and last is entries[-1].parts[-1].shape
        hangs = _HANGING.search(last.body) or last.body.count("(") > last.body.count(")")
        if shape.is_numbered or shape.is_labelled or not (has_details and (hangs or is_cut)):
            return False
        more = shapes.part_shape(line)
        last.body += more.body if re.search(r"\w-$", last.body) else f" {more.body}"
        last.cost = last.cost if more.cost is None else more.cost
        last.notes += more.notes
        last.struck += more.struck
        entries[-1].line += "" if is_part else f" {line.strip()}"
        entries[-1].more_lines.append(number)
        return True

    def finish(self) -> None:
        layout = self._layout
        if self._force_totals and not self._has_total and all(self._force_totals):
            layout.total = sum(self._force_totals)
        self._tell_numbering_from_counts()
        if not all(each.shape.is_numbered for each in layout.entries[1:]):
            for entry in layout.entries:
                entry.leads = entry.shape.is_numbered
        if self._column:
            self._share_out(self._column)

    def _tell_numbering_from_counts(self) -> None:
        bare = [each.shape for each in self._layout.entries if each.shape.may_be_numbered]
        if len(bare) < 3 or [shape.count for shape in bare] != list(range(1, len(bare) + 1)):
            return
        if len(bare) < _SURELY_NUMBERED:
            if any(qualifiers.names_several(shape.body) for shape in bare[1:]):
                return
            self._layout.remarks.append(
                f"1 to {len(bare)} are taken to number the lines: for a count, write '2x'"
            )
        for shape in bare:
            shape.count, shape.count_is_bare, shape.is_numbered = None, False, True

    def _share_out(self, costs: list[float]) -> None:
        layout = self._layout
        if self._wants_total:
            layout.total = costs.pop()
        rows = [
            shape
            for entry in layout.entries
            for shape in [part.shape for part in entry.parts] or [entry.shape]
            if not shape.is_ally
        ]
        if len(rows) != len(costs):
            layout.remarks.append("the column of costs does not fit the lines, and is not used")
            return
        for shape, cost in zip(rows, costs, strict=True):
            shape.cost = cost
