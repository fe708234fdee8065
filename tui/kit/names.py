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
    # In "Pathfinder Det - Ritual", what stands first is the unit and no chapter.
    if cell_len(name) > width and dash and chapter.split(" ")[-1] not in _FORMATIONS.values():
        name = f"~{own}"
    first, *others = name.split(" ")
    while others and cell_len(" ".join([first, *others])) > width:
        longest = max(others, key=len)
        if len(longest) <= _SHORTEST_WORD:
            return cut(name, width)
        others[others.index(longest)] = longest[:-2] + "."
    return cut(" ".join([first, *others]), width)
