"""The weapon lines that release 1.1 could read. Commands name weapons by number, so those of a
model's list come first, and keep the numbers that they had."""

import re

_RANGE = (
    r"(?:minimum )?\d+(?:cm)?(?: ?[-/] ?\d+)? ?c[mn]?\b|\d+ ?\"|unlimited(?: in los)?"
    r"|(?:lt|st|(?:large |small )?teardrop)(?=, (?:\d+x )?template)"
)
_NUMBERS = (
    rf"(?ia)(?:(?:{_RANGE})[,; ]*)?(?:\d\d? ?x ?)?"
    r"(?:(?:lt|st|[ls]b|(?:large |small )?(?:template|teardrop))\b[, ]*)?"
    r"(?:(?P<barrage>\d\d?) ?(?:[ls]?bp|[ls]b)\b"
    r"|\d\d? ?(?:dice|d6(?=[, ])|d)?(?:(?<=d)|(?![+\d])))?"
    r"[, ]*(?:\(?(?P<hit>[1-9])\+\)?)?[, ]*"
    r"(?P<tsm>[(_] ?(?:- ?\d|\+? ?0) ?[)_]|(?:tsm ?)?(?:-\d\d?|0)\b(?: ?tsm)?)?"
    r"(?P<rest>$|[-,;. ].*|(?<=[ )]).*)"
)


def was_readable(line: str) -> bool:
    line = re.sub("[\u2212\u2013\u2014]", "-", " ".join(line.split()))
    for gap in re.finditer(r" ?: ?| - | (?=\d)", line):
        name, found = line[: gap.start()].strip(), re.compile(_NUMBERS).fullmatch(line, gap.end())
        if found and name and not (gap[0] == " " and re.search(r":| - |\d", name)):
            rest = re.sub(r"pen(?:etrating)? ?\(?\+? ?\d+\)?", "", found["rest"].casefold())
            goes_on = re.match(r"[ ,;.-]*(?:[(+]|\d(?!\d* [a-z]))", found["rest"]) or (
                not found["tsm"] and re.search(r"\( ?-? ?\d|\d\+|tsm", rest)
            )
            if (found["barrage"] or found["hit"]) and not goes_on:
                return True
    return False
