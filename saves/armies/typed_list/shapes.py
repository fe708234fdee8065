"""The parts of one typed line: its bullet, label, count, cost and note, and what it asks for."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from core.army.model import Kind
from core.text import clean, printable

LONGEST_LINE = 1000
LEAST_COST = 25  # A smaller number without 'pts' is a count, or a part of a name.
MOST_SPLITS = 6

_SIGNS = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u00d7\u2019", "------x'")
_MARKUP = re.compile(r"\*\*|__(?=\w)|(?<=\w)__(?!_)|`|\[/?(?:[biu*]|list|size|color)(?:=[^\]]*)?\]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_GAP = re.compile(r"\t|(?:[._\u00b7] ?){3,}|-{3,}| {3,}|\|")
_BULLET = re.compile(r"(?:[^\w\s(\[#\"']|o(?=\s)|\[[ xX]?\]|\s)*")
_NUMBERING = re.compile(
    r"(?:#\d{1,2}\b[).:]?|\(?\d{1,2}(?:\.\d|[a-z])?[).:](?!\d)|\(?[a-zA-Z]\)|[IVX]{1,4}[.)])\s*"
)
_LABEL = re.compile(
    r"(company|support|special|free|ally|allies|allied|char)(?: ?cards?)? ?\d{0,2}\s*(?::|- )\s*",
    re.IGNORECASE,
)
_KIND_AFTER = re.compile(r"\((company|support|special)\)", re.IGNORECASE)
NUMBER = r"(?:\d{1,2}[,.']\d{3}|\d ?000|\d{1,5})(?:\.0{1,2})?"
_UNIT = r" ?(?:pts?|points?|p)\b\.?"
_COST = re.compile(
    rf"(?<![^\s:=@,;-])(?<!(?-i:[A-Z])-)(?:(?P<number>{NUMBER})(?P<unit>{_UNIT})?|free)"
    r"(?=$|[\s:;(]|,(?!\d)|\.$)(?! ?(?:vps?\b|x\b|cm\b|break))",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_OTHER_COST = re.compile(r"-?[\d.]+ ?(?:vps?|break points?)|each", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    r"\(?(?:(\d{1,4}) ?(?:x(?![a-uw-z]|v-?\d)|\*)|x ?(\d{1,4})\b)\)?\s*", re.I
)
_COUNT_GLUED = re.compile(r"(\d{1,4})x(?=[A-Z])")
_COUNT_LATER = re.compile(
    r"[(\[](?:x ?(\d{1,3})|(\d{1,3}) ?x)[)\]]|(?<!\S)[x*] ?(\d{1,3})\b|(?<=\s)(\d{1,3})x$", re.I
)
_BARE_COUNT = re.compile(r"(\d{1,2})\s+(?=[^\W\d])")
_COST_FIRST = re.compile(
    rf"[(\[]?({NUMBER})({_UNIT})?[)\]]?(\s*[-:]\s|\s)\s*(?=[^\W\d]|\d+ ?x)", re.I
)
_OPENS_DETAILS = re.compile(r":|,\s|\s(?:with|w/)\s", re.IGNORECASE)
_SPLIT = re.compile(r":|[,;]|\s(?:armed with|with|w/|[-+])\s|\s?[(\[]|\s?//", re.IGNORECASE)
_BETWEEN_WISHES = re.compile(r"[,;]|\s\+\s|\s(?:&|and)\s(?!phoenix)|\s(?:with|w/)\s", re.I)
_ENDS = " \t-:=@,;."


class Wish(NamedTuple):
    """Something that a line names as part of a card: a weapon, another option, or its models."""

    name: str
    copies: int = 1
    cost: float | None = None
    is_counted: bool = False


class Split(NamedTuple):
    """One way to part a line into a card's name and the rest."""

    name: str
    rest: str = ""
    may_be_a_note: bool = False
    preamble: str = ""


@dataclass
class Shape:
    body: str = ""
    indent: int = 0
    is_numbered: bool = False
    kind: Kind = ""
    is_ally: bool = False
    is_labelled: bool = False
    count: int | None = None
    count_is_bare: bool = False  # It has no 'x', so it may be some other number.
    cost: float | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def is_marked(self) -> bool:
        """Whether it is written as only a card would be."""
        return self.is_numbered or self.is_labelled or self.count is not None


def tidied(line: str) -> str:
    """With ordinary spaces and dashes. Tabs and runs of spaces stay, as they part columns."""
    line = _COLOUR_CODE.sub("", line[:LONGEST_LINE])
    line = unicodedata.normalize("NFKC", line).translate(_SIGNS)
    return _MARKUP.sub("", "\t".join(map(printable, line.split("\t")))).rstrip()


def value_of(number: str) -> float:
    return float(re.sub(r"\D", "", re.sub(r"\.0{1,2}$", "", number)))


