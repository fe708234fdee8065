"""A line of prose that holds one weapon or several, or one weapon's several modes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from core.army.model import Weapon
from core.errors import Refused
from core.notation.weapon_numbers import Doubtful, Read, read_numbers
from core.notation.weapon_words import fields_of
from core.text import LONGEST_NAME, clean, quoted

LONGEST_LINE = 400
MOST_WORDS_IN_A_NAME = 5

_SIGNS = {ord(sign): "-" for sign in "\u2010\u2011\u2012\u2013\u2014\u2212\ufe63\uff0d"} | {
    ord(wide): usual for wide, usual in zip("\uff08\uff09\uff0b\uff0c\uff1a", "()+,:", strict=True)
}
_LABEL = (
    r"(?i)((?:[,;:(/|+]|\d[a-z]{0,2}) ?(?:range|(?:attack )?dice|shots|attacks|(?:to[- ])?hit|bp"
    r"|tsm|ap|sv|save(?: mod(?:ifier)?)?|mod|pen(?:etrating)?)) ?: ?"
)
_HEADING = r"(?i)(?<=[,;)] )(?:special(?: rules?)?|rules?|notes?): "
_AN_ATTACK = r"(?i)\d ?\+|\d ?=? ?[ls]?bp?\b|auto[- ]?hit"
_ITS_DICE = (
    r"(?i)(?<=\S )(?:\d+ ?cm,? )?(?:(?:\S*\d ?(?:d|dice|shots?)?|lt|st|template),? ?[1-9]\+"
    r"|\S*\d ?[ls]?bp\b)"
)
_AMONG_NUMBERS = rf"{_AN_ATTACK}|(?:[:,|]| [-=]) ?\W?(?:\d|d\d)"
_A_NUMBER = r"(?i)(?<![a-z])(?:ap|tsm)?[-+]?d?\d+(?:\+|(?:[ls]?bp?| ?tsm)?(?![a-z\d]| x ))[)\]_]?"
_COPIES = r"(?i)^([2-9])(?: ?[x\u00d7] | (?=\D+s$))|[ (][x\u00d7] ?([2-9])\)?$"
_JOINT = r"(?i)^(?:[-,;./|&+ ]|(?:and|or|plus)\b)+"
_GAP = r"(?i) ?[:|] ?| [-=] |,? (?=[(\[]?(?:\d|d\d|x\d|(?:lt|st|template|artillery dic?e)\b))"


class Reading(NamedTuple):
    weapons: tuple[Weapon, ...]
    unread: tuple[str, ...] = ()  # These parts of the line look like further weapons.
    guesses: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()


# A roster repeats a line in every model that has it.
@lru_cache(maxsize=512)
def read_line(line: str) -> Reading:
    """Refuses a line in which no weapon can be read."""
    line = clean(line).translate(_SIGNS)
    if len(line) > LONGEST_LINE:
        raise Refused(f"{quoted(line)} is too long for a weapon: the limit is {LONGEST_LINE}")
    found: list[Read] = []
    unread, refusals = [], []
    for piece in _pieces(re.sub(_HEADING, "", re.sub(_LABEL, r"\1 ", line))):
        try:
            found += _modes(piece)
        except Refused as error:
            if found and not re.search(rf"{_AMONG_NUMBERS}|^[^:]*$", piece):
                found[-1] = _with_note(found[-1], piece)
            else:
                unread.append(piece)
                refusals.append(error)
    if not found:
        raise refusals[0]
    return Reading(
        tuple(each.weapon for each in found),
        tuple(unread),
        tuple(f"{each.weapon.name}: {text}" for each in found for text in each.guesses),
        tuple(f"{each.weapon.name}: {text}" for each in found for text in each.remarks),
    )


def _with_note(read: Read, note: str) -> Read:
    notes = ", ".join(filter(None, [read.weapon.notes, note]))
    return read._replace(weapon=replace(read.weapon, notes=notes))


def _pieces(line: str) -> list[str]:
    """The line, cut before the name of each weapon after the first."""
    starts = [0]
    for start, end in _heads(line):
        if start > starts[-1] and re.search(r"[^\W\d_]", line[start:end]):
            starts.append(start)
    first, *others = (line[start:end] for start, end in pairwise([*starts, len(line)]))
    pieces = [first, *(re.sub(_JOINT, "", piece) for piece in others)]
    return [piece.rstrip(" ,;|") for piece in pieces]


def _heads(line: str) -> Iterator[tuple[int, int]]:
    """Where each later name starts and ends: before a colon, or before dice and a to-hit number."""
    colons = {found.start() for found in re.finditer(":", line)}
    dice = {found.start() for found in re.finditer(_ITS_DICE, line)}
    last = 0
    for end in sorted(colons | dice):
        before = line[last:end].rstrip(" -")
        attack = re.search(_AN_ATTACK, before)
        if attack or (end in colons and line[last] == ":"):
            start = _name_start(before, attack.end() if attack else None)
            name = re.sub(_JOINT, "", before[start:]) if start else ""
            if name and (end in colons or _is_a_name(name)):
                yield last + start, end
        last = end


def _name_start(before: str, attack_ends: int | None) -> int:
    """A name follows the last comma or the like, or else the numbers themselves."""
    marks = [found.end() for found in re.finditer(r"[,;|]|\. | - ", before)]
    if attack_ends is None:
        # 'Gun - 50cm-250cm : 2d 5+' and 'Mode 2 : Gun : 2d 5+' are one weapon each.
        return marks[-1] if marks and not re.match(r" ?\d", before[marks[-1] :]) else 0
    numbers = re.finditer(_A_NUMBER, before)
    ends = [each.end() for each in numbers if before[each.end() :].strip()]
    ends = [end for end in ends if not _is_in_a_name(before, end)]
    start = max(attack_ends, *marks, *ends, 0)
    rule, joint, _ = before[start:].partition(" and ")
    return start + len(rule) if joint and fields_of(rule) else start


def _is_in_a_name(text: str, end: int) -> bool:
    """The 2 of 'Mode 2 (Ranged)' has a word before it, and that of ', 2 Bolters' counts them."""
    is_a_count = re.search(r"[,;] [2-9]$", text[:end]) and re.match(r" \D+s$", text[end:])
    return bool(is_a_count or re.search(r"(?i)[a-z](?<!tsm)(?<!ap) \d+$", text[:end]))


def _is_a_name(text: str) -> bool:
    """With no colon to mark it, a name is a few words that do not lead up to a number."""
    leads_on = (
        r"(?i)\b(?:at|on|of|with|fires?|is|has|gets?|rolls?|an?|hits?|by|to|or|per|dice|shots)$|\d$"
    )
    is_short = len(text.split()) <= MOST_WORDS_IN_A_NAME
    is_whole = text.count("(") == text.count(")")
    return is_short and is_whole and text[0].isalpha() and not re.search(leads_on, text.strip(", "))


def _modes(piece: str) -> list[Read]:
    """'Gun: 2d 4+ (-4) OR 6BP 4+ (0)' is two weapons, of which a player fires one."""
    first, *others = re.split(r"(?i),? or (?=[(\[]?(?:\d|d\d|lt\b|st\b|template))", piece)
    if not others or not all(re.search(_AN_ATTACK, each) for each in (first, *others)):
        return _counted([_named(piece)])
    modes = [_named(first)]
    name, reach = modes[0].weapon.name, modes[0].weapon.range
    for number, text in enumerate(others, 2):
        read = _numbers(f"{name[: LONGEST_NAME - 12]} (mode {number})", text, piece)
        if read is None:
            raise Doubtful(f"{quoted(piece)}: {quoted(text)} is not understood")
        modes.append(read._replace(weapon=replace(read.weapon, range=read.weapon.range or reach)))
    return _counted(modes)


def _counted(modes: list[Read]) -> list[Read]:
    """'2x Laser: 1d' can only give the die of each, but '2x Laser: 2d' may be the dice of both."""
    first = modes[0].weapon
    found = re.search(_COPIES, first.name)
    if not found:
        return modes
    copies = int(found[1] or found[2])
    weapons = [each.weapon for each in modes]
    is_each = first.dice % copies and not first.barrage
    if is_each and not any(each.dice_roll or each.dice * copies > 99 for each in weapons):
        return [
            each._replace(weapon=replace(each.weapon, dice=each.weapon.dice * copies))
            for each in modes
        ]
    remark = f"its numbers are taken as those of all {copies} together"
    return [modes[0]._replace(remarks=(*modes[0].remarks, remark)), *modes[1:]]


def _named(piece: str) -> Read:
    # A name may hold a colon or a dash itself, so each is tried as its end.
    colon = piece.find(":")
    for gap in re.finditer(_GAP, piece):
        name = piece[: gap.start()].strip()
        is_first_colon = gap.start() <= colon < gap.end()
        is_marked = bool(gap[0].strip(", "))
        if not is_first_colon and re.search(_AMONG_NUMBERS, name):
            continue
        if not is_marked and (
            colon >= 0 or re.search(r"(?i) - |\b(?:\d|d\d|dice\b|shots\b)", name)
        ):
            continue
        if name and (read := _numbers(name, piece[gap.end() :], piece)):
            return read
    refusal = Doubtful if re.search(_AN_ATTACK, piece) else Refused
    raise refusal(f"{quoted(piece)} is not a weapon such as 'Lascannon: 2d 5+ (-1)'")


def _numbers(name: str, text: str, piece: str) -> Read | None:
    try:
        return read_numbers(name, text)
    except Refused as error:
        raise type(error)(f"the weapon {quoted(piece)}: {error}") from None
