"""Templates as plain text, within 80 columns."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from core.army.damage_tables import Table
from core.army.template import FACINGS, Facing, Fit, Part, Template
from core.notation.effects import effects_text, numbers_text
from core.rules.titans.grids import NO_TABLE

WIDTH = 80
_CELL = 7
_MARGIN = 4


def list_lines(fits: Sequence[Fit]) -> Iterator[str]:
    width = max(len(fit.name) for fit in fits)
    for fit in fits:
        yield f"{fit.name:{width}}  {fit.source}"


def _item(label: str, text: str, indent: int) -> list[str]:
    first = label.ljust(indent)
    return wrap(text, WIDTH, initial_indent=first, subsequent_indent=" " * indent) or [label]


def template_lines(template: Template) -> Iterator[str]:
    yield from wrap(" - ".join(filter(None, (template.title, template.source))), WIDTH)
    yield from wrap(_numbers(template), WIDTH)
    facings: tuple[Facing, ...] = (*FACINGS, "left") if template.left else FACINGS
    for facing in facings:
        yield from ("", _heading(template, facing), *_grid(template, facing))
    yield from ("", "Parts (left and right are the model's own; ! is left to the players)")
    for part in template.parts:
        yield from _part(part)
    for table in template.tables:
        yield from ("", *wrap(f"Table: {table.name}", WIDTH), *_table(table))
    if template.counters:
        yield from ("", "Counters")
    for each in template.counters:
        yield from _item("  -", f"{each.name}, from {each.start}. {each.text}", 4)
    if template.reminders:
        yield from ("", "Reminders")
    for reminder in template.reminders:
        yield from _item("  -", reminder, 4)


def _numbers(template: Template) -> str:
    if template.saves:
        return "A square's number is the D6 for a critical hit, and for regenerating it."
    saves = "A square's number is its save" + (", on 2D6." if template.save_dice == 2 else ".")
    return f"{saves} Repairs need {template.repair}+." if template.repair else saves


def _heading(template: Template, facing: Facing) -> str:
    heading = {"side": "Side (right flank)", "left": "Left flank"}.get(facing, facing.title())
    if save := template.overall_save(facing):
        heading += f", save {save}+"
    if template.rear_columns and facing in ("side", "left"):
        first, last = template.rear_columns
        heading += f", rear half c{first}" + (f"-c{last}" if last > first else "")
    return heading


def _grid(template: Template, facing: Facing) -> Iterator[str]:
    grid = template.grid(facing)
    columns = range(len(grid[0]))
    width = min(_CELL, (WIDTH - _MARGIN - 1) // len(columns) - 1)
    codes = {part.name: part.code[:width] for part in template.parts}

    def filled(row: int, column: int) -> bool:
        return 0 <= row < len(grid) and column in columns and grid[row][column] is not None

    def rule(row: int) -> str:
        """The line above a row, drawn only where it touches a square."""
        line = " " * _MARGIN
        for column in range(len(columns) + 1):
            here = filled(row - 1, column) or filled(row, column)
            corner = here or filled(row - 1, column - 1) or filled(row, column - 1)
            line += ("+" if corner else " ") + ("-" if here else " ") * width
        return line.rstrip()

    def cells(row: int, label: str, texts: list[str]) -> str:
        line = label.ljust(_MARGIN)
        for column, text in enumerate([*texts, ""]):
            wall = filled(row, column - 1) or filled(row, column)
            line += ("|" if wall else " ") + text.center(width)
        return line.rstrip()

    yield cells(-1, "", [f"c{column + 1}" for column in columns])
    for row, squares in enumerate(grid):
        yield rule(row)
        yield cells(row, f"r{row + 1}", [codes[each.part] if each else "" for each in squares])
        yield cells(row, "", [f"{each.number}+" if each else "" for each in squares])
    yield rule(len(grid))


def _part(part: Part) -> Iterator[str]:
    facts = [part.name]
    if part.table not in ("", part.name):
        facts.append(f"{part.table} table")
    if part.weapons:
        facts.append(f"carries {', '.join(part.weapons)}")
    if part.link:
        facts.append(f"linked to {part.link}")
    yield from _item(f"  {part.code}", "; ".join(facts), 11)
    for text in filter(None, ("" if part.table else NO_TABLE, part.players)):
        yield from _item("           !", text, 13)


def _table(table: Table) -> Iterator[str]:
    for row in table.rows:
        effects = effects_text(row)
        text = f"{row.text} [{effects}]".strip() if effects else row.text
        yield from _item(f"  {numbers_text(table, row)}", text, 8)
        if row.players:
            yield from _item("        !", row.players, 10)
