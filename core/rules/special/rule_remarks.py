"""Where "applied" or "not applied" is only part of the truth, the rest of it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from core.army.model import PROSE, Profile, Rule
from core.rules.special import abilities
from core.rules.special.grants import grant_of
from core.rules.special.names import canonical
from core.rules.special.rule_table import stem_of

SAVES_ON_2D6 = ("dragonking", "imperator", "komodo-dragon")
_CLAIMED = "It counts only where a player claims it, in that volley, fight or test."
_JOINING = "Joining a card to a company already adds its break point and VP."


class _Prose(NamedTuple):
    """A sentence of a profile's own prose that the program applies by other means."""

    sentence: str
    when: Callable[[Profile], bool]
    remark: str


_IN_PROSE = (
    _Prose(
        r"(?:Armour saves are taken|Saves) on 2D6(?: - not 1)?\.",
        lambda profile: profile.template in SAVES_ON_2D6,
        "Its saves are already rolled on 2D6.",
    ),
    _Prose(
        r"Sound Blaster ignores shields",
        lambda profile: any(weapon.ignores_shields for weapon in profile.weapons),
        "Its shots already ignore shields.",
    ),
    _Prose(
        r"May transport Battlesuits - any Battlesuit carried counts as two infantry stands\.",
        lambda profile: abilities.of(profile).capacity > 0,
        "A Battlesuit already takes two places.",
    ),
)
_PART_APPLIED = dict.fromkeys(
    ("drop pods", "orks mob rule", "replaces rhinos drop pods", "replaces rhinos razorbacks"),
    _JOINING,
)
_PART_NOT_APPLIED = {"battlesuits": "Which transports may carry them is not checked."}


def _found(rule: Rule, profile: Profile | None) -> list[_Prose]:
    if profile is None or rule.name != PROSE:
        return []
    return [row for row in _IN_PROSE if re.search(row.sentence, rule.text) and row.when(profile)]


def is_all_applied(rule: Rule, profile: Profile) -> bool:
    """Whether its prose is one such sentence and nothing more."""
    return any(re.fullmatch(row.sentence, rule.text) for row in _found(rule, profile))


def on_unapplied(rule: Rule, profile: Profile | None) -> str:
    """What the program does of it all the same, which the players must not do again."""
    remarks = [row.remark for row in _found(rule, profile)]
    return " ".join(remarks) or _PART_APPLIED.get(stem_of(rule.name), "")


def on_applied(rule: Rule) -> str:
    """What the players still have to do."""
    from core.rules.special.claims import GRANTING

    names = (canonical(rule.name) or "", *grant_of(rule.name).abilities)
    rows = (abilities.ABILITIES.get(name) for name in names)
    if GRANTING.intersection(names) or any(row and row.auras for row in rows):
        return _CLAIMED
    return _PART_NOT_APPLIED.get(stem_of(rule.name), "")
