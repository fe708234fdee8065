"""What a template leaves to the players, less what the model's own profile has the program do."""

import re
from collections.abc import Callable
from typing import NamedTuple

from core.army.abilities import has
from core.army.model import Profile
from core.army.template import Template

# A template's reminder comes up at each moment whose words it has.
_MOMENTS = {
    "firing": r"\bfires?\b(?! roll)|to hit|weapon|\barm\b",
    "targeted": r"\bsave\b|\bhits?\b(?<!to hit)",
    "fight": r"close combat|\bcaf\b",
    "end": r"end phase|repair",
}


class _Covered(NamedTuple):
    """Told that such a sentence is not applied, the players would apply it a second time."""

    sentence: str
    when: Callable[[Profile], bool]
    rest: str = ""  # This much of it is still theirs.


def _displaced(profile: Profile) -> bool:
    return "displacement field 3" in profile.abilities


def _charges(profile: Profile) -> bool:
    return has(profile, "hard to hit on charge")


def _has_rolled_over(least: int) -> Callable[[Profile], bool]:
    return lambda profile: bool(profile.power_field_die) or profile.power_fields > least


# A save keeps its own copy of each template, so these are found by their words.
_COVERED = (
    _Covered(
        "Dispersion field: a fixed save of 2+ in turn 1, one worse each turn, and 6+ from turn 5.",
        lambda profile: has(profile, "dispersion field"),
    ),
    _Covered("It is Hard to Hit while on Charge orders.", _charges),
    _Covered("It is also -1 to hit while on Charge orders.", _charges),
    _Covered(
        "Its glamour gives -1 to hit it and a 4+ psychic save.",
        lambda profile: has(profile, "glamour of slaanesh") and profile.psychic_save == 4,
    ),
    _Covered("Warp displacement gives a fixed 3+ save before the armour save.", _displaced),
    _Covered(
        "Warp displacement gives a fixed 3+ save before the armour save, "
        "but not after a Warp Jump.",
        _displaced,
        "After a Warp Jump it has no displacement save.",
    ),
    _Covered("It starts with 6+D6 power fields.", _has_rolled_over(6)),
    _Covered("It starts with 3+D3 power fields.", _has_rolled_over(3)),
)


def left_to_players(template: Template, profile: Profile) -> list[str]:
    texts = []
    for text in template.reminders:
        for covered in _COVERED:
            if covered.sentence in text and covered.when(profile):
                text = text.replace(covered.sentence, covered.rest)
        texts.append(text.strip())
    return list(filter(None, texts))


def at_moment(template: Template, profile: Profile, moment: str) -> list[str]:
    words = _MOMENTS.get(moment)
    texts = left_to_players(template, profile)
    return [text for text in texts if words and re.search(words, text.casefold())]
