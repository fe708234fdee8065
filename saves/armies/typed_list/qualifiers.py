"""Words that change what a line buys: counts that are spelt out, and second thoughts."""

import re

_NUMBERS = (
    *("one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_SPELT = {word: count for count, word in enumerate(_NUMBERS, 1)}
_SPELT |= {"a pair of": 2, "pair of": 2, "twice": 2}
_COUNT = rf"\d{{1,2}}|{'|'.join(_NUMBERS)}"
_SPELT_FIRST = re.compile(rf"({'|'.join(_SPELT)})\s+(?:x\s+)?(?=[^\W\d])", re.IGNORECASE)
_COUNT_SAID = re.compile(
    rf"(?:(?:qty|quantity|count)\W{{0,2}}({_COUNT})|({_COUNT}) ?(of them|of these|[a-z]+)"
    rf"|(twice|{'|'.join(_NUMBERS)}))",
    re.IGNORECASE,
)
_OF_CARDS = re.compile(r"x|cards?|units?|cop(?:y|ies)|lots?|times|off?|of them|of these")
_FORMATIONS = re.compile(
    r"\b(?:companies|batteries|(?:squad|squadron|detachment|platoon|pack|mob|brood|team|host|clan"
    r"|horde|cadre|titan|gargant|swarm|troupe)s|mobz)\b",
    re.IGNORECASE,
)

_OTHER_STRIKES = re.compile(r"\[/?(?:s|strike)\]|</?(?:s|strike|del)>", re.IGNORECASE)
_STROKED = re.compile(r"(?:.[\u0335\u0336])+")
STRUCK = re.compile(r"~~(?=[^\s~])(.*?[^\s~])~~")
_THOUGHTS = (
    r"removed?|dropped(?! (?:by|from|in)\b)|deleted|scrapped|cancell?ed|cut(?= for|\W*$)|benched"
    r"|left out|unused|not (?:tak|us|includ|bought|play|field|in\b|this)\w*|(?:swapped|taken) out"
    r"|replaced|maybes?|perhaps|possibl[ey]|optional|alternat(?:e|ives?|ively)|tb[cd]|undecided"
    r"|wish ?list|sideboard|if (?:points|room|there|i\b)"
)
_THOUGHT = re.compile(rf"(?:{_THOUGHTS})\b|\?+$", re.IGNORECASE)
_THOUGHT_FIRST = re.compile(
    rf"[(\[]?({_THOUGHTS}|(?:cut|drop|was|alt)(?=:)|(?:or|no|not|without)(?=:?\s))\b[\s:,)\]-]+",
    re.IGNORECASE,
)
_THOUGHT_ALONE = re.compile(rf"(?:{_THOUGHTS})(?: cards?| units?)?\W*", re.IGNORECASE)
# 'Without' governs a whole list, and the others only what comes before the next comma.
REFUSAL = re.compile(
    r"(?<![\w-])(?:(?:without|w/o|minus|except)\s(?P<many>.+?)(?=,?\s(?:but )?with\s|[;()]|$)"
    r"|(?:no|not|instead of|rather than)\s(?P<one>.+?)(?=\s(?:but )?with\s|[,;()]|$))",
    re.IGNORECASE,
)


def _number(text: str) -> int:
    return int(text) if text.isdigit() else _SPELT[text.casefold()]


def spelt_count(text: str) -> tuple[int, str] | None:
    """The count of 'Two Predator Squadrons', and the name."""
    found = _SPELT_FIRST.match(text)
    return (_number(found[1]), text[found.end() :]) if found else None


def count_in(remark: str, name: str) -> int | None:
    """Reads '3 cards'. '3 platoons' counts only a platoon: of a company, it says what is in it."""
    if not (found := _COUNT_SAID.fullmatch(remark.strip("()[] "))):
        return None
    noun = (found[3] or "x").casefold()
    is_its_own = re.sub(r"ies$", "y", noun).rstrip("sz") == name.casefold().rpartition(" ")[2]
    if not (_OF_CARDS.fullmatch(noun) or (is_its_own and _FORMATIONS.match(noun))):
        return None
    return _number(found[1] or found[2] or found[4])


def names_several(text: str) -> bool:
    """'Squadrons' does. 'Dark Reapers' may be the name of one card."""
    return bool(_FORMATIONS.search(text))


def with_plain_strikes(line: str) -> str:
    """Forums, HTML and Unicode each have a way to strike out, which becomes Markdown's."""
    line = _STROKED.sub(lambda found: f"~~{found[0][::2].strip()}~~", line)
    return _OTHER_STRIKES.sub("~~", line).replace("~~ ~~", " ")


def thought_before(text: str) -> tuple[str, str] | None:
    """The first words of 'Maybe: Cobra', and the name."""
    found = _THOUGHT_FIRST.match(text)
    return (found[1], text[found.end() :]) if found and text[found.end() :] else None


def is_a_second_thought(remark: str) -> bool:
    return bool(_THOUGHT.match(remark.strip("()[] ")))


def heads_second_thoughts(line: str) -> bool:
    return bool(_THOUGHT_ALONE.fullmatch(line))
