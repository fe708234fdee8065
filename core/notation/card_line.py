"""One line of a paper list: a name, then its count, break point and VP, then anything else."""

import re

from core.army.model import TYPES, Card, Profile
from core.errors import Refused
from core.notation.fields import is_nothing, read_type, squeezed, with_card_field, with_field
from core.text import clean, clean_name, quoted

EXAMPLES = "'Termagants 10 5 2' or 'Dominatrix 1 - 5 w4 r'"

_NUMBER = r"(?:\d+(?:\.\d+)?|-)"
_PARTS = re.compile(rf"(\"[^\"]+\"|.+?)((?:[, ]+{_NUMBER}(?=$|[, ]))+)(.*)")
_EXTRAS = {
    "wounds": r"(?:wounds?|w) ?(\d+)|(\d+) ?(?:wounds?|w)",
    "regeneration": r"(?:regeneration|regenerates|regen|r)(?: ?(\d\+?))?",
    "caf": r"caf ?([+-]?\d+)",
    "save": r"(?:save|sv) ?(\d\+?(?: fixed)?)",
    "morale": r"morale ?(\d\+?)",
    "void_shields": r"shields ?(\d+)",
    "power_fields": r"fields ?(\d+)",
    "points": r"(?:points|pts) ?(\d+(?:\.\d+)?)|(\d+(?:\.\d+)?) ?(?:points|pts)",
}
# '4 wounds' and '500 pts' begin with a number, which is not one of the card's three.
_NUMBER_FIRST = re.compile(
    r"(?<=[, ])(\d+(?:\.\d+)?) (wounds?|points|pts)\b(?! ?\d+\b(?! ?(?:wounds?|points|pts)\b))",
    re.IGNORECASE,
)
_GROUPED = r"[1-9]\d{0,2}(?:[,.'\u2019]\d{3})+"
# Where commas alone part the numbers, as in 'Warlord,1,-,5,500 pts', no space comes before.
_THOUSANDS = re.compile(
    rf"(?<=[ (\[])(?:{_GROUPED}|[1-9]\d? 0\d\d)(?= ?(?:points|pts)\b)"
    rf"|(?:(?<=pts)|(?<=pts )|(?<=points)|(?<=points )){_GROUPED}(?=$|[, ])"
    r"|(?<= )[1-9],0\d\d(?=$|[, ])",
    re.IGNORECASE,
)
_PAST_THE_NAME = re.compile(
    rf" {_NUMBER} {_NUMBER}\b| \d+ [-\u2013\u2014](?: \d+)?$| [x\u00d7]\d+ {_NUMBER}$"
)
_DASH_FOR_NONE = re.compile(r"(?<=\d[, ])( ?)[\u2010\u2013\u2014\u2212](?=$|[, ])")
_COST_IN_NAME = re.compile(
    r"[ ,]+(?:- )?[(\[]?(?:(\d+) ?(?:points|pts)|(?:points|pts)(\d+))[)\]]?$", re.IGNORECASE
)
_EXTRA_IN_NAME = re.compile(
    r"(?<=[ ,(])(?:w\d+|(?i:[\d.]+ ?vps?|(?:vp|bp|caf|wounds?)[+-]?\d+|(?:save|sv) ?\d\+))\)?$"
)
_TIMES = re.compile(
    r"^(\d+) ?[x\u00d7*] | [(\[]?(?:[x\u00d7] ?(\d+)|(\d+) ?[x\u00d7])[)\]]?$| ?[\u00d7*] ?(\d+)$"
    r"|^[x\u00d7](\d+) "
)
# These may be part of a name instead, as in '88 Flak Battery' or 'Squad (2)'.
_PERHAPS_COUNT = re.compile(r"^(\d+)X? (?=[^\W\d_])| [(\[](\d+)[)\]]$| X(\d+)$")
_NUMBERED_FORMATION = re.compile(
    r"\d+ (?:battalion|battery|company|detachment|platoon|regiment|squad|squadron|troop|wing)",
    re.IGNORECASE,
)


