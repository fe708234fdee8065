"""How a profile holds its abilities: by name, and some with a number."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from core.army.model import Profile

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


def without_number(ability: str) -> str:
    return ability.rstrip("0123456789").rstrip()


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
