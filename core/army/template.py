"""A hit-location template: grids of squares, the parts that they belong to, and damage tables.

Left and right are the model's own, so its right arm is on the left of the front grid.
"""

import re
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from core.army.damage_tables import FIRE, Row, Table
from core.army.value import Count, Face, Value
from core.text import unknown

# The books print one side, which we take as the right flank. 'left' is the other flank.
Facing = Literal["front", "side", "rear", "left"]
FACINGS: tuple[Facing, ...] = ("front", "side", "rear")
USUAL_REPAIR = 4

Place = tuple[int, int]  # This is a row and a column, both from 1.


class Square(Value, frozen=True):
    part: str
    number: Annotated[int, Meta(ge=0, le=12)]  # This is a save, or a bio-titan's critical number.


Grid = tuple[tuple[Square | None, ...], ...]


class Part(Value, frozen=True):
    name: str
    code: str  # This is short enough to stand for the part in a grid.
    table: str = ""  # If it is empty the book is silent, and hits are only counted.
    label: str = ""  # This is the book's word on the square, where the name lacks it.
    weapons: tuple[str, ...] = ()  # It carries the weapons whose names hold one of these.
    mount: bool = False  # It carries one weapon of the owner's choice.
    link: str = ""  # This is the part that its table's effects call LINKED.
    group: str = ""  # An effect's `lost` counts the parts that have the same group and table.
    players: str = ""  # Every hit on it leaves this to the players.
    point_defence: bool = False  # Every hit on it costs the model a Point Defence die.


class Counter(Value, frozen=True):
    """A number that the players keep for the model. No effect changes it."""

    name: str
    start: Count = 0
    text: str = ""


class Fit(Value, frozen=True):
    """What a template is called and which models it is for: the top of its file."""

    name: str
    title: str = ""
    source: str = ""
    units: tuple[str, ...] = ()
    factions: tuple[str, ...] = ()  # If any are given, `units` hold only in these.


class Template(Fit, frozen=True):
    front: Grid = ()
    side: Grid = ()
    rear: Grid = ()
    left: Grid = ()  # If it is empty, it is `side` with left parts for right ones.
    rear_columns: tuple[int, int] | None = None  # These columns of a flank are the rear half.
    parts: tuple[Part, ...] = ()
    tables: tuple[Table, ...] = ()
    repair: Annotated[int, Meta(ge=0, le=6)] = USUAL_REPAIR  # At 0 the program rolls no repairs.
    save_dice: Annotated[int, Meta(ge=1, le=2)] = 1  # A square's save is the sum of so many D6.
    saves: tuple[Face, Face, Face] | None = None  # A bio-titan has these: front, side and rear.
    counters: tuple[Counter, ...] = ()
    shield_note: str = ""  # This is shown with the roll to raise its shields.
    reminders: tuple[str, ...] = ()  # These are rules of the model that the template cannot say.

    def part(self, name: str) -> Part:
        for part in self.parts:
            if part.name == name:
                return part
        raise unknown("part", name, (part.name for part in self.parts))

    def table(self, name: str) -> Table | None:
        return next((table for table in self.tables if table.name == name), None)

    def table_of(self, part: str) -> Table | None:
        return self.table(self.part(part).table)

    @property
    def fire_table(self) -> Table | None:
        return self.table(FIRE)

    def grid(self, facing: Facing) -> Grid:
        if facing == "left":
            return self.left or _other_flank(self)
        return {"front": self.front, "side": self.side, "rear": self.rear}[facing]

    def overall_save(self, facing: Facing) -> int | None:
        """A bio-titan's save. Any other model saves on the number of the square."""
        if self.saves is None:
            return None
        return self.saves[FACINGS.index("side" if facing == "left" else facing)]

    def repair_number(self, row: Row, square: Square) -> int | None:
        """The D6 that undoes a result, which came of a hit on this square."""
        if not row.repairable:
            return None
        usual = min(6, max(1, square.number)) if self.saves else self.repair
        if row.has("must repair"):
            return row.repair or usual or USUAL_REPAIR
        return row.repair or usual or None


def _other_flank(template: Template) -> Grid:
    names = {part.name for part in template.parts}

    def twin(square: Square) -> Square:
        name = re.sub(r"^right\b", "left", square.part)
        return replace(square, part=name) if name in names else square

    return tuple(tuple(each and twin(each) for each in row) for row in template.side)
