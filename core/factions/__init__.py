"""One file of rows for each faction. Here are the factions' names, and how each of them scores."""

import re
from functools import lru_cache
from typing import NamedTuple

from core.text import nearest, plain

COMMON = "common"
# Each faction's file, with words that its armies' factions have. The first that fits is taken.
FILES = {
    "chaos": ("chaos", "khorne", "nurgle", "slaanesh", "tzeentch"),
    "dark_eldar": ("dark eldar",),
    "eldar": ("eldar", "exodite"),
    "imperial_guard": ("guard", "militaris"),
    "mechanicus": ("mechanicus", "knight", "titan legion"),
    "necrons": ("necron",),
    "orks": ("ork",),
    "sisters_of_battle": ("sister", "sororitas", "ministorum"),
    "slann": ("slann",),
    "space_marines": ("marine", "astartes"),
    "squats": ("squat",),
    "tau": ("tau", "kroot"),
    "tyranids": ("tyranid",),
}


class Faction(NamedTuple):
    name: str
    other_names: tuple[str, ...] = ()
    scores_objectives: bool = True
    scores_wipe_outs: bool = False
    hive_mind: bool = False  # It takes Hive Mind tests, and never falls back.
    phases_out: bool = False
    has_reserves: bool = False  # Any of its units may start in reserve.
    cold_blooded: bool = False  # It may fire into a close combat [Core 24].


TYRANIDS = Faction(
    "tyranids",
    ("tyranid",),
    scores_objectives=False,
    scores_wipe_outs=True,
    hive_mind=True,
    cold_blooded=True,
)
NECRONS = Faction(
    "necrons",
    ("necron",),
    scores_objectives=False,
    scores_wipe_outs=True,
    phases_out=True,
    has_reserves=True,
)
ORKS = Faction("orks", ("ork", "orkz"), cold_blooded=True)
DARK_ELDAR = Faction("dark eldar", cold_blooded=True)
CHAOS = Faction(
    "chaos",
    ("chaos marines", "chaos space marines", "khorne", "nurgle", "slaanesh", "tzeentch"),
    cold_blooded=True,
)
FACTIONS = (TYRANIDS, NECRONS, ORKS, CHAOS, DARK_ELDAR)
ANY_OTHER = Faction("")

_BY_NAME = {name: each for each in FACTIONS for name in (each.name, *each.other_names)}
# A sub-faction may follow in brackets or after a dash, as in 'Tyranids (Kraken)'.
_QUALIFIER = re.compile(r"[(\[:,]| - | hive fleet ")
_FILLERS = frozenset(
    {"my", "our", "the", "netepic", "army", "force", "host", "horde", "legion", "warhost"}
    | {"brood", "dynasty", "fleet", "hive", "splinter", "swarm", "tomb"}
)
_OF_ITS_ENEMIES = re.compile(r"\b(?:anti|against|bane|vs?|versus|(?:hunt|kill|slay)ers?)\b")


@lru_cache(maxsize=64)
def named(text: str) -> Faction:
    """The faction that the text names. To mention one, as 'Tyranid Hunters' does, is not enough."""
    for part in _QUALIFIER.split(plain(text)):
        words = [word for word in part.split() if word not in _FILLERS and not word.isdigit()]
        if faction := _BY_NAME.get(" ".join(words)):
            return faction
    # A plural with a name beside it, as in 'Kraken Tyranids' or 'Necrons of Sautekh', is theirs.
    words = re.findall(r"\w+", plain(text).partition(" of ")[0])
    found = [each for each in FACTIONS if each.scores_wipe_outs and each.name in words]
    return found[0] if len(found) == 1 and not _OF_ITS_ENEMIES.search(plain(text)) else ANY_OTHER


def mistaken_for(text: str) -> Faction | None:
    """A faction with its own scoring that the text mentions or misspells, but does not name."""
    if named(text) is not ANY_OTHER:
        return None
    for faction in FACTIONS:
        words = re.findall(r"\w+", plain(text))
        if faction.scores_wipe_outs and nearest(faction.name, words, cutoff=0.7):
            return faction
    return None
