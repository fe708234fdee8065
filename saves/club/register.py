"""Who belongs to a club, and what may be a member's name."""

import os
import re
import unicodedata
from collections.abc import Iterable

import msgspec

from core.errors import Refused
from core.text import clean, person, quoted
from saves.league.books import Admitted, Books, Renamed

LONGEST_NAME = 40
KEY = re.compile(r"(?!\S*-cert-)(?:ssh|ecdsa|sk)-[a-z0-9@.-]{1,60} [A-Za-z0-9+/=]{40,4000}")

# Persian and the scripts of India spell with the last two, which join letters or part them.
_PUNCTUATION = " -_.'\u2019\u00b7\u30fb\u200c\u200d"


class Register(msgspec.Struct):
    account: str
    members: dict[str, list[str]] = {}
    version: int = 1
    organisers: list[str] = []
    serial: int = 0  # The changes in the organiser's books are in it, up to this one.

    def with_changes(self, books: Books) -> "Register":
        """Only root writes the register, so what the lobby has changed waits in the books."""
        members = {name: list(keys) for name, keys in self.members.items()}
        organisers = list(self.organisers)
        for change in books.changes:
            if change.serial <= self.serial:
                continue
            # Root writes these into authorized_keys, from a file that is not root's own.
            if isinstance(change, Admitted) and is_name(change.name) and KEY.fullmatch(change.key):
                keys = members.setdefault(change.name, [])
                keys += [] if change.key in keys else [change.key]
                organisers += [change.name] if change.is_organiser else []
            elif isinstance(change, Renamed) and change.old in members and is_name(change.new):
                moved = members.pop(change.old)
                members[change.new] = [*members.get(change.new, ()), *moved]
                organisers = [change.new if name == change.old else name for name in organisers]
        serial = max(self.serial, books.last_serial)
        return Register(self.account, members, self.version, [*dict.fromkeys(organisers)], serial)

    def owner_of(self, key: str) -> str | None:
        return next((name for name, keys in self.members.items() if key in keys), None)


def is_name(name: str) -> bool:
    kinds = (unicodedata.category(each)[0] for each in name if each not in _PUNCTUATION)
    return (
        len(name) <= LONGEST_NAME
        and name == clean(name)
        and name[:1].isalnum()
        and all(kind in "LMN" for kind in kinds)
    )


def checked_name(text: str) -> str:
    name = clean(text)
    if not is_name(name):
        raise Refused(
            f"a name is up to {LONGEST_NAME} letters, digits, spaces and - _ . ' "
            "in any script, from a letter or digit"
        )
    if person(name) == "none" or person(name).split()[0] == "without":
        raise Refused(f"{quoted(name)} means something else in 'set a players': choose another")
    return name


def spelt(name: str, names: Iterable[str]) -> str | None:
    """The one of those names that is this person's, however it was typed."""
    return next((each for each in names if person(each) == person(name)), None)


def as_file_name(name: str) -> str:
    """It is UTF-8 on the disk, whichever locale a member's SSH app has sent."""
    return os.fsdecode(name.encode())


def from_file_name(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")
