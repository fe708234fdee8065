"""Shortening a unit's name so that it can still be told from its neighbours'."""

from functools import lru_cache

from rich.cells import cell_len

from tui.kit.lines import cut

_FORMATIONS = {
    "Battery": "Bty",
    "Company": "Coy",
    "Detachment": "Det",
    "Platoon": "Pl",
    "Squad": "Sqd",
    "Squadron": "Sqn",
}
_UNITS = (*_FORMATIONS.values(), "Cadre", "Team")
_LONG_NAME = 3  # This counts words.
_SHORTEST_WORD = 5  # This counts its full stop.


def abbreviated(name: str) -> str:
    first, *others = name.split(" ")
    return " ".join([first, *(_FORMATIONS.get(word, word) for word in others)])


@lru_cache(maxsize=256)
def shortened(name: str, width: int) -> str:
    """Its formation is abbreviated, then its chapter is left out, and then its words are cut."""
    if cell_len(name) <= width:
        return name
    name = abbreviated(name)
    chapter, dash, own = name.partition(" - ")
    # In "Hunter Cadre - Ritual", what stands first is the unit and no chapter.
    if cell_len(name) > width and dash and chapter.split(" ")[-1] not in _UNITS:
        name = f"~{own}"
    words = name.split(" ")
    # The eye looks for the first word, so that is cut last, and only in a long name.
    for first in (1, 0) if len(words) > _LONG_NAME else (1,):
        while cell_len(" ".join(words)) > width:
            longest = max(words[first:], key=len, default="")
            if len(longest) <= _SHORTEST_WORD:
                break
            words[words.index(longest, first)] = longest[:-2] + "."
    short = " ".join(words)
    return short if cell_len(short) <= width else cut(name, width).replace(" ~", "~")
