"""The line on which a TOML file says something, which tomllib does not tell."""

import re
from collections.abc import Sequence

_NAME = r"""(?:"[^"]*"|'[^']*'|[\w-]+)"""
_KEY = rf"{_NAME}(?:\s*\.\s*{_NAME})*"
_HEADING = re.compile(rf"\s*\[+\s*({_KEY})\s*\]")
_SETTING = re.compile(rf"\s*({_KEY})\s*=")
_LONG_QUOTES = re.compile("\"\"\"|'''")


def _keys(text: str) -> tuple[str, ...]:
    return tuple(name.strip("\"'").casefold() for name in re.findall(_NAME, text))


def _places(text: str) -> dict[tuple[str | int, ...], int]:
    """A line of a text in three quotes is known by its index, and empty ones are not counted."""
    places: dict[tuple[str | int, ...], int] = {}
    section: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    inside = False
    index = 0
    for number, line in enumerate(text.split("\n"), 1):
        pieces = _LONG_QUOTES.split(line)
        content = ""
        if inside:
            content = pieces[0]
        elif found := _HEADING.match(line):
            section = keys = _keys(found[1])
        elif found := _SETTING.match(line):
            keys = section + _keys(found[1])
            content = "".join(pieces[1:2])
            index = 0
        else:
            continue
        for length in range(1, len(keys) + 1):
            places.setdefault(keys[:length], number)
        if content.strip():
            places[(*keys, index)] = number
            index += 1
        if len(pieces) == 2:
            inside = not inside
    return places


def line_of(text: str, keys: Sequence[str | int]) -> int:
    """The line of these keys, or else of the nearest thing that holds them."""
    places = _places(text)
    wanted = tuple(key.casefold() if isinstance(key, str) else key for key in keys)
    while wanted and wanted not in places:
        wanted = wanted[:-1]
    return places.get(wanted, 1)
