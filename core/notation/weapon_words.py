"""The rules that follow a weapon's numbers, such as 'Ignores Cover, Penetrating +1'."""

import re
from typing import Any

from msgspec.structs import replace

from core.army.model import MOST_PENETRATING, Rule, Weapon
from core.notation.fields import whole, wound_die
from core.rules.special import rows
from core.rules.special.grants import grant_of
from core.text import clean, plain

_FLAGS = {
    "slay": r"slays?(?: outright)?",
    "ethereal": r"ethereal",
    "no_regeneration": r"no ?regen(?:eration)?",
    "ignores_cover": r"ignor(?:es?|ing) cover",
    "ignores_shields": r"ignor(?:es?|ing) shields?",
    "anti_aircraft": r"anti[- ]?aircraft|aa",
    "warp": r"warp",
}
_PENETRATING = r"pen(?:etrating|\.)? ?\(?\+? ?(\d+)\)?|\+(\d+) pen(?:etrating)?"
_CONDITION = r"\b(?:not?|never|only|if|when|unless|may|can|except|vs|against)\b"
_MOST_WORDS_BESIDE = 3
_MOST_WORDS_IN_A_RULE = 4


def fields_of(clause: str) -> dict[str, Any]:
    """What the clause gives a weapon, if it is one rule and nothing more."""
    rule = plain(clause).strip(". ")
    if found := re.fullmatch(r"\((.*)\)|\[(.*)\]", rule):
        rule = (found[1] or found[2] or "").strip()
    if flag := next((name for name, form in _FLAGS.items() if re.fullmatch(form, rule)), None):
        return {flag: True}
    if found := re.fullmatch(_PENETRATING, rule):
        return {"penetrating": whole(found[1] or found[2], 0, MOST_PENETRATING)}
    if (found := re.fullmatch(r"(\S+) wounds|wounds (\S+)", rule)) and re.search(r"d\d", rule):
        return {"wound_die": wound_die(found[1] or found[2])}
    if (row := rows.named(rule)) and (row.gunnery or row.against_structures):
        return {"rules": (Rule(row.name),)}
    shots = dict(grant_of(rule).weapon).get("ammunition")
    return {"ammunition": shots} if shots else {}


def clauses(text: str) -> list[str]:
    """The parts of a list of rules. One whose brackets were cut from it loses the odd bracket."""
    parts = re.split(r"[,;|]|(?:^| )- |(?<=[a-z0-9)]{2})(?<![Pp]en)(?<!vs)\. ", clean(text))
    trimmed = (_balanced(part.lstrip(" ./_").rstrip(" .-/_")) for part in parts)
    return list(filter(None, trimmed))


def _balanced(part: str) -> str:
    for opening, closing in ("()", "[]", "{}"):
        if part.count(closing) > part.count(opening):
            part = part.strip(f"{closing} ")
        elif part.count(opening) > part.count(closing):
            part = part.strip(f"{opening} ")
    return part


def listed(clause: str) -> list[str]:
    """'Turret and ignores cover' is two rules. A longer sentence may hedge, so stays whole."""
    if fields_of(clause):
        return [clause]
    parts = re.split(r" and | & | ?/ ?|(?<=\)) (?=\()", clause)
    parts = [rule for part in parts for rule in _run_together(part)]
    others = [part for part in parts if not fields_of(part)]
    is_plain = not re.search(_CONDITION, " ".join(others).casefold()) and all(
        len(part.split()) <= _MOST_WORDS_BESIDE for part in others
    )
    return list(filter(None, parts)) if len(others) < len(parts) and is_plain else [clause]


def _run_together(text: str) -> list[str]:
    """'Ignores cover Penetrating +1' lacks only its comma."""
    words = text.split()
    for place in range(1, min(len(words), _MOST_WORDS_IN_A_RULE + 1)):
        if fields_of(first := " ".join(words[:place])):
            rest = _run_together(" ".join(words[place:]))
            if all(map(fields_of, rest)):
                return [first, *rest]
    return [text]


def with_rules(weapon: Weapon, rules: list[str]) -> Weapon:
    """The weapon with these special rules. Unknown ones become its notes."""
    fields: dict[str, Any] = {}
    notes = [weapon.notes] if weapon.notes else []
    for part in (part for clause in rules for part in listed(clause)):
        given = fields_of(part)
        if "rules" in given:
            weapon = replace(weapon, rules=tuple(dict.fromkeys((*weapon.rules, *given["rules"]))))
        elif given and all(fields.get(key, value) == value for key, value in given.items()):
            fields |= given
        else:
            notes.append(part)
    return replace(weapon, notes=", ".join(notes), **fields)
