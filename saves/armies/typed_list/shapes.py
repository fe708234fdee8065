"""The parts of one typed line: its bullet, label, count, cost and note."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from core.army.model import Kind
from core.text import clean, printable, quoted
from saves.armies.typed_list import qualifiers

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
BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
OTHER_COST = re.compile(r"-?[\d.]+ ?(?:vps?|break points?)|each", re.IGNORECASE)
COUNT_FIRST = re.compile(r"\(?(?:(\d{1,4}) ?(?:x(?![a-uw-z]|v-?\d)|\*)|x ?(\d{1,4})\b)\)?\s*", re.I)
COUNT_GLUED = re.compile(r"(\d{1,4})x(?=[A-Z])")
COUNT_LATER = re.compile(
    r"[(\[](?:x ?(\d{1,3})|(\d{1,3}) ?x)[)\]]|(?<!\S)[x*] ?(\d{1,3})\b|(?<=\s)(\d{1,3})x$", re.I
)
BARE_COUNT = re.compile(r"(\d{1,2})\s+(?=[^\W\d])")
_COST_FIRST = re.compile(
    rf"[(\[]?({NUMBER})({_UNIT})?[)\]]?(\s*[-:]\s|\s)\s*(?=[^\W\d]|\d+ ?x)", re.I
)
_OPENS_DETAILS = re.compile(r":|,\s|\s(?:with|w/)\s", re.IGNORECASE)
_SPLIT = re.compile(
    r":|[,;]|\s(?:armed with|with|w/|[-+])\s|\s?[(\[]"
    r"|\s(?=(?:without|w/o|minus|no|instead of)\s)",
    re.IGNORECASE,
)
REMARK = re.compile(
    r"\s?(?:(\([^()]*\)|\[[^\[\]]*\])|(?:\s-|[,:])\s([^,:()]*)$|\s(\d\d? [a-z]+)$|(\?+)$)"
)
ENDS = " \t-:=@,;."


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
    count_is_spelt: bool = False  # It may be a title's first word.
    may_be_numbered: bool = False  # Its count is bare, and begins the line.
    cost: float | None = None
    notes: list[str] = field(default_factory=list)
    struck: list[str] = field(default_factory=list)  # The rest of the line stands without these.
    set_aside: str = ""  # This is why the player may not want the card.

    @property
    def is_marked(self) -> bool:
        """Whether it is written as only a card would be."""
        return self.is_numbered or self.is_labelled or self.count is not None


def tidied(line: str) -> str:
    """With ordinary spaces and dashes. Tabs and runs of spaces stay, as they part columns."""
    line = _COLOUR_CODE.sub("", line[:LONGEST_LINE])
    line = unicodedata.normalize("NFKC", line).translate(_SIGNS)
    line = qualifiers.with_plain_strikes(line)
    return _MARKUP.sub("", "\t".join(map(printable, line.split("\t")))).rstrip()


def value_of(number: str) -> float:
    return float(re.sub(r"\D", "", re.sub(r"\.0{1,2}$", "", number)))


def _value(found: re.Match[str], least: float = LEAST_COST) -> float | None:
    value = value_of(found["number"]) if found["number"] else 0
    return value if found["unit"] or not 0 < value < least else None


def leading_cost(text: str) -> tuple[float, str] | None:
    """The cost that the text begins with, and what follows it."""
    found = _COST.match(text)
    if found and (value := _value(found)) is not None:
        return value, text[found.end() :].strip(ENDS)
    bracket = BRACKETS.match(text)
    if bracket and (value := cost_in(bracket[0])) is not None:
        return value, text[bracket.end() :].strip(ENDS)
    return None


def cost_in(bracket: str, least: float = LEAST_COST) -> float | None:
    """Reads '(150)', '(Free)' and an export's '[2 VP, 5 Break Point, 150pts]'."""
    pieces = [piece.strip(" +") for piece in re.split(r",\s|;|\s(?=each)", bracket[1:-1])]
    costs = [piece for piece in pieces if not OTHER_COST.fullmatch(piece)]
    if len(costs) != 1 or not (found := _COST.fullmatch(costs[0])):
        return None
    return _value(found, least)


