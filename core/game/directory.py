"""A game keeps each player under one name, though a club may rename them meanwhile."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Directory(NamedTuple):
    today: Callable[[str], str] = str  # This gives what the game's player is called now.
    in_the_game: Callable[[str], str] = str  # This gives the game's name for whoever is called so.

    def all_today(self, names: Iterable[str]) -> list[str]:
        return [*dict.fromkeys(map(self.today, names))]
