"""What follows a weapon's name: its range, dice, number to hit and TSM, and then its rules."""

import re
from functools import cache
from typing import Any, NamedTuple

from core.army.model import WORST_TSM, Weapon
from core.army.rolls import read_roll
from core.errors import Refused
from core.notation import weapon_words
from core.notation.fields import whole
from core.text import clean_name, plain, quoted

_DIE = r"[1-9]?d(?:10|[2-9])(?!\d)"
_ROLL = rf"(?:\d\d?\+{_DIE}|{_DIE}(?: ?\+ ?[1-9]\d?(?![\d+]))?|\d\d?-\d\d?|artillery dic?e)"
_LENGTH = rf"(?:{_DIE} ?x ?)?\d+(?:\.\d)?"
_TEMPLATE_SIZE = r"(?:large |small |barrage |triangle |\d+ ?cm )"
_TSM_WORD = (
    r"(?:to )?(?:tsm|asm|ap|sm|(?:target |armou?r )?(?:sav(?:es?|ing)|sv)(?: mod(?:ifier)?)?|mod)\b"
)
_DICE_WORD = r"(?:(?:attack )?dic?e|shots?|attacks?|[das])"
_WORD_ENDS = r"(?![a-z])"
_CLAUSE_ENDS = r"(?= ?(?:$|[,;/|)\]}_(\[]|\.(?!\d)|- ))"
_TSM_ENDS = r"(?![\d+%\u00b0a-z\"]|[.,]\d| ?(?:cm|to hit|caf)\b)"

# The forms of each number are tried in this order.
_FORMS = (
    ("range", (
        rf"(?:range )?(?P<it>(?:minimum )?(?:{_LENGTH} ?(?:cm)? ?[-/+] ?)?{_LENGTH} ?c(?:ms?|n)?\b"
        r"|\d+ ?\"|unlimited(?: in los)?|los\b|special(?=, \d+ ?[ls]?[bd])"
        r"|(?:lt|st|(?:large |small )?teardrop)(?=, (?:\S+x )?template))(?: range\b)?"
    )),
    ("range", r"range (?P<it>\d+)\b"),
    ("times", rf"(?P<it>{_ROLL}|\d\d?) ?[x\u00d7](?=[^a-z]|d\d|[ls][tb]|te)"),
    ("times", r"[x\u00d7] ?(?P<it>\d\d?)(?![\d+])"),
    ("barrage", rf"\(?(?P<it>{_ROLL}|\d\d?)\)? ?=? ?(?:[ls]?bps?|[ls]b|barrage points?)\b"
        r"(?: (?P<note>per template))?"),
    ("barrage", rf"bp ?=? ?(?P<it>{_ROLL}|\d\d?)(?![\d+])"),
    ("template", (
        rf"(?P<it>lt|st|[ls]b|{_TEMPLATE_SIZE}?(?:template|teardrop(?: template)?))\b"
        r"(?: \((?P<note>\d+ ?x ?\d+ ?cm)\))?"
    )),
    ("dice", rf"\(?(?P<it>{_ROLL})\)? ?{_DICE_WORD}{_WORD_ENDS}(?! per\b)"),
    ("six-sided", r"(?P<it>\d\d?) ?d6(?=[, @/])(?! ?\+)"),
    ("dice", rf"(?:{_DICE_WORD} )?(?P<it>{_ROLL})(?=[,;/| @(]+(?:to hit |hit |hits on )?[1-9]\+)"),
    ("dice", rf"(?P<it>\d\d?) ?{_DICE_WORD}{_WORD_ENDS}(?! per\b)"),
    ("dice", rf"(?:{_DICE_WORD} )?(?P<it>\d\d?)(?=[,;/| @(]+(?:to hit |hit |hits on )?[1-9]\+)"),
    ("each", r"(?P<it>\d\d?) ?d (?P<note>per [a-z]+(?: [a-z]+)?)(?=[-, ]+[1-9]\+)"),
    ("turned", r"d(?P<it>1[13-9])(?=[, ]+[1-9]\+)"),
    ("hit", (
        r"(?:(?:to[- ])?hit(?:s|ting)? (?:on )?(?:a )?|(?:on|at|bs) ?)?(?P<it>[1-9]) ?\+"
        r"(?!\d(?<!0)|d\d)(?: to[- ]hit\b)?"
    )),
    ("hit", r"(?P<it>auto(?:matic)?(?:[- ]?hits?)?|hits automatically|varies)\b(?! [a-z]{4})"),
    ("tsm", (
        rf"(?:at |with )?(?:an? )?(?:{_TSM_WORD}|tsm|ap)(?: of)? ?[=(\[]? ?"
        rf"(?P<it>(?:[-+]|minus)? ?(?:{_ROLL}|\d\d?)|none|n/a|-{_CLAUSE_ENDS}){_TSM_ENDS}"
    )),
    ("tsm", (
        rf"(?:at |with )?(?:an? )?(?P<it>(?:[-+]|minus)? ?(?:{_ROLL}|\d\d?))"
        rf"[)\]]? ?{_TSM_WORD}"
    )),
    ("tsm", r"(?P<it>no|zero) (?:tsm|ap|(?:save )?mod(?:ifier)?)\b"),
    ("tsm", rf"(?:at )?(?P<it>(?:-|minus )(?:{_DIE}(?:\+\d)?|\d\d?)|0){_TSM_ENDS}"),
    ("tsm", rf"(?P<it>[-+]? ?(?:{_DIE}|\d\d?)|none|n/a){_CLAUSE_ENDS}"),
    ("tsm", r"(?<=[(\[])(?P<it>-)(?=[)\]])"),
)  # fmt: skip
# Before these words a number is something else, or holds only at times.
_QUALIFIED = (
    r"(?i) (?:to|vs?|versus|against|at|if|when|while|unless|in|on|for|per|over|beyond|from|only"
    r"|morale|move|range)\b(?! (?:its |their |the )?(?:armou?r )?sav)"
)
_WAYS_TO_COUNT = ("dice", "six-sided", "each", "turned", "barrage")
_BETWEEN = r"[,;:/|@_()\[\]{} ]|- |\.(?!\d)"
_LIKE_A_NUMBER = (
    rf"(?<![\w+])- ?(?:\d|d\d)|[(\[_] ?\+?\d|\d ?\+|\b{_TSM_WORD}(?<!save)(?<!saves)(?<!saving)"
    r"|\bminus\b"
    r"|\b(?:ap|tsm)\d|\bsaves?\W{0,3}\d|\d\W{0,3}(?:to )?saves?\b|^[\W\d]*\d[\W\d]*$"
)