def masked(text: str) -> str:
    """With what is inside brackets hidden, and every place as it was."""
    return BRACKETS.sub(lambda found: found[0][0] + "_" * (len(found[0]) - 2) + found[0][-1], text)


def shape_of(line: str) -> Shape:
    line = tidied(line)
    if not (struck := qualifiers.STRUCK.search(line)):
        return _shape_of(line)
    is_the_name = _shape_of(f"{line[: struck.start()]}Name").body == "Name"
    has_another = re.match(r"[ >]*(?:->|=>|\u2192)? ?(?:[^\W\d]|\d+ ?x)", line[struck.end() :])
    if is_the_name and not has_another and any(map(str.isalpha, struck[1])):
        shape = _shape_of(qualifiers.STRUCK.sub(r"\1", line))
        shape.set_aside = "it is struck out"
    else:
        shape = _shape_of(unstruck(line))
        shape.struck = qualifiers.STRUCK.findall(line)
    return shape


def unstruck(line: str) -> str:
    return re.sub(rf"{qualifiers.STRUCK.pattern} ?(?:(?:->|=>|\u2192) ?)?", "", line)


def _shape_of(line: str) -> Shape:
    rest = _BULLET.sub("", line, count=1)
    shape = Shape(indent=len(line[: len(line) - len(rest)].expandtabs(4)))
    if numbering := _NUMBERING.match(rest):
        shape.is_numbered, rest = True, rest[numbering.end() :]
    rest = _take_label(shape, rest)
    if thought := qualifiers.thought_before(rest):
        shape.set_aside, rest = f"it says {quoted(thought[0])}", _take_label(shape, thought[1])
    if (first := _COST_FIRST.match(rest)) and _is_a_cost(first):
        shape.cost, rest = value_of(first[1]), rest[first.end() :]
    if count := COUNT_GLUED.match(rest) or COUNT_FIRST.match(rest):
        shape.count, rest = int(count[count.lastindex or 0]), rest[count.end() :]
    elif count := BARE_COUNT.match(rest):
        shape.count, shape.count_is_bare, rest = int(count[1]), True, rest[count.end() :]
        shape.may_be_numbered = not shape.is_numbered
    elif spelt := qualifiers.spelt_count(rest):
        (shape.count, rest), shape.count_is_spelt = spelt, True
    body, *columns = [clean(each) for each in _GAP.split(rest) if each.strip()] or [""]
    shape.body = _take_count(shape, _take_cost(shape, body, columns))
    shape.body, slashes, comment = map(str.strip, shape.body.partition("//"))
    shape.notes += [f"// {comment}"] if slashes else []
    for note in list(shape.notes):
        if shape.count is None and (later := COUNT_LATER.fullmatch(note)):
            shape.count = int(later[later.lastindex or 0])
            shape.notes.remove(note)
        elif _take_remark(shape, note, shape.body):
            shape.notes.remove(note)
    for remark in reversed(list(REMARK.finditer(shape.body))):
        name = shape.body[: remark.start()]
        # After a weapon, a remark is about that weapon.
        is_about_the_card = name and not _OPENS_DETAILS.search(masked(name))
        if is_about_the_card and _take_remark(shape, remark[remark.lastindex or 0], name):
            shape.body = name + shape.body[remark.end() :]
    return shape


def _take_remark(shape: Shape, remark: str, name: str) -> bool:
    """Whether it is a count or a second thought, and so no note."""
    remark = remark.lstrip("/ ")
    if shape.count is None and (count := qualifiers.count_in(remark, name)) is not None:
        shape.count, shape.count_is_bare = count, True
    elif qualifiers.is_a_second_thought(remark):
        shape.set_aside = f"it says {quoted(remark.strip('()[] '))}"
    else:
        return False
    return True


