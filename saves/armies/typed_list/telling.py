"""Telling a typed list from other plain text: a sheet without its headings, or prose."""

import re
from collections import Counter

from saves.armies.typed_list import paper, tables

_SAMPLE = 200
_STRAY_CONTROLS = 3
_SIGN_OF_A_LIST = re.compile(
    r"^\s*(?:\d{1,2}[.)]|[-*+\u2022])\s*\w|\b\d+ ?x\b|\bx ?\d+\b|\d ?(?:pts|points)\b|\d[05]\W*$"
    r"|\b(?:company|squad|squadron|detachment|platoon|battery|brood|mob|clan|titan)s?\b",
    re.IGNORECASE,
)


def _lines(text: str) -> list[str]:
    return [line[:1000] for line in text[:100_000].splitlines() if line.strip()][:_SAMPLE]


def may_be_a_list(text: str) -> bool:
    """False for what is not text, and for rows of cells, which are a sheet gone wrong."""
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", text[:2000])) > _STRAY_CONTROLS:
        return False
    lines = _lines(text)
    if any(map(paper.plain_card, lines[:2])) and not re.search(r"[,;]\S", lines[0]):
        return True
    if lines and all(map(paper.plain_card, lines)):
        return True
    for delimiter, least in ((r",(?!\s|\d{3}\b(?!,))", 2), (";", 2), (r"(?<=\S)\t+", 3)):
        widths = Counter(len(re.findall(delimiter, line)) for line in lines)
        if 2 * sum(count for width, count in widths.items() if width >= least) > len(lines):
            return False
    return True


def looks_like_a_list(text: str) -> bool:
    """Bare names may be a list too, but only a catalogue can tell."""
    signs = (_SIGN_OF_A_LIST.search(line) or paper.plain_card(line) for line in _lines(text))
    return any(signs) or tables.is_a_list(text)
