"""Turns the tables of a template's TOML into a Template. Each fault names its keys."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import asdict

from core.army.damage_tables import Row, Table
from core.army.template import FACINGS, USUAL_REPAIR, Counter, Fit, Grid, Part, Square, Template
from core.errors import Refused
from core.notation.effects import with_effects
from core.rules.titans.checks import Fault, Keys, check
from core.text import clean, clean_name, plain, quoted, unknown

Toml = dict[str, Any]

MOST_ENTRIES = 100
LONGEST_CODE = 7
LONGEST_TEXT = 400

_FIT_KEYS = ("name", "title", "source", "units", "factions")
_SETTINGS = ("repair", "save_dice", "saves", "rear_columns", "shield_note", "reminders")
_SECTIONS = ("grids", "parts", "counters", "table")
_PART_KEYS = (
    "name",
    "table",
    "label",
    "weapons",
    "mount",
    "link",
    "group",
    "players",
    "point_defence",
)


@contextmanager
def _at(*keys: str | int) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise Fault((*keys, *fault.keys), fault) from None
    except Refused as error:
        raise Fault(keys, error) from None


def _section(value: object, allowed: Iterable[str] | None = None) -> Toml:
    if not isinstance(value, dict):
        raise Refused('this must hold keys, under a [heading] or as { key = "value" }')
    if len(value) > MOST_ENTRIES:
        raise Refused(f"too many entries: the limit is {MOST_ENTRIES}")
    if allowed is not None:
        allowed = list(allowed)
        for key in value:
            if key not in allowed:
                raise Fault((key,), unknown("key", key, allowed))
    return value


def _as_text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise Fault((key,), f"{key} must be text in quotes")
    if len(value) > LONGEST_TEXT:
        raise Fault((key,), f"{key} is longer than {LONGEST_TEXT} characters")
    return clean(value)


def _text(toml: Toml, key: str, default: str = "") -> str:
    return _as_text(key, toml.get(key, default))


def _texts(toml: Toml, key: str) -> tuple[str, ...]:
    value = toml.get(key, [])
    items = value if isinstance(value, list) else [value]
    return tuple(filter(None, (_as_text(key, item) for item in items)))


def _number(toml: Toml, key: str, low: int, high: int, default: int | None = None) -> int:
    value = toml.get(key, default)
    if isinstance(value, str) and (found := re.fullmatch(r"([0-9]{1,4})\+?", plain(value))):
        value = int(found[1])
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise Fault((key,), f"{key} must be a whole number from {low} to {high}")
    return value


def _range(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"([1-9][0-9]?)(?: ?- ?([0-9]{1,2})|(\+))?", plain(text)):
        low = int(found[1])
        high = max(low, 6) if found[3] else int(found[2] or low)
        if low <= high:
            return low, high
    raise Refused(f'{quoted(text)} is no range of numbers: write 3, 1-2 or "9+"')


def fit(toml: Toml, name: str) -> Fit:
    with _at("name"):
        name = clean_name(plain(_text(toml, "name", name))).replace(" ", "-")
    return Fit(
        name,
        _text(toml, "title") or name,
        _text(toml, "source"),
        _texts(toml, "units"),
        tuple(map(plain, _texts(toml, "factions"))),
    )


def template(toml: Toml, name: str) -> Template:
    if "card" in toml:
        raise Fault(("card",), "this is an army file, not a template")
    with _at():
        _section(toml, (*_FIT_KEYS, *_SETTINGS, *_SECTIONS))
    fields: Toml = asdict(fit(toml, name))
    with _at("parts"):
        parts = _parts(toml.get("parts", {}))
    with _at("grids"):
        for facing, text in _section(toml.get("grids", {}), (*FACINGS, "left")).items():
            with _at(facing):
                fields[facing] = _grid(text, parts)
    with _at("table"):
        tables = _tables(toml.get("table", {}))
    with _at("counters"):
        fields["counters"] = tuple(_counters(toml.get("counters", {})))
    if "saves" in toml:
        with _at("saves"):
            saves = _section(toml["saves"], FACINGS)
            fields["saves"] = tuple(_number(saves, facing, 1, 6) for facing in FACINGS)
    if columns := _text(toml, "rear_columns"):
        with _at("rear_columns"):
            fields["rear_columns"] = _range(columns)
    found = Template(
        parts=parts,
        tables=tables,
        repair=_number(toml, "repair", 0, 6, USUAL_REPAIR),
        save_dice=_number(toml, "save_dice", 1, 2, 1),
        shield_note=_text(toml, "shield_note"),
        reminders=_texts(toml, "reminders"),
        **fields,
    )
    try:
        check(found)
    except Fault as fault:
        raise Fault(_as_written(toml, fault.keys), fault) from None
    return found


def _as_written(toml: Toml, keys: Keys) -> Keys:
    """The check knows a table's row by its index, and the file by its numbers."""
    match keys:
        case ("table", name, int(index)):
            written = next(key for key in toml["table"] if plain(key) == name)
            return "table", written, sorted(toml["table"][written], key=_range)[index]
    return keys