def read_card(line: str) -> Card:
    name, numbers, rest = _parts(line)
    if not name.startswith('"'):
        if cost := _COST_IN_NAME.search(name):
            name, rest = name[: cost.start()], f"{rest} pts{cost[1] or cost[2]}"
        if extra := _EXTRA_IN_NAME.search(name):
            raise Refused(
                f"{quoted(extra[0])} comes before the count: write it as in {EXAMPLES}, "
                "or put the name in quotes"
            )
        if len(numbers) < 3 and (total := re.search(r" (\d+ ?\+ ?\d+)$", name)):
            raise Refused(f"add {quoted(total[1])} up for the count, or put the name in quotes")
        name, numbers = _with_count_in_name(name, numbers)
    if not 1 <= len(numbers) <= 3:
        commas = "; use commas if the name ends in a number" if numbers else ""
        raise Refused(f"write a name, count, break point and VP, as in {EXAMPLES}{commas}")
    name = clean_name(name.strip('"'))
    profile = with_field(Profile(name), "count", numbers[0])
    card = Card(name)
    for field, text in zip(("break_point", "vp"), numbers[1:], strict=False):
        card = with_card_field(card, field, text)
    rest = rest.casefold()
    for field, form in _EXTRAS.items():
        if extra := re.search(rf"(?<![^, ])(?:{form})(?![^, ])", rest):
            text = extra[extra.lastindex] if extra.lastindex else "yes"
            if field == "points":
                card = with_card_field(card, field, text)
            else:
                profile = with_field(profile, field, text)
            rest = rest[: extra.start()] + rest[extra.end() :]
    if rest := rest.strip(", "):
        profile = _with_types(profile, rest)
    if card.break_point and card.break_point > profile.count:
        raise Refused(f"break point {card.break_point} is more than the count, {profile.count}")
    return Card(name, card.points, card.vp, card.break_point, (profile,))


def _parts(line: str) -> tuple[str, list[str], str]:
    """The name with any quotes round it, the bare numbers after it, and the rest."""
    line = clean(line)
    in_quotes = re.match(r'"[^"]+"', line)
    name, line = (in_quotes[0], line[in_quotes.end() :]) if in_quotes else ("", line)
    line = _THOUSANDS.sub(lambda found: re.sub(r"\D", "", found[0]), line)
    line = name + _NUMBER_FIRST.sub(r"\2\1", line)
    # With commas the name ends at the first, so that it may itself end in a number.
    named = re.match(rf"([^,\"]+)(?=, ?{_NUMBER}(?:$|[, ]))", line)
    if named and not _PAST_THE_NAME.search(named[1]):
        name, line = named[1], f'"name"{line[named.end() :]}'
    found = _PARTS.fullmatch(line)
    if not found:
        cost = _COST_IN_NAME.search(line)
        return (line[: cost.start()], [], f"pts{cost[1] or cost[2]}") if cost else (line, [], "")
    after = _PARTS.fullmatch("name" + _DASH_FOR_NONE.sub(r"\1-", found[2] + found[3])) or found
    # VP come in quarters, so a last ',5' is a decimal comma if spaces part the other numbers.
    numbers = re.sub(r"^( [\d-]+ [\d-]+ \d+),(25|50?|75)$", r"\1.\2", after[2])
    if _TIMES.search(found[1]) or _PERHAPS_COUNT.search(found[1]):
        numbers = re.sub(r"^( [\d-]+ \d+),(25|50?|75)$", r"\1.\2", numbers)
    return name or found[1], re.findall(_NUMBER, numbers), after[3]


def _with_count_in_name(name: str, numbers: list[str]) -> tuple[str, list[str]]:
    """Takes the count out of '10 Termagants' and 'Termagants x10'."""
    found = _TIMES.search(name) or _PERHAPS_COUNT.search(name)
    if not found:
        return re.sub(r" [x\u00d7]$", "", name), numbers
    count, is_sure = found[found.lastindex or 0], found.re is _TIMES
    if len(numbers) >= 3:
        if is_sure and count != numbers[0]:
            raise Refused(
                f"the count is both {count} and {numbers[0]}: write a line for each card, "
                "or put the name in quotes"
            )
        return name, numbers
    is_too_few = bool(numbers) and numbers[0] != "-" and float(numbers[0]) > float(count)
    if not is_sure and (is_too_few or _NUMBERED_FORMATION.fullmatch(name)):
        return name, numbers
    return (name[: found.start()] + name[found.end() :]).strip(", "), [count, *numbers]


def _with_types(profile: Profile, text: str) -> Profile:
    """Every word must be a type's, so that none is passed over beside one that is."""
    types = re.sub(r"(super[ -]?heavy) (?:tanks?\b)?", r"\1,", text)
    for part in filter(None, map(str.strip, re.split(r"[,/;]", types))):
        is_type = squeezed(part) and not re.search(r"\d", part) and read_type(part) in TYPES
        if not is_type and not (squeezed(text) and is_nothing(text)):
            raise Refused(
                f"{quoted(part)} is not understood: after the VP come w4, r or r5+, "
                "caf 6, save 4+, morale 3+, shields 2, fields 2, 500 pts or a type"
            )
    return with_field(profile, "type", types if not is_nothing(text) else text)
