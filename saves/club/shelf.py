"""A member's armies, as they ask for them by name."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from core.army.model import Army
from core.errors import Refused
from core.text import choose, folded
from saves.armies import load
from saves.club.member import Member


def own_armies(member: Member) -> list[tuple[Army, date]]:
    """The newest comes first, and each has the day on which it was kept."""
    paths = [path for path in member.armies() if path.parent == member.uploads]
    return [(army, date.fromtimestamp(path.stat().st_mtime)) for path, army in _read(paths)]


def army_named(member: Member, name: str) -> Army:
    """By its name, a beginning of that, or its number among their own. Then come the club's."""
    own = [army for army, _ in own_armies(member)]
    if name.isdecimal() and len(name) < 4 and 1 <= int(name) <= len(own):
        return own[int(name) - 1]
    shared = _read(sorted((member.club.folder / "armies").glob("*.toml")))
    armies = [*own, *(army for _, army in shared)]
    # Of two with one name, the newer is meant.
    named = {folded(army.name): army for army in reversed(armies)}
    if name in load.BUNDLED and folded(name) not in named:
        return load.bundled(name)
    return named[folded(choose("army", name, (army.name for army in named.values())))]


def _read(paths: list[Path]) -> Iterator[tuple[Path, Army]]:
    for path in paths:
        with suppress(Refused):  # One that is damaged must not hide the others.
            if isinstance(found := load.open_file(path), Army):
                yield path, found
