"""Splitting a line into words, with quotation marks round names that have spaces."""

import re
from typing import NamedTuple

from core.errors import Refused

# A quotation mark opens a name only at the start of a word, so "Kreuger's" needs none.
_TOKEN = re.compile(r"""["\u201c]([^"\u201d]*)["\u201d]|['\u2018](.*?)['\u2019](?= |$)|(\S+)""")


class Token(NamedTuple):
    text: str
    quoted: bool
    end: int


def tokens(line: str) -> list[Token]:
    return [
        Token(match[match.lastindex or 0], match[3] is None, match.end())
        for match in _TOKEN.finditer(line)
    ]


def unquoted(text: str) -> str:
    """Free text, without the quotation marks that a player may have put round all of it."""
    found = tokens(text)
    return found[0].text if len(found) == 1 else text


def as_token(text: str) -> str:
    if " " not in text:
        return text
    return f"'{text}'" if '"' in text else f'"{text}"'


def word_and_value(text: str) -> tuple[str, str]:
    first, _, second = text.partition(" ")
    if not second:
        raise Refused("a value must follow, as in 'set a1 markers 2'")
    return first, unquoted(second)
