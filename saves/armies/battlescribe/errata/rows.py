"""The rows of saves/bundled/errata: one file for each catalogue, and two that all share."""

from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from core.army.abilities import words_of

FOLDER = Path(__file__).parents[3] / "bundled" / "errata"
GAME_SYSTEM = "netepic-gold"
WEAPONS = "weapons"

Names = str | frozenset[str]
Field = Literal[
    "points",
    "vp",
    "break point",
    "count",
    "name",
    "profile",
    "rule",
    "weapon",
    "move",
    "caf",
    "save",
    "morale",
    "mind",
    "shooting profile",
]


class Slip(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A faulty value of a card, a part of a card, a model, or a weapon with a profile."""

    card: Names = ""
    part: Names = ""
    model: Names = ""
    weapon: Names = ""
    field: Field
    was: str | int = ""  # The row holds only while the file has this. Left out, it is missing.
    now: str | int
    source: str

    def is_on(self, card_name: str) -> bool:
        return not self.card or is_among(card_name, self.card)


class Reading(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a model's rule or prose means, or which weapon it is for. Nothing in it is wrong."""

    model: Names
    weapon: str = ""
    rule: str = ""
    prose: str = ""  # This is the start of its SHA-256, so prose that is reworded is not read.
    name: str = ""


class Line(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A weapon's line that points to its rule, and the lines that say what the rule does."""

    weapon: Names = ""  # Without one, the line is among a model's weapons.
    model: Names = ""
    was: str
    now: tuple[str, ...]
    rule: str = ""  # The line stands for this rule, which its model does not name.


class Gun(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The rules that a weapon has by its own prose, or by its model's."""

    weapon: Names
    model: Names = ""
    gives: tuple[str, ...]  # The first is a rule's name, which that prose then takes.
    prose: tuple[str, ...] = ()


class Errata(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    slips: tuple[Slip, ...] = ()
    readings: tuple[Reading, ...] = ()
    lines: tuple[Line, ...] = ()
    guns: tuple[Gun, ...] = ()


def is_among(name: str, names: Names) -> bool:
    return name == names if isinstance(names, str) else name in names


def read(stem: str) -> Errata:
    return msgspec.toml.decode((FOLDER / f"{stem}.toml").read_bytes(), type=Errata)


@cache
def of(catalogue: str) -> Errata:
    """They go by the catalogue's name, so they hold for any copy of it, and for its rosters."""
    stems = {path.stem for path in FOLDER.glob("*.toml")}
    own = stems & {words_of(catalogue).replace(" ", "-")}
    files = [read(stem) for stem in (*own, GAME_SYSTEM, WEAPONS)]
    return Errata(
        tuple(slip for each in files for slip in each.slips),
        tuple(reading for each in files for reading in each.readings),
        tuple(line for each in files for line in each.lines),
        tuple(gun for each in files for gun in each.guns),
    )
