"""A template as `endphase template --json` prints it."""

from typing import Any

from msgspec.structs import asdict

from core.army.damage_tables import Row
from core.army.template import FACINGS, Facing, Fit, Template
from core.notation.effects import effect_text


def fit_json(fit: Fit) -> dict[str, Any]:
    return {key: getattr(fit, key) for key in Fit.__struct_fields__}


def template_json(template: Template) -> dict[str, Any]:
    return fit_json(template) | {
        "facings": {facing: _grid(template, facing) for facing in FACINGS},
        "left_flank": _grid(template, "left"),
        "rear_columns": template.rear_columns,
        "saves": dict(zip(FACINGS, template.saves, strict=True)) if template.saves else None,
        "save_dice": template.save_dice,
        "repair": None if template.saves else template.repair or None,
        "parts": [asdict(part) | {"table": part.table or None} for part in template.parts],
        "tables": {table.name: list(map(_row, table.rows)) for table in template.tables},
        "counters": [asdict(counter) for counter in template.counters],
        "reminders": template.reminders,
    }


def _grid(template: Template, facing: Facing) -> list[list[dict[str, Any] | None]]:
    # A square names a table even where the book prints none, and `tables` then lacks that name.
    tables = {part.name: part.table or part.name for part in template.parts}
    return [
        [
            {"part": each.part, "table": tables[each.part], "number": each.number} if each else None
            for each in row
        ]
        for row in template.grid(facing)
    ]


def _row(row: Row) -> dict[str, Any]:
    return asdict(row) | {"effects": list(map(effect_text, row.effects))}
