"""TOML from outside, of any kind of file, parsed only if that can be done quickly."""

import re
import tomllib
from pathlib import Path
from typing import Any

from core.errors import Refused
from saves.armies import limits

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


def parse(text: str) -> dict[str, Any]:
    text = limits.as_typed(text)
    _check_cost(text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:
        raise _broken(text.split("\n"), str(error)) from None


def read_settings(path: Path) -> dict[str, Any]:
    """For a small file, such as the configuration."""
    return parse(limits.decode(limits.read_file(path, LARGEST_SETTINGS)))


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
