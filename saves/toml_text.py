"""TOML from outside, parsed only if that can be done quickly, and the line of each key."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from core.errors import Refused
from saves import files

MOST_KEY_PARTS = 8
MOST_TABLES = 60_000
MOST_VALUES = 100_000
LONGEST_WORD = 1000
LARGEST_SETTINGS = 100_000

# A text that is never closed matches as far as it goes, so that nothing is scanned twice.
_TEXTS_AND_COMMENTS = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[^.=,\n\[\]{{}}]*+){{{MOST_KEY_PARTS}}}")
_LONG_WORD = re.compile(rf"(?<!\w)\w{{{LONGEST_WORD + 1}}}")
_NAME = r"""(?:"[^"]*"|'[^']*'|[\w-]+)"""
_KEY = rf"{_NAME}(?:\s*\.\s*{_NAME})*"
_HEADING = re.compile(rf"\s*\[+\s*({_KEY})\s*\]")
_SETTING = re.compile(rf"\s*({_KEY})\s*=")
_LONG_QUOTES = re.compile("\"\"\"|'''")


def as_typed(text: str) -> str:
    """With the line ends and no-break spaces that TOML would refuse made ordinary."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")


def parse(text: str) -> dict[str, Any]:
    text = as_typed(text)
    _check_cost(text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refused("nested too deeply") from None
    except ValueError as error:
        raise _broken(text.split("\n"), str(error)) from None


def read_settings(path: Path) -> dict[str, Any]:
    """For a small file, such as the configuration."""
    return parse(files.decode(files.read_file(path, LARGEST_SETTINGS)))


def _check_cost(text: str) -> None:
    """tomllib has no limits, and a dotted key costs it the square of the number of its parts."""
    bare = _TEXTS_AND_COMMENTS.sub("", text)
    if _DEEP_KEY.search(bare):
        raise Refused(f"nested too deeply: a key has at most {MOST_KEY_PARTS} dotted parts")
    if max(bare.count("{") + bare.count("["), bare.count(".")) > MOST_TABLES:
        raise Refused(f"too many tables and lists: the limit is {MOST_TABLES:,} brackets or dots")
    if bare.count("=") + bare.count(",") > MOST_VALUES:
        raise Refused(f"too many values: the limit is {MOST_VALUES:,}")
    if _LONG_WORD.search(bare):
        raise Refused(f"a number or a key is too large: the limit is {LONGEST_WORD:,} characters")


def _broken(lines: list[str], error: str) -> Refused:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", error, re.DOTALL)
    cause, number = (found[1], int(found[2])) if found else (error, len(lines))
    return Refused(f"line {number}: broken TOML: {cause[:200]}{_hint(lines[number - 1][:1000])}")


def _hint(line: str) -> str:
    if re.search("[\u201c\u201d\u2018\u2019]", line):
        return '; use straight quotation marks, "like these"'
    if re.search(r"= *[^\"'\[{ ]|^\s*\d+[+\u2013]", line):
        return '; text and numbers such as "4+" go in quotes'
    return ""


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
