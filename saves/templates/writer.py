"""Writes a template as a file that reads back the same."""

import json
import re
from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from core.army.damage_tables import Table
from core.army.template import FACINGS, USUAL_REPAIR, Grid, Part, Template
from core.notation.effects import effects_text, numbers_text, range_text


def _value(value: object) -> str:
    """JSON's strings, lists and booleans are TOML's too, for printable text."""
    return json.dumps(value, ensure_ascii=False)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)


def _settings(fields: Mapping[str, object]) -> list[str]:
    return [f"{key} = {_value(value)}" for key, value in fields.items() if value]


def _entry(name: str, settings: list[str]) -> str:
    return f"{_key(name)} = " + (f"{{ {', '.join(settings)} }}" if settings else "{}")


def write(template: Template) -> str:
    top = ("name", "title", "source", "units", "factions")
    counters = [
        _entry(each.name, _settings({"start": each.start, "text": each.text}))
        for each in template.counters
    ]
    blocks = [
        _settings({key: getattr(template, key) for key in top}),
        list(_numbers(template)),
        ["[grids]", *_grids(template)],
        ["[parts]", *map(_part, template.parts)],
        ["[counters]", *counters] if counters else [],
        *(list(_table(table)) for table in template.tables),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _numbers(template: Template) -> Iterator[str]:
    if template.repair != USUAL_REPAIR:
        yield f"repair = {template.repair}"
    if template.save_dice != 1:
        yield f"save_dice = {template.save_dice}"
    if template.saves:
        yield _entry("saves", _settings(dict(zip(FACINGS, template.saves, strict=True))))
    if template.rear_columns:
        yield f'rear_columns = "{range_text(*template.rear_columns)}"'
    if template.shield_note:
        yield f"shield_note = {_value(template.shield_note)}"
    if template.reminders:
        yield "reminders = ["
        yield from (f"    {_value(each)}," for each in template.reminders)
        yield "]"


def _grids(template: Template) -> Iterator[str]:
    codes = {part.name: part.code for part in template.parts}
    for facing in (*FACINGS, "left"):
        if grid := getattr(template, facing):
            yield from (f'{facing} = """', *_grid(grid, codes), '"""')


def _grid(grid: Grid, codes: dict[str, str]) -> Iterator[str]:
    rows = [[f"{codes[each.part]} {each.number}+" if each else "." for each in row] for row in grid]
    width = max(len(cell) for row in rows for cell in row)
    for row in rows:
        yield " | ".join(cell.ljust(width) for cell in row).rstrip()


def _part(part: Part) -> str:
    settings = [] if part.name == part.code else [f"name = {_value(part.name)}"]
    if part.table != part.name:
        settings.append(f"table = {_value(part.table)}")
    others = asdict(part) | {"name": None, "code": None, "table": None}
    return _entry(part.code, settings + _settings(others))


def _table(table: Table) -> Iterator[str]:
    yield f"[table.{_key(table.name)}]"
    for row in table.rows:
        fields = {"do": effects_text(row), "text": row.text, "players": row.players}
        yield _entry(numbers_text(table, row), _settings(fields))
