"""The text of a mending: one change or several, as in `retract 5; amend 9 wound b2`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from core.controller.commands import Command, Rolling
from core.controller.grammar import parse, parse_as
from core.controller.verbs import verb_of
from core.errors import Refused
from core.text import quoted

AFRESH = "afresh"

_JOINT = re.compile(r" ?; ?(?=(?:retract|amend) [0-9])", re.IGNORECASE)
_TYPED_DICE = re.compile(r" dice(?:[ ,]+[0-9]+)*,?(?= |$)", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,9}")


class Change(NamedTuple):
    number: int
    is_retraction: bool = False
    command: Command | None = None  # Without one, the entry keeps its own.
    is_afresh: bool = False  # The entry gives up its dice.
    more_dice: tuple[int, ...] | None = None  # These are the faces that it lacks.

    @property
    def text(self) -> str:
        words = ["retract" if self.is_retraction else "amend", str(self.number)]
        words += [AFRESH] if self.is_afresh else []
        words += [self.command.text] if self.command else []
        words += [] if self.more_dice is None else ["dice", *map(str, self.more_dice)]
        return " ".join(words)


def without_dice(command: Command) -> Command:
    if not isinstance(command, Rolling) or command.dice is None:
        return command
    return parse(_TYPED_DICE.sub("", command.text))


def written(changes: Iterable[Change]) -> str:
    return "; ".join(change.text for change in changes)


def read(text: str) -> dict[int, Change]:
    """Each change, by its entry's number."""
    changes: dict[int, Change] = {}
    for part in _JOINT.split(text):
        verb, _, rest = part.partition(" ")
        if verb.casefold() == "retract":
            found = [Change(_number(word), True) for word in rest.replace(",", " ").split()]
        else:
            found = [_amendment(rest)]
        for change in found:
            if changes.setdefault(change.number, change) is not change:
                raise Refused(f"entry {change.number} is named twice")
    if not changes:
        raise Refused("write it as: retract N")
    return changes


def _number(word: str) -> int:
    if not _NUMBER.fullmatch(word):
        raise Refused(f"{quoted(word)} is no entry's number: the first is 1")
    return int(word)


def _amendment(text: str) -> Change:
    word, _, rest = text.partition(" ")
    change = Change(_number(word))
    if rest.casefold().partition(" ")[0] == AFRESH:
        change, rest = change._replace(is_afresh=True), rest.partition(" ")[2]
    if rest.casefold().partition(" ")[0] == "dice":
        # Any command that takes nothing but dice would read them the same way.
        return change._replace(more_dice=parse_as(Rolling, f"finish {rest}").dice)
    if not rest:
        return change
    command = parse(rest)
    if verb_of(command).run is None:
        raise Refused(f"'{verb_of(command).name}' cannot take an entry's place")
    return change._replace(command=command)