class Doubtful(Refused):
    """The line is a weapon's, but some of its numbers are in a shape that we would misread."""


class Read(NamedTuple):
    weapon: Weapon
    guesses: tuple[str, ...] = ()  # Each is a slip, and what was made of it.
    remarks: tuple[str, ...] = ()  # Each is a form that has two meanings, and which was taken.


@cache
def _forms() -> list[tuple[str, re.Pattern[str]]]:
    return [(slot, re.compile(form, re.IGNORECASE | re.ASCII)) for slot, form in _FORMS]


class _Numbers:
    """The numbers found so far, each as it was written."""

    def __init__(self) -> None:
        self.found: dict[str, str] = {}
        self.notes: list[str] = []

    @property
    def is_an_attack(self) -> bool:
        return "hit" in self.found or "barrage" in self.found

    def _wants(self, slot: str, text: str, match: re.Match[str]) -> bool:
        found = self.found
        if slot in found:
            return False
        if slot == "tsm":
            return self.is_an_attack and not re.compile(_QUALIFIED).match(text, match.end())
        if slot == "hit":
            return "barrage" in found or match["it"].casefold() != "varies"
        if slot in _WAYS_TO_COUNT:
            if found.keys() & _WAYS_TO_COUNT:
                return False
            # After the number to hit, '2 shots' may as well be its ammunition.
            if "hit" in found and re.fullmatch(r"\d+ ?shots?", match[0].casefold()):
                return False
        # Once the attack is known, these words may begin a sentence.
        is_late = "hit" in found or "tsm" in found
        ends = re.compile(f"{_CLAUSE_ENDS}| -\\d").match(text, match.end())
        return not is_late or bool(ends)

    def take(self, text: str) -> str:
        """Takes numbers from the start of the text, and gives what is left after the last."""
        place = end = 0
        while place < len(text):
            for slot, form in _forms():
                if (match := form.match(text, place)) and self._wants(slot, text, match):
                    self.found[slot] = match["it"]
                    self.notes += filter(None, [match.groupdict().get("note")])
                    place = end = match.end()
                    break
            else:
                if not (gap := re.compile(_BETWEEN).match(text, place)):
                    break
                place = gap.end()
        return re.sub(r"^ ?[)\]}_]", "", text[end:])

    def take_whole(self, clause: str) -> bool:
        before = dict(self.found), list(self.notes)
        if self.take(clause).strip(" )]}_"):
            self.found, self.notes = before
            return False
        return True


def read_numbers(name: str, text: str) -> Read | None:
    """None if the text does not begin with an attack's numbers."""
    numbers = _Numbers()
    rest = numbers.take(text)
    if not numbers.is_an_attack:
        return None
    rules = []
    for clause in weapon_words.clauses(rest):
        if weapon_words.fields_of(clause) or not numbers.take_whole(clause):
            rules.append(clause)
    try:
        read = _read(clean_name(name), numbers)
    except Refused as error:
        # In the usual brackets a wrong number is a slip. Elsewhere we may have mistaken it.
        if "tsm" in numbers.found and f"({numbers.found['tsm']})" not in text:
            raise Doubtful(str(error)) from None
        raise
    weapon = weapon_words.with_rules(read.weapon, rules)
    for clause in rules:
        for part in weapon_words.listed(clause):
            if not weapon_words.fields_of(part):
                _check_note(part, numbers)
    if "tsm" not in numbers.found and rules and not weapon_words.fields_of(rules[0]):
        _check_brackets(rest, rules[0])
    return read._replace(weapon=weapon)