def part_shape(line: str) -> Shape:
    """A line of weapons or models. Its counts, and its costs in brackets, stay with them."""
    shape = Shape(struck=qualifiers.STRUCK.findall(line))
    body, *columns = [clean(each) for each in _GAP.split(unstruck(line)) if each.strip()] or [""]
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
        if in_column is None and (found := leading_cost(column.lstrip(ENDS))):
            in_column, column = found
        elif in_column is None and shape.count is None and re.fullmatch(r"\d\d?", column):
            shape.count, shape.count_is_bare, column = int(column), True, ""
        shape.notes += [column] if column else []
    body, in_brackets = _without_bracketed_cost(body)
    bare = None
    if in_column is None and in_brackets is None:
        body, bare, note = without_bare_cost(body)
        shape.notes[:0] = [note] if note else []
    costs = (in_column, in_brackets, bare, shape.cost)
    shape.cost = next((cost for cost in costs if cost is not None), None)
    return body


def _without_bracketed_cost(body: str) -> tuple[str, float | None]:
    """Brackets after a weapon hold that weapon's cost, so only the first are looked at."""
    details = _OPENS_DETAILS.search(masked(body))
    found = [(each, cost_in(each[0])) for each in BRACKETS.finditer(body)]
    for bracket, cost in found:
        is_early = not details or bracket.start() < details.start()
        is_exported = bracket[0].startswith("[") and body[bracket.end() :][:1] in ("", ":")
        if cost is None and all(map(OTHER_COST.fullmatch, bracket[0][1:-1].split(", "))):
            cost = 0 if is_exported else None  # An export leaves out a cost of nothing.
        if cost is not None and (is_early or (is_exported and bracket is found[0][0])):
            return body[: bracket.start()].rstrip(" -") + body[bracket.end() :], cost
    return body, None


def without_bare_cost(body: str) -> tuple[str, float | None, str]:
    hidden = masked(body)
    costs = [each for each in _COST.finditer(hidden) if each.start() and _value(each) is not None]
    if not costs:
        return body, None, ""
    cost = costs[0]
    before, after = body[: cost.start()].rstrip(ENDS), body[cost.end() :]
    if _OPENS_DETAILS.search(hidden[: len(before)]):
        if re.match(r"\s*(?:,|&|\+|and\b)", after):  # Each weapon has its own cost.
            cost = costs[-1]
            if not re.search(r"[-=)]\s*$", body[: cost.start()]):
                return body, None, ""
            before, after = body[: cost.start()].rstrip(ENDS), body[cost.end() :]
        elif body[: cost.start()].rstrip().endswith((":", ",")) and after.strip():
            return body, None, ""  # It counts models, as in ': 30 Termagants'.
    if _OPENS_DETAILS.match(after):
        return before + after, _value(cost), ""
    return before, _value(cost), after.strip(ENDS)


def _take_count(shape: Shape, body: str) -> str:
    details = _OPENS_DETAILS.search(masked(body))
    found = COUNT_LATER.search(body, 0, details.start() if details else len(body))
    if shape.count is not None or not found:
        return body
    shape.count = int(found[found.lastindex or 0])
    return clean(f"{body[: found.start()].rstrip(' -')}{body[found.end() :]}")


def splits(body: str) -> list[Split]:
    """Names have colons, commas and brackets of their own, so each place is tried, last first."""
    body = body.strip(ENDS)
    hidden = masked(body)
    found = []
    for mark in list(_SPLIT.finditer(hidden))[:MOST_SPLITS]:
        sign = mark[0].strip()
        rest = body[mark.start() if sign in ("(", "[") else mark.end() :].strip()
        if name := body[: mark.start()].strip(ENDS):
            found.append(Split(name, rest, sign in ("(", "[", "-")))
    preamble, _, after = body.partition(":")
    labelled = [Split(after.strip(), preamble=preamble)] if after.strip() else []
    return [Split(body), *reversed(found), *labelled]
