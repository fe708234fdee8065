"""A Markdown table, whose headings say what each cell of a row is."""

import re
from itertools import pairwise
from typing import NamedTuple

from core.army.abilities import words_of

_RULE = re.compile(r"^(?=[^\n]*\|)(?=[^\n]*-)[ \t|:+-]+\r?$", re.MULTILINE)
_ROLES = {
    "name": "(?:army )?cards?|card name|units?|name|formations?",
    "count": "count|qty|quantity|number|copies|amount|x",
    "cost": "costs?|points|pts|points cost|price|total|(?:cost|points|pts) each",
    "kind": "kind|type|slot|card type",
    "vp": "vps?",
    "notes": "notes?|comments?",
    "place": "no|",
}
_OF_A_SHEET = re.compile(r"\b(?:model|save|armou?r|caf|morale|wounds|move|break)\b")


class Tabled(NamedTuple):
    lines: list[str]  # Each row is written as a typed line.
    headings: list[int]  # These are the numbers of the lines that head a table.
    has_notes: bool


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip().removeprefix("|").removesuffix("|").split("|")]


def _is_headings(line: str, below: str) -> bool:
    return "|" in line and any(map(str.isalpha, line)) and bool(_RULE.match(below))


def is_a_list(text: str) -> bool:
    """Whether it has a table that only names cards. One with their numbers is a sheet."""
    lines = text[:100_000].splitlines() if "|" in text else []
    tops = [top for top, below in pairwise(lines) if _is_headings(top, below)]
    return bool(tops) and not _OF_A_SHEET.search(words_of(tops[0].replace("|", " ")))


def without_rules(text: str) -> str:
    """A sheet has no use for the dashes under its headings."""
    return _RULE.sub("", text) if "|" in text else text


def _roles(headings: str) -> list[str]:
    roles = []
    for cell in _cells(headings):
        words = words_of(cell.partition("(")[0])
        roles.append(next((role for role, ways in _ROLES.items() if re.fullmatch(ways, words)), ""))
    if "name" not in roles and "" in roles:
        roles[roles.index("")] = "name"
    return roles if "name" in roles else []


def _typed(roles: list[str], row: str) -> str:
    known: dict[str, str] = {}
    others = []
    for place, cell in enumerate(_cells(row)):
        role = roles[place] if place < len(roles) else ""
        is_used = {
            "name": role not in known,
            "count": role not in known and re.fullmatch(r"x? ?\d+ ?x?", cell),
            "cost": re.match(r"\d|free", cell, re.IGNORECASE),
            "kind": cell.casefold() in ("company", "support", "special", "ally"),
            "vp": re.fullmatch(r"[\d.]+", cell),
            "place": re.fullmatch(r"\d+\W?", cell),
        }
        if is_used.get(role):
            known[role] = cell  # Of two costs, the last is that of all the copies.
        elif cell.strip("-"):
            others.append(cell)
    name, count = known.get("name", ""), known.get("count", "").strip("x ")
    if count not in ("", "1") and not name.casefold().startswith("total"):
        name = f"{count}x {name}"
    label = f"{known['kind']}: " if "kind" in known else ""
    return "\t".join(filter(None, (label + name, known.get("cost"), *others)))


def as_lines(lines: list[str]) -> Tabled:
    typed, headings, has_notes = list(lines), [], False
    roles: list[str] = []
    for place, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=False)):
        if _is_headings(line, below) and not re.search(r"\d\d", line):
            roles = _roles(line)
            headings.append(place + 1)
            has_notes = has_notes or "notes" in roles
        elif "|" not in line:
            roles = []
        elif roles and not _RULE.match(line):
            typed[place] = _typed(roles, line)
    return Tabled(typed, headings, has_notes)
