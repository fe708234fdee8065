"""Whether a template holds together, so that playing it needs no guards."""

from core.army.damage_tables import FIRE, LINKED, Effect, Row, Table
from core.army.template import FACINGS, Facing, Grid, Part, Template
from core.errors import Refused
from core.rules.titans.grids import squares, target_of
from core.text import plural, quoted, unknown

MOST_ROWS = 15
MOST_COLUMNS = 13
MOST_ROLLS = 30

Keys = tuple[str | int, ...]


class Fault(Refused):
    """A refusal that knows its place in a file: keys, and then perhaps a row's index."""

    def __init__(self, keys: Keys, cause: object) -> None:
        super().__init__(str(cause))
        self.keys = keys


def check(template: Template) -> None:
    names = [part.name for part in template.parts]
    for part in template.parts:
        _check_part(template, part, names)
    facings: tuple[Facing, ...] = (*FACINGS, "left") if template.left else FACINGS
    for facing in facings:
        _check_grid(template.grid(facing), facing, names)
    if template.rear_columns and template.rear_columns[1] > len(template.side[0]):
        raise Fault(("rear_columns",), f"the side has {plural(len(template.side[0]), 'column')}")
    for table in template.tables:
        _check_numbers(table)
        for index, row in enumerate(table.rows):
            try:
                _check_row(template, table, row, names)
            except Refused as error:
                raise Fault(("table", table.name, index), error) from None
    known: dict[str, int] = {}
    for name in (*names, FIRE):
        _count_rolls(template, (name,), known)


def _check_part(template: Template, part: Part, names: list[str]) -> None:
    keys = ("parts", part.code)
    if part.name in (FIRE, LINKED) or part.table == FIRE:
        raise Fault(keys, f"'{FIRE}' and '{LINKED}' mean something else: choose another name")
    if names.count(part.name) > 1:
        raise Fault(keys, f"two parts are called {quoted(part.name)}")
    if part.table and not template.table(part.table):
        raise Fault(keys, f'there is no [table.{part.table}]: add it, or write table = ""')
    if part.link and part.link not in names:
        raise Fault(keys, unknown("part", part.link, names))


def _check_grid(grid: Grid, facing: str, names: list[str]) -> None:
    keys = ("grids", facing)
    filled = list(squares(grid))
    if not filled:
        raise Fault(keys, f"the {facing} grid is missing or has no squares")
    width = len(grid[0])
    if len(grid) > MOST_ROWS or width > MOST_COLUMNS:
        raise Fault(keys, f"a grid has at most {MOST_ROWS} rows and {MOST_COLUMNS} columns")
    for index, row in enumerate(grid):
        if len(row) != width:
            cause = f"this row has {plural(len(row), 'square')}, but the first has {width}"
            raise Fault((*keys, index), f"{cause}: write a blank square as a dot")
    for (number, _), square in filled:
        if square.part not in names:
            raise Fault((*keys, number - 1), unknown("part", square.part, names))
    rows, columns = zip(*(place for place, _ in filled), strict=True)
    if (min(rows), min(columns), max(rows), max(columns)) != (1, 1, len(grid), width):
        raise Fault(keys, f"the {facing} grid has a blank row or column at its edge: remove it")


def _check_numbers(table: Table) -> None:
    keys = ("table", table.name)
    wanted = 1
    for index, row in enumerate(table.rows):
        if row.low > wanted:
            raise Fault((*keys, index), f"the table has no row for {wanted}")
        if row.low < wanted:
            raise Fault((*keys, index), f"two rows have {row.low}: leave it to the earlier one")
        wanted = row.high + 1
    if wanted <= 6:
        raise Fault(keys, f"the table has no row for {wanted}")


def _check_row(template: Template, table: Table, row: Row, names: list[str]) -> None:
    if table.name == FIRE and (row.state != "intact" or row.turns):
        raise Refused("a fire's result has no state or turns: it stands until the next one")
    for effect in row.effects:
        if table.name == FIRE and _needs_part(effect):
            raise Refused("the fire table belongs to no part or square, and this row needs one")
        if effect.kind in ("may snap", "must repair") and row is table.rows[-1]:
            raise Refused(f"'{effect.kind}' leads to the last row, so it cannot be in that row")
        if effect.kind in ("may snap", "must repair") and template.saves:
            raise Refused(f"'{effect.kind}' is for machines, and this is a bio-titan")
        if effect.half and not template.rear_columns:
            raise Refused("say which columns of the side are the rear half: rear_columns = '1-2'")
        rolls_fire = effect.kind == "roll" and effect.part == FIRE
        if (rolls_fire or effect.kind == "fires") and not template.fire_table:
            raise Refused("fires need a [table.fire]")
        if effect.part not in ("", LINKED, *names) and not rolls_fire:
            raise unknown("part", effect.part, names)
        if effect.kind == "roll" and effect.part == LINKED:
            for part in template.parts:
                if part.table == table.name and not part.link:
                    raise Refused(f"the {part.name} uses this table, but has no link to roll for")


def _needs_part(effect: Effect) -> bool:
    if effect.kind in ("may snap", "must repair", "blocks repairs") or effect.part == LINKED:
        return True
    return bool(effect.half or effect.lost) or (effect.kind == "weapon out" and not effect.part)


def _count_rolls(template: Template, path: tuple[str, ...], known: dict[str, int]) -> int:
    """How many rolls a hit on the path's end comes to, once every part gives its last row.

    Each hit adds 1, so only a circle through last rows that leave their parts there is endless.
    """
    part = None if path[-1] == FIRE else template.part(path[-1])
    table = template.table(part.table if part else FIRE)
    if table is None or path[-1] in known:
        return known.get(path[-1], 1)
    most = 1
    for index, row in enumerate(table.rows):
        if part and (row is not table.rows[-1] or row.state == "destroyed"):
            continue
        keys = ("table", table.name, index)
        rolls = 1
        for target in (target_of(each, part) for each in row.effects if each.kind == "roll"):
            if target in path:
                circle = " > ".join((*path[path.index(target) :], target))
                raise Fault(keys, f"these rolls never end: {circle}")
            rolls += _count_rolls(template, (*path, target), known)
        if rolls > MOST_ROLLS:
            raise Fault(keys, f"this row leads to more than {MOST_ROLLS} rolls")
        most = max(most, rolls)
    known[path[-1]] = most
    return most