def _value(found: re.Match[str]) -> float | None:
    value = value_of(found["number"]) if found["number"] else 0
    return value if found["unit"] or not 0 < value < LEAST_COST else None


def leading_cost(text: str) -> tuple[float, str] | None:
    """The cost that the text begins with, and what follows it."""
    found = _COST.match(text)
    if found and (value := _value(found)) is not None:
        return value, text[found.end() :].strip(_ENDS)
    bracket = _BRACKETS.match(text)
    if bracket and (value := cost_in(bracket[0])) is not None:
        return value, text[bracket.end() :].strip(_ENDS)
    return None


def cost_in(bracket: str, least: float = LEAST_COST) -> float | None:
    """Reads '(150)', '(Free)' and an export's '[2 VP, 5 Break Point, 150pts]'."""
    pieces = [piece.strip(" +") for piece in re.split(r",\s|;|\s(?=each)", bracket[1:-1])]
    costs = [piece for piece in pieces if not _OTHER_COST.fullmatch(piece)]
    if len(costs) != 1 or not (found := _COST.fullmatch(costs[0])):
        return None
    value = value_of(found["number"]) if found["number"] else 0
    return value if found["unit"] or not 0 < value < least else None


def _masked(text: str) -> str:
    """With what is inside brackets hidden, and every place as it was."""
    return _BRACKETS.sub(lambda found: found[0][0] + "_" * (len(found[0]) - 2) + found[0][-1], text)


def shape_of(line: str) -> Shape:
    line = tidied(line)
    rest = _BULLET.sub("", line, count=1)
    shape = Shape(indent=len(line[: len(line) - len(rest)].expandtabs(4)))
    if numbering := _NUMBERING.match(rest):
        shape.is_numbered, rest = True, rest[numbering.end() :]
    rest = _take_label(shape, rest)
    if (first := _COST_FIRST.match(rest)) and _is_a_cost(first):
        shape.cost, rest = value_of(first[1]), rest[first.end() :]
    if count := _COUNT_GLUED.match(rest) or _COUNT_FIRST.match(rest):
        shape.count, rest = int(count[count.lastindex or 0]), rest[count.end() :]
    elif count := _BARE_COUNT.match(rest):
        shape.count, shape.count_is_bare, rest = int(count[1]), True, rest[count.end() :]
    body, *columns = [clean(each) for each in _GAP.split(rest) if each.strip()] or [""]
    shape.body = _take_count(shape, _take_cost(shape, body, columns))
    for note in list(shape.notes):
        if shape.count is None and (later := _COUNT_LATER.fullmatch(note)):
            shape.count = int(later[later.lastindex or 0])
            shape.notes.remove(note)
    return shape


def part_shape(line: str) -> Shape:
    """A line of weapons or models. Its counts, and its costs in brackets, stay with them."""
    shape = Shape()
    body, *columns = [clean(each) for each in _GAP.split(line) if each.strip()] or [""]
    if not columns and (cut := re.search(r"(?<=\)) (?=\d)", body)):
        body, columns = body[: cut.start()], [body[cut.end() :]]
    _take_cost(shape, "", columns)
    shape.body = body.lstrip("-*\u2022 ")
    return shape


def _is_a_cost(first: re.Match[str]) -> bool:
    value = value_of(first[1])
    return bool(first[2]) or (value % 5 == 0 and value >= (LEAST_COST if first[3].strip() else 50))


def _take_label(shape: Shape, text: str) -> str:
    while label := _LABEL.match(text):
        word, text = label[1].casefold(), text[label.end() :]
        shape.is_labelled = True
        shape.is_ally = shape.is_ally or word.startswith("all")
        if word in ("company", "support", "special"):
            shape.kind = cast(Kind, word)
    if after := _KIND_AFTER.search(text):
        shape.kind, shape.is_labelled = cast(Kind, after[1].casefold()), True
        text = text[: after.start()].rstrip(" ") + text[after.end() :]
    return text


def _take_cost(shape: Shape, body: str, columns: list[str]) -> str:
    """A column of costs counts for most, then brackets after the name, then a bare number."""
    in_column = None
    for column in columns:
        if in_column is None and (found := leading_cost(column.lstrip(_ENDS))):
            in_column, column = found
        elif in_column is None and shape.count is None and re.fullmatch(r"\d\d?", column):
            shape.count, shape.count_is_bare, column = int(column), True, ""
        shape.notes += [column] if column else []
    body, in_brackets = _without_bracketed_cost(body)
    bare = None
    if in_column is None and in_brackets is None:
        body, bare, note = _without_bare_cost(body)
        shape.notes[:0] = [note] if note else []
    costs = (in_column, in_brackets, bare, shape.cost)
    shape.cost = next((cost for cost in costs if cost is not None), None)
    return body


