"""A weapon that has a profile of its own, as a line of prose for each way that it can fire."""

import re
from typing import NamedTuple

from core.notation.fields import is_nothing, squeezed
from core.notation.weapon_text import names_no_weapon
from core.text import LONGEST_NAME, clean

_LONGEST_CELL = 1000
_DICE = ("attackdice", "dice", "attacks")
_TSM = ("tsm", "savemodifier", "savingmodifier", "targetsavemodifier")


class Mode(NamedTuple):
    line: str
    range: str


def modes_of(name: str, values: dict[str, str]) -> list[Mode]:
    """A weapon whose numbers the file has left out has one line, with none in it."""
    cells = {key: text[:_LONGEST_CELL] for key, text in values.items()}
    reach = cells.get("range", "")
    if "shootingprofile" in cells:
        lines = _lines(cells["shootingprofile"])
        if lines and squeezed(lines[0]).startswith("seerange"):
            # Each band of range has its own numbers, and names that mode.
            return [_labelled(name, line, line.partition(":")[0]) for line in _lines(reach)]
        return [_labelled(name, line, reach) for line in lines or [""] if not _is_unarmed(line)]
    if "tohit" not in cells:
        return []
    dice, tsm = (next(filter(None, map(cells.get, keys)), "") for keys in (_DICE, _TSM))
    return _from_columns(name, [_lines(text) for text in (dice, cells["tohit"], tsm)], reach)


def _is_unarmed(line: str) -> bool:
    return bool(line) and names_no_weapon(line)


def _lines(cell: str) -> list[str]:
    return [line for line in map(clean, cell.splitlines()) if line.casefold() not in ("", "or")]


def _labelled(name: str, line: str, reach: str) -> Mode:
    """A label is what comes before a colon, or the words before a dash and the dice."""
    label, _, numbers = line.rpartition(":")
    found = re.fullmatch(r"([^\d]+?) - (\d+ ?(?:\+|(?:d|[LS]?BP?)\b).*)", line)
    if not label and found and "template" not in found[1].casefold():
        label, numbers = found[1], found[2]
    title = f"{name} ({clean(label)})" if label else name
    return Mode(f"{title}: {numbers.strip()}".strip(), _range(reach, label))


def _from_columns(name: str, columns: list[list[str]], reach: str) -> list[Mode]:
    """A cell may have a line for each mode, and a remark beside a number."""
    count = max(map(len, columns))
    if any(1 < len(column) < count for column in columns):
        return [Mode(f"{name}: see its profile", "")]
    modes = []
    for place in range(count):
        cells = [column[place % len(column)] if column else "" for column in columns]
        (dice, hit, tsm), remarks = zip(*map(_apart, cells), strict=True)
        attack = " ".join(text for text in (dice, hit) if not is_nothing(text))
        if attack and not names_no_weapon(attack):
            title = f"{name} (mode {place + 1})" if place else name
            numbers = f"{attack} ({'0' if is_nothing(tsm) else tsm})"
            line = ", ".join([numbers, *dict.fromkeys(filter(None, remarks))])
            modes.append(Mode(f"{title}: {line}", _range(reach, "")))
    return modes


def _apart(cell: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.+?)(?: - ([a-zA-Z].*)| \(([a-zA-Z ]+)\))", cell)
    return (found[1], found[2] or found[3]) if found else (cell, "")


def _range(text: str, mode: str) -> str:
    """A weapon with several modes may have a line of range for each."""
    for line in text.splitlines():
        label, _, reach = line.partition(":")
        if reach and squeezed(mode) and squeezed(label).startswith(squeezed(mode)):
            return clean(reach)[:LONGEST_NAME].strip()
    return "" if is_nothing(text) else clean(text)[:LONGEST_NAME].strip()
