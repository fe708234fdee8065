"""Finding a name by a few of its letters."""

import re
from collections.abc import Sequence
from functools import lru_cache

from core.text import unaccented


@lru_cache(maxsize=512)
def _folded(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", unaccented(text))))


def _abbreviates(letters: str, name: str) -> bool:
    """Each letter goes on with a word or begins a later one, as 'tacco' does."""
    starts = [found.start() for found in re.finditer(r"\w+", name)]
    ends = {0}
    for letter in letters:
        first = min(ends, default=len(name))
        places = ends.union(start for start in starts if start >= first)
        ends = {place + 1 for place in places if name[place : place + 1] == letter}
    return bool(ends)


def _rank(text: str, name: str) -> int | None:
    words, letters = text.split(), text.replace(" ", "")
    initials = "".join(word[0] for word in name.split())
    tests = (
        name == text,
        name.startswith(text),
        initials == letters,
        all(f" {word}" in f" {name}" for word in words),
        initials.startswith(letters),
        all(word in name for word in words),
    )
    if any(tests):
        return tests.index(True)
    return len(tests) if _abbreviates(letters, name) else None


def matches(text: str, names: Sequence[str]) -> list[int]:
    """The places of the names that fit, the best first. Those that fit alike keep their order."""
    ranks = [_rank(_folded(text), _folded(name)) for name in names]
    return [place for _, place in sorted((r, n) for n, r in enumerate(ranks) if r is not None)]
