"""Each army's list: its names, and the allies that it may have."""

import re
from functools import lru_cache
from typing import NamedTuple

from core import factions
from core.army.abilities import words_of

# This is cited for an army or a card that is in no book.
CATALOGUE = "NetEpic Gold"
STANDARD, CODEX = 50, 25

CHAPTERS = (
    "black templars|blood angels|crimson fists|crimson suns|dark angels|desert lions|flesh eaters"
    "|iron hands|mentor legion|raptor legion|raven guard|salamanders|silver skulls|space wolves"
    "|white scars"
)


class Book(NamedTuple):
    name: str
    names: str = ""  # This pattern fits the whole of a faction's name.
    page: str = "Core 7"
    share: int | None = None  # Allies may have this percentage of the points.
    never: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    is_codex: bool = False  # It has no Standard List, and so cannot be an ally.


IMPERIAL = ("Space Marines", "Imperial Guard", "Adeptus Mechanicus")

MARINES = Book(
    "Space Marines",
    f"space marines?|marines|(?:adeptus )?astartes|ultramarines|{CHAPTERS}",
    "Astartes 3",
    STANDARD,
    never=("Chaos",),
)
GUARD = Book(
    "Imperial Guard",
    "(?:imperial )?guard|adeptus militaris|pdf|planetary defence force",
    "Militaris 3",
    STANDARD,
)
MECHANICUS = Book(
    "Adeptus Mechanicus",
    "(?:adeptus )?mechanicus(?: knight households)?|knight households|imperial knights",
    "Mechanicus 3",
    STANDARD,
)
TITANS = Book("Titan Legions", "titan legions?", "Mechanicus 3", CODEX, is_codex=True)
SISTERS = Book(
    "Sisters of Battle",
    "sisters(?: of battle)?|adepta sororitas|adeptus ministorum|frateris militia",
    "Ministorum 3",
    CODEX,
    only=(*IMPERIAL, "Eldar"),
    is_codex=True,
)
CHAOS = Book("Chaos", "chaos(?: undivided)?", "Chaos 3", STANDARD, never=("Eldar", "Space Marines"))
ELDAR = Book("Eldar", "(?:craftworld )?eldar|exodites", "Core 8", STANDARD, never=("Chaos",))
DARK_ELDAR = Book("Dark Eldar", "dark eldar", "Core 8", CODEX, never=("Eldar",), is_codex=True)
ORKS = Book("Orks", "orks", "Orks 3", STANDARD)
SQUATS = Book("Squats", "squats?(?: brotherhood)?", "Squats 3", CODEX, ("Orks",), is_codex=True)
TAU = Book("Tau", "tau|kroot(?: mercenaries)?", "Tau 3", STANDARD)  # This is the Kroot's.
SLANN = Book("Slann", "(?:true |exodus )?sla[an]n|dracons?", "Slann 3", STANDARD)
NECRONS = Book("Necrons", "necrons", CATALOGUE, never=("Tyranids",))
TYRANIDS = Book("Tyranids", "tyranids", "Tyranids 3", 0, is_codex=True)

BOOKS = (
    *(MARINES, GUARD, MECHANICUS, TITANS, SISTERS, CHAOS, ELDAR, DARK_ELDAR),
    *(ORKS, SQUATS, TAU, SLANN, NECRONS, TYRANIDS),
)
# Beside the second of a pair, the first is part of the same list [Mechanicus 3, Slann 3].
PART_OF = {MECHANICUS: TITANS, NECRONS: SLANN}
# These patterns find the rule, or the faction's name, that makes a Standard army a Codex one.
CODEX_LISTS = {
    MARINES: f"^codex chapter|^(?:{CHAPTERS})$",
    GUARD: "^pdf(?: force composition| only card)?$|^planetary defence force$",
    CHAOS: "^(?:khorne|nurgle|slaanesh|tzeentch|chaos space marines) force composition$",
    ELDAR: (
        "^(?:(?!eldar)[a-z ]+ craftworld|exodites|eldar knights) force composition$|^exodites$"
    ),
}

_QUALIFIER = re.compile(r"[(\[:,]| - ")


@lru_cache(maxsize=64)
def book_of(faction: str) -> Book:
    """A faction that is not known gets a book with nothing in it but its name."""
    names = (factions.named(faction).name, words_of(_QUALIFIER.split(faction)[0]))
    for book in BOOKS:
        if any(re.fullmatch(f"(?:the )?(?:{book.names})(?: army)?", name) for name in names):
            return book
    return Book(faction.title())
