"""One line of a paper list: a name, then its count, break point and VP, then anything else."""

import re

from core.army.model import TYPES, Card, Profile
from core.army.notation import read_type, squeezed, with_card_field, with_field
from core.errors import Refused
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
    "points": r"(?:points|pts) ?(\d+)|(\d+) ?(?:points|pts)",
}
# '4 wounds' and '500 pts' begin with a number, which is not one of the card's three.
_NUMBER_FIRST = re.compile(r"(?<=[, ])(\d+) (wounds?|points|pts)\b(?! ?\d)", re.IGNORECASE)


def read_card(line: str) -> Card:
    line = _NUMBER_FIRST.sub(r"\2\1", clean(line))
    # With commas the name ends at the first, so that it may itself end in a number.
    named = re.match(rf"([^,\"]+)(?=, ?{_NUMBER}(?:$|[, ]))", line)
    if named and not re.search(rf" {_NUMBER} {_NUMBER}\b", named[1]):
        line = f'"{named[1]}"{line[named.end() :]}'
    found = _PARTS.fullmatch(line)
    numbers = re.findall(_NUMBER, found[2]) if found else []
    if not found or len(numbers) > 3:
        commas = "; use commas if the name ends in a number" if found else ""
        raise Refused(f"write a name, count, break point and VP, as in {EXAMPLES}{commas}")
    name = clean_name(found[1].strip('"'))
    profile = with_field(Profile(name), "count", numbers[0])
    card = Card(name)
    for field, text in zip(("break_point", "vp"), numbers[1:], strict=False):
        card = with_card_field(card, field, text)
    rest = found[3].casefold()
    for field, form in _EXTRAS.items():
        if extra := re.search(rf"(?<![^, ])(?:{form})(?![^, ])", rest):
            text = extra[extra.lastindex] if extra.lastindex else "yes"
            if field == "points":
                card = with_card_field(card, field, text)
            else:
                profile = with_field(profile, field, text)
            rest = rest[: extra.start()] + rest[extra.end() :]
    if rest := rest.strip(", "):
        if not squeezed(rest) or read_type(rest) not in TYPES:
            raise Refused(
                f"{quoted(rest)} is not understood: after the VP come w4, r or r5+, "
                "caf 6, save 4+, morale 3+, shields 2, fields 2, 500 pts or a type"
            )
        profile = with_field(profile, "type", rest)
    if card.break_point and card.break_point > profile.count:
        raise Refused(f"break point {card.break_point} is more than the count, {profile.count}")
    return Card(name, card.points, card.vp, card.break_point, (profile,))
