"""A blast as a template file writes it: 'blast 3D6', 'falls', 'lands 2D6 tsm -2'."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from core.army.blast import FALL, WAYS, Blast
from core.army.rolls import read_roll
from core.errors import Refused
from core.text import quoted

_USUAL = {way: Blast(way) for way in WAYS} | {"falls": FALL}
# Each field has its pattern, the reader of the pattern's group, and the way that it is written.
_WORDS: dict[str, tuple[str, Callable[[str], Any], str]] = {
    "dice": (r"([1-9]?)d6(?: ?cm)?", lambda text: int(text or 1), "{}D6"),
    "cm": (r"([1-9][0-9]?) ?cm", int, "{} cm"),
    "hit": (r"hit ([2-6])\+?", int, "hit {}+"),
    "tsm": (r"tsm (0|-[1-9])", int, "tsm {}"),
    "slay": (r"(slay)", bool, "slay"),
    "ethereal": (r"(ethereal)", bool, "ethereal"),
    "infantry": (r"(infantry)", bool, "infantry"),
    "crushes": (r"crushes (small|all|none)", lambda text: text.removeprefix("none"), "crushes {}"),
    "titans": (r"titans (\S+)", lambda text: read_roll(text, most=20).text, "titans {}"),
}


def read_blast(phrase: str) -> Blast | None:
    """None if the phrase is some other effect."""
    way, _, rest = phrase.partition(" ")
    blast = next((each for its_way, each in _USUAL.items() if its_way == way), None)
    while blast and (rest := rest.strip()):
        field, value, rest = _first_word(way, rest)
        blast = replace(blast, **{field: value})
    if blast and blast.way == "blast" and not (blast.dice or blast.cm):
        raise Refused("a blast needs its reach, as in 'blast 3D6' or 'blast 6 cm'")
    if blast and blast.titans and read_roll(blast.titans).is_artillery:
        raise Refused("'titans' takes plain dice, such as D6+1")
    return blast


def _first_word(way: str, text: str) -> tuple[str, object, str]:
    for field, (pattern, read, _) in _WORDS.items():
        if found := re.match(f"{pattern}(?= |$)", text):
            return field, read(found[1]), text[found.end() :]
    raise Refused(
        f"{quoted(text)} cannot follow '{way}': write such words as 2D6, 6 cm, tsm -2, hit 4+, "
        "slay, ethereal, crushes all or titans D6+1"
    )


def blast_text(blast: Blast) -> str:
    words: list[str] = [blast.way]
    for field, (_, _, written) in _WORDS.items():
        if (value := getattr(blast, field)) != getattr(_USUAL[blast.way], field):
            words.append(written.format("none" if value == "" else value))
    return " ".join(words)