def _without_bracketed_cost(body: str) -> tuple[str, float | None]:
    """Brackets after a weapon hold that weapon's cost, so only the first are looked at."""
    details = _OPENS_DETAILS.search(_masked(body))
    found = [(each, cost_in(each[0])) for each in _BRACKETS.finditer(body)]
    for bracket, cost in found:
        is_early = not details or bracket.start() < details.start()
        is_exported = bracket[0].startswith("[") and body[bracket.end() :][:1] in ("", ":")
        if cost is None and all(map(_OTHER_COST.fullmatch, bracket[0][1:-1].split(", "))):
            cost = 0 if is_exported else None  # An export leaves out a cost of nothing.
        if cost is not None and (is_early or (is_exported and bracket is found[0][0])):
            return body[: bracket.start()].rstrip(" -") + body[bracket.end() :], cost
    return body, None


def _without_bare_cost(body: str) -> tuple[str, float | None, str]:
    masked = _masked(body)
    costs = [each for each in _COST.finditer(masked) if each.start() and _value(each) is not None]
    if not costs:
        return body, None, ""
    cost = costs[0]
    before, after = body[: cost.start()].rstrip(_ENDS), body[cost.end() :]
    if _OPENS_DETAILS.search(masked[: len(before)]):
        if re.match(r"\s*(?:,|&|\+|and\b)", after):  # Each weapon has its own cost.
            cost = costs[-1]
            if not re.search(r"[-=)]\s*$", body[: cost.start()]):
                return body, None, ""
            before, after = body[: cost.start()].rstrip(_ENDS), body[cost.end() :]
        elif body[: cost.start()].rstrip().endswith((":", ",")) and after.strip():
            return body, None, ""  # It counts models, as in ': 30 Termagants'.
    if _OPENS_DETAILS.match(after):
        return before + after, _value(cost), ""
    return before, _value(cost), after.strip(_ENDS)


def _take_count(shape: Shape, body: str) -> str:
    details = _OPENS_DETAILS.search(_masked(body))
    found = _COUNT_LATER.search(body, 0, details.start() if details else len(body))
    if shape.count is not None or not found:
        return body
    shape.count = int(found[found.lastindex or 0])
    return clean(f"{body[: found.start()].rstrip(' -')}{body[found.end() :]}")


def splits(body: str) -> list[Split]:
    """Names have colons, commas and brackets of their own, so each place is tried, last first."""
    body = body.strip(_ENDS)
    masked = _masked(body)
    found = []
    for mark in list(_SPLIT.finditer(masked))[:MOST_SPLITS]:
        sign = mark[0].strip()
        rest = body[mark.start() if sign in ("(", "[") else mark.end() :].strip()
        if name := body[: mark.start()].strip(_ENDS):
            found.append(Split(name, rest, sign in ("(", "[", "-", "//")))
    preamble, _, after = body.partition(":")
    labelled = [Split(after.strip(), preamble=preamble)] if after.strip() else []
    return [Split(body), *reversed(found), *labelled]


def wishes_in(text: str) -> list[Wish]:
    """Reads 'Volcano Cannon (100), 2x Gatling Blaster & Chain Fist'."""
    return [wish for piece in _pieces(text.strip()) if (wish := _wish(piece)).name]


def _pieces(text: str) -> Iterator[str]:
    if (first := _BRACKETS.match(text)) or text.startswith("("):
        end = first.end() if first else text.rfind(")") + 1 or len(text) + 1
        if not re.search(r"\bhull\b", text[:end], re.IGNORECASE):
            yield from _pieces(text[1 : end - 1].strip())
        text = f" {text[end:]}"
    start = 0
    for mark in _BETWEEN_WISHES.finditer(_masked(text)):
        yield text[start : mark.start()]
        start = mark.end()
    yield text[start:]


def _wish(text: str) -> Wish:
    text = re.sub(r"^(?:and|with|&|\d+ with) ", "", text.strip(_ENDS))
    cost = None
    for bracket in list(_BRACKETS.finditer(text)):
        value = cost_in(bracket[0], least=0)
        if value is not None or _OTHER_COST.match(bracket[0][1:]):
            cost, text = value, text.replace(bracket[0], " ")
    if cost is None:
        text, cost, _ = _without_bare_cost(text.strip())
    text = clean(text)
    patterns = (_COUNT_GLUED.match, _COUNT_FIRST.match, _BARE_COUNT.match, _COUNT_LATER.search)
    if count := next(filter(None, (pattern(text) for pattern in patterns)), None):
        name = clean(text[: count.start()] + text[count.end() :])
        return Wish(name.strip(_ENDS), int(count[count.lastindex or 0]), cost, True)
    return Wish(text.strip(_ENDS), 1, cost)