def _parts(value: object) -> tuple[Part, ...]:
    parts: dict[str, Part] = {}
    for key, entry in _section(value).items():
        with _at(key):
            part = _part(plain(key), _section(entry, _PART_KEYS))
            if parts.setdefault(part.code, part) is not part:
                raise Refused(f"two parts have the code {quoted(key)}")
    if not parts:
        raise Refused("it has no parts: list them under a line [parts]")
    return tuple(parts.values())


def _part(code: str, toml: Toml) -> Part:
    if not re.fullmatch(rf"\w[\w-]{{0,{LONGEST_CODE - 1}}}", code):
        raise Refused(f"a part's code is 1 to {LONGEST_CODE} letters, digits or hyphens")
    name = clean_name(plain(_text(toml, "name", code)))
    if re.search("[,:]", name):
        raise Refused("a part's name cannot hold a comma or a colon")
    for key in ("mount", "point_defence"):
        if not isinstance(toml.get(key, False), bool):
            raise Fault((key,), f"{key} must be true or false")
    return Part(
        name,
        code,
        table=plain(_text(toml, "table", name)),
        label=plain(_text(toml, "label")),
        weapons=_texts(toml, "weapons"),
        mount=toml.get("mount", False),
        link=plain(_text(toml, "link")),
        group=plain(_text(toml, "group")),
        players=_text(toml, "players"),
        point_defence=toml.get("point_defence", False),
    )


def _grid(text: object, parts: tuple[Part, ...]) -> Grid:
    if not isinstance(text, str):
        raise Refused('a grid is text between two lines of """')
    names = {part.code: part.name for part in parts}
    rows = []
    for index, line in enumerate(filter(str.strip, text.split("\n"))):
        with _at(index):
            rows.append(tuple(_square(plain(cell), names) for cell in line.split("|")))
    return tuple(rows)


def _square(cell: str, names: dict[str, str]) -> Square | None:
    if cell in ("", ".", "-"):
        return None
    found = re.fullmatch(r"(\S+) ([0-9]|1[0-2]) ?\+?", cell)
    if not found:
        raise Refused(f"{quoted(cell)} is no square: write them as in 'head 2+ | . | arm 3+'")
    if found[1] not in names:
        raise unknown("part", found[1], names)
    return Square(names[found[1]], int(found[2]))


def _tables(value: object) -> tuple[Table, ...]:
    tables: dict[str, Table] = {}
    for key, entries in _section(value).items():
        with _at(key):
            name = clean_name(plain(key))
            if name in tables:
                raise Refused(f"two tables are called {quoted(name)}")
            rows = [_row(numbers, entry) for numbers, entry in _section(entries).items()]
            tables[name] = Table(name, tuple(sorted(rows, key=lambda row: (row.low, row.high))))
    return tuple(tables.values())


def _row(numbers: str, entry: object) -> Row:
    with _at(numbers):
        low, high = _range(numbers)
        toml = {"do": entry} if isinstance(entry, str) else entry
        toml = _section(toml, ("do", "text", "players"))
        row = Row(low, high, text=_text(toml, "text"), players=_text(toml, "players"))
        return with_effects(row, ",".join(_texts(toml, "do")))


def _counters(value: object) -> Iterator[Counter]:
    for key, entry in _section(value).items():
        with _at(key):
            toml = _section(entry, ("start", "text"))
            start = _number(toml, "start", 0, 999, 0)
            counter = Counter(clean_name(plain(key)), start, _text(toml, "text"))
        yield counter
