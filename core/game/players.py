"""The names of those who play each side."""

from collections.abc import Iterable

from core.errors import Refused
from core.game.events import Names
from core.text import clean_name, person, quoted

MOST_ON_A_SIDE = 3  # This holds for a club's seats. A game at home may name more.


def checked(names: Iterable[str], enemies: Iterable[str] = ()) -> Names:
    """One side's names, tidied. A league could not score a player who was on both sides."""
    against = {person(name) for name in enemies}
    found: dict[str, str] = {}
    for name in map(clean_name, names):
        if person(name) in against:
            raise Refused(f"{quoted(name)} cannot play on both sides")
        found.setdefault(person(name), name)
    return tuple(found.values())


def of_both(first: Iterable[str], second: Iterable[str]) -> tuple[Names, Names]:
    names = checked(first)
    return names, checked(second, names)


def read(text: str, enemies: Iterable[str] = ()) -> Names:
    """Names with commas between them, or 'none'."""
    names = [] if text.strip().casefold() == "none" else text.split(",")
    return checked(filter(str.strip, names), enemies)
