"""The abilities that the program applies, by their one spelling and by all the others."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from core.army import army_abilities
from core.army.model import MOST_PENETRATING, Profile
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
_OTHER_WORDS = {
    "armor": "armour",
    "defense": "defence",
    "demon": "daemon",
    "demonic": "daemonic",
    "flier": "flyer",
    "glamor": "glamour",
    "tunneller": "tunneler",
}


@lru_cache(maxsize=4096)
def words_of(name: str) -> str:
    """A name as tables hold it: 'Point Defense (2)' is 'point defence 2'."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    words = re.findall(r"[^\W_]+", folded.replace("'", "").replace("\u2019", ""))
    return " ".join(_OTHER_WORDS.get(word, word) for word in words)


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


def without_number(ability: str) -> str:
    return ability.rstrip("0123456789").rstrip()


def as_held(name: str) -> str:
    """The form in which a profile holds an ability, known or not."""
    return canonical(name) or name.casefold()


def spelt(profile: Profile, ability: str) -> str:
    """One of its abilities, as its file writes it."""
    return next((name for name in profile.spellings if as_held(name) == ability), ability)


def has(profile: Profile, name: str) -> bool:
    """With any number or none. A model whose type is 'flyer' is a flyer, too."""
    return name == profile.type or name in map(without_number, profile.abilities)


def number_of(profile: Profile, name: str) -> int | None:
    """The 2 of 'transport 2'."""
    for ability in profile.abilities:
        if ability != name and without_number(ability) == name:
            return int(ability[len(name) :][:9])
    return None


def with_abilities(profile: Profile, names: Iterable[str]) -> Profile:
    """The profile with these as well. One that it has already keeps its number."""
    had = set(map(without_number, profile.abilities))
    added = {without_number(name): name for name in names if without_number(name) not in had}
    if not added:
        return profile
    return replace(profile, abilities=tuple(sorted((*profile.abilities, *added.values()))))


def without_ability(profile: Profile, name: str) -> Profile:
    kept = (ability for ability in profile.abilities if without_number(ability) != name)
    return replace(profile, abilities=tuple(kept))
