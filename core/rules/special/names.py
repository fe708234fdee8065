"""The abilities that the program applies, by their one spelling and by all the others."""

import re
from functools import lru_cache

from core.army.abilities import words_of
from core.army.model import MOST_PENETRATING, Profile
from core.rules.special import army_abilities
from core.text import nearest

_COMMON = (
    *("all-around armour", "anti-aircraft", "bulky", "combat leader", "command"),
    *("company transport", "creates fear", "daemon hunter", "daemonic", "deep strike"),
    *("dispersion field", "displacement field", "dodge", "elite", "fear", "fearless"),
    *("fieldcraft", "fires first", "floater", "flyer", "glamour of slaanesh", "hard to hit"),
    *("hard to hit on charge", "hatred of chaos", "holofields", "holosuit", "ignores cover"),
    *("ignores shields", "immune to chaos", "independent", "inspirational", "jump packs"),
    *("markerlights", "mechanic", "medic", "never give up", "never outnumbered", "one shot"),
    *("open-top", "quickdraw", "shadow field", "shock lance", "skimmer", "squat mastery"),
    *("static artillery", "teleport", "terror", "tunneler", "cavalry transport"),
)
ABILITIES = (*_COMMON, *sorted(army_abilities.NAMES.difference(_COMMON)))
# These are followed by a number, as in 'transport 2'. A displacement field without one is 4+.
NUMBERED = {
    "chaos reward cards": range(1, 100),
    "combat penetrating": range(1, MOST_PENETRATING + 1),
    "displacement field": range(1, 7),
    "hive mind points": range(1, 100),
    "knight shield": range(1, 7),
    "point defence": range(1, 100),
    "transport": range(1, 1000),
}

_OTHER_NAMES = {
    "aa": "anti-aircraft",
    "all round armour": "all-around armour",
    "anti aircraft aa": "anti-aircraft",
    "create fear": "creates fear",
    "ignore cover": "ignores cover",
    "open top vehicle": "open-top",
    "open top vehicle otv": "open-top",
    "open topped": "open-top",
    "otv": "open-top",
    "pd": "point defence",
    "warp displacement field": "displacement field",
}


def _letters(words: str) -> str:
    """Players join, part and pluralise words freely: 'holo-field' is 'holofields'."""
    return re.sub(r"[ -]", "", words).removesuffix("s")


_BY_LETTERS = {_letters(name): name for name in (*ABILITIES, *NUMBERED)} | {
    _letters(other): name for other, name in _OTHER_NAMES.items()
}


@lru_cache(maxsize=4096)
def canonical(text: str) -> str | None:
    """The one spelling of the ability that the text names, if the program applies it."""
    words = words_of(text)
    stem = words.rstrip("0123456789")
    name, digits = _BY_LETTERS.get(_letters(stem), ""), words[len(stem) :]
    if not digits:
        return name if name in ABILITIES else None
    if len(digits) < 5 and int(digits) in NUMBERED.get(name, ()):
        return f"{name} {int(digits)}"
    return None


@lru_cache(maxsize=1024)
def mistaken_for(text: str) -> str | None:
    """The ability that an unknown name looks like a slip for, with N for a missing number."""
    if canonical(text):
        return None
    letters = _letters(words_of(text).rstrip("0123456789"))
    near = nearest(letters, _BY_LETTERS, cutoff=0.82)
    if near is None:
        return None
    name = _BY_LETTERS[near]
    return name if name in ABILITIES else f"{name} N"


def as_held(name: str) -> str:
    """The form in which a profile holds an ability, known or not."""
    return canonical(name) or name.casefold()


def spelt(profile: Profile, ability: str) -> str:
    """One of its abilities, as its file writes it."""
    return next((name for name in profile.spellings if as_held(name) == ability), ability)