def _check_note(note: str, numbers: _Numbers) -> None:
    """A note must not be a number of the weapon's, which would then be wrong in play."""
    words = plain(note)
    another = _Numbers()
    another.found["hit"] = ""
    forms = [r"^\W*\d ?\+?\W*$"]
    if "tsm" not in numbers.found:
        forms.append(_LIKE_A_NUMBER)
    if "hit" not in numbers.found:
        forms.append(r"^\d ?\+")
    is_a_second = another.take_whole(note) and another.found.keys() - {"hit", "range", "template"}
    if is_a_second or any(re.search(form, words) for form in forms):
        raise Doubtful(f"{quoted(note)} is not understood")


def _check_brackets(rest: str, first: str) -> None:
    """Brackets straight after the number to hit are where its TSM would be."""
    if rest.lstrip(" ,").startswith(("(", "[", "{")):
        raise Doubtful(f"{quoted(first)} is not a TSM")


def _read(name: str, numbers: _Numbers) -> Read:
    found, notes = numbers.found, numbers.notes
    guesses, remarks = [], []
    if dice := found.get("turned"):
        guesses.append(f"'d{dice}' is taken as {dice} dice")
    if dice := found.get("six-sided"):
        remarks.append(f"'{dice}D6' is taken as {dice}d: a roll is written '{dice}D6 shots'")
    if dice := found.get("each"):
        remarks.append(f"it has {dice}d {notes[-1]}, so give its shots as you fire it")
    dice = next((found[slot] for slot in _WAYS_TO_COUNT[:-1] if slot in found), "1")
    fields = _dice(dice, found.get("times", "1"))
    fields |= barrage_fields(found.get("barrage", "0"))
    fields |= _hit(plain(found.get("hit", "varies")))
    tsm = re.sub(r"minus ?|- ", "-", plain(found.get("tsm", "0")))
    if re.match(r"[1-9d]", tsm):
        guesses.append(f"its TSM of {tsm.upper()} has no sign, and is taken as -{tsm.upper()}")
        tsm = f"-{tsm}"
    fields |= tsm_fields("0" if tsm in ("-", "no", "none", "n/a", "zero") else tsm)
    template = found.get("template", "")
    reach = found.get("range", "")
    if not reach and re.fullmatch(r"lt|st|.*teardrop", template.casefold()):
        reach = template  # A teardrop reaches as far as it is long.
    elif template[:1].isdigit():
        notes.append(template)
    weapon = Weapon(
        name,
        template=bool(template) and not fields["barrage"],
        range=reach,
        notes=", ".join(notes),
        **fields,
    )
    check(weapon)
    return Read(weapon, tuple(guesses), tuple(remarks))


def check(weapon: Weapon) -> None:
    if not (weapon.hit or weapon.barrage):
        raise Refused("it needs a number to hit, or barrage points")
    if weapon.barrage_roll and weapon.hit:
        raise Refused("rolled barrage points give the number to hit, so leave that out")


def is_a_roll(text: str) -> bool:
    return bool(re.search(r"d ?\d|\d ?- ?\d|artillery", plain(text)))


def _dice(dice: str, times: str) -> dict[str, Any]:
    if not (is_a_roll(dice) or is_a_roll(times)):
        return dice_fields(str(int(dice) * int(times)))
    if times == "1" or dice == "1":
        return dice_fields(times if dice == "1" else dice)
    raise Refused(f"{times} x {dice} dice is not understood: give one roll, such as 2D6 shots")


def dice_fields(text: str) -> dict[str, Any]:
    if not is_a_roll(text):
        return {"dice": whole(text, 1, 99)}
    roll = read_roll(text)
    return {"dice": roll.least, "dice_roll": roll.text}


def barrage_fields(text: str) -> dict[str, Any]:
    if not is_a_roll(text):
        return {"barrage": whole(text, 0, 99)}
    roll = read_roll(text)
    return {"barrage": roll.least, "barrage_roll": roll.text}


def tsm_fields(text: str) -> dict[str, Any]:
    if not is_a_roll(text):
        return {"tsm": whole(text, WORST_TSM, 0)}
    if not plain(text).startswith("-"):
        raise Refused(f"{quoted(text)} is not a TSM such as -2 or -D3")
    roll = read_roll(plain(text)[1:], most=-WORST_TSM)
    return {"tsm": -roll.least, "tsm_roll": roll.text}


def _hit(text: str) -> dict[str, Any]:
    if "auto" in text:
        return {"hit": 1, "auto_hit": True}
    return {} if text == "varies" else {"hit": int(text)}
