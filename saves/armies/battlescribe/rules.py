"""A catalogue's named rules, and the prose in a profile's Special Rules."""

import re
from collections.abc import Iterable
from functools import lru_cache

from core.army.abilities import words_of
from core.army.model import LONGEST_RULE, PROSE, USUAL_REGENERATION, Rule, Unread
from core.rules.special import rows
from core.rules.special.grants import NOTHING, grant_of
from core.text import LONGEST_NAME, clean, plain
from saves.armies.battlescribe.tree import Node
from saves.armies.warnings import unread

REGENERATES_ON = re.compile(r"\bregenerat\w* (?:\w+ ){0,3}?on (?:a |an )?(\d)\+")
_REGENERATION = re.compile(r"(?:bio-titan )?regeneration(?: ?[:(]? ?([2-6])\+\)?)?")


def rule_of(node: Node) -> Rule:
    return _cleaned(node.get("name"), node.prose("description")[:LONGEST_RULE])


# A roster copies a rule's whole text into every model that has it.
@lru_cache(maxsize=1024)
def _cleaned(name: str, text: str) -> Rule:
    return Rule(clean(name)[:LONGEST_NAME].strip() or PROSE, clean(text))


def merged(*groups: Iterable[Rule]) -> tuple[Rule, ...]:
    """The rules in order, each once. A bare name adds nothing to a rule that came before."""
    kept: dict[Rule, None] = {}
    names = set()
    for group in groups:
        for rule in group:
            name = words_of(rule.name)
            if rule.text or name not in names:
                kept[rule] = None
            names.add(name)
    return tuple(kept)


@lru_cache(maxsize=1024)
def regenerates_on(rule: Rule) -> int | None:
    """The number, if this rule gives Regeneration."""
    if found := _REGENERATION.fullmatch(plain(rule.name)):
        return int(found[1] or USUAL_REGENERATION)
    if "egenerat" not in rule.text:
        return None
    found = REGENERATES_ON.search(plain(rule.text))
    return int(found[1]) if found and found[1] in "23456" else None


def regenerates_in_prose(rule: Rule) -> bool:
    """Such a rule's text may give Regeneration to only some models, or to the enemy's."""
    named = plain(rule.name).startswith(("regeneration", "bio-titan regeneration"))
    return regenerates_on(rule) is not None and not named


def needs_an_owner(rule: Rule) -> bool:
    """True of a rule that gives a number, which it would be wrong to give to every model."""
    if (row := rows.named(rule.name)) and row.regenerates_on:
        return False  # Its row says whom it is for.
    grant = grant_of(rule.name)
    numbered = (grant.model and not grant.abilities) or "penetrating" in dict(grant.weapon)
    return bool(numbered or regenerates_on(rule))


def doubt_about(rule: Rule) -> Unread:
    need = regenerates_on(rule)
    gives = f" gives Regeneration {need}+ and" if need else ""
    return unread("rule", f"the rule '{rule.name}'{gives} may cover only some models: not applied")


def sentences(prose: str) -> list[str]:
    lines = map(clean, prose[:LONGEST_RULE].splitlines())
    return [part for line in lines for part in re.split(r"(?<=\.) ", line) if part.strip(". ")]


def as_prose(parts: Iterable[str]) -> list[Rule]:
    """One rule that holds these sentences, or none."""
    text = " ".join(part if part.endswith((".", "!", ":")) else f"{part}." for part in parts)
    return [Rule(PROSE, text[:LONGEST_RULE].strip())] if text else []


def from_prose(prose: str) -> list[Rule]:
    """A sentence or clause that is a rule's name is taken for that rule. The rest is kept whole."""
    named, rest = [], []
    for sentence in sentences(prose):
        # After a dash comes a list that is about one weapon, as in 'Flamer - Ignores Cover'.
        clauses = [sentence] if " - " in sentence else re.split(r"[,;] ?", sentence)
        names = [clause.strip(". ") for clause in clauses]
        named += [Rule(name) for name in names if _is_a_name(name)]
        if not all(map(_is_a_name, names)):
            unnamed = [clause for clause in clauses if not _is_a_name(clause.strip(". "))]
            rest.append(", ".join(unnamed) if len(unnamed) < len(clauses) else sentence)
    return [*named, *as_prose(filter(None, rest))]


def _is_a_name(clause: str) -> bool:
    if len(clause) > LONGEST_NAME:
        return False
    return grant_of(clause) != NOTHING or bool(_REGENERATION.fullmatch(plain(clause)))
