"""A hit-location template: grids of squares, the parts that they belong to, and damage tables.

Left and right are the model's own, so its right arm is on the left of the front grid.
"""

import re
from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from core.army.model import Count, Face, Value
from core.army.notation import plain
from core.errors import Refused
from core.rules.damage_tables import FIRE, LINKED, Effect, Half, Row, Table
from core.text import either, quoted, unknown

# The books print one side, which we take as the right flank. 'left' is the other flank.
Facing = Literal["front", "side", "rear", "left"]
FACINGS: tuple[Facing, ...] = ("front", "side", "rear")
USUAL_REPAIR = 4
NO_TABLE = "The book has no table for this part: agree on the result."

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
        return row.repair or (square.number if self.saves else self.repair) or None


def _other_flank(template: Template) -> Grid:
    names = {part.name for part in template.parts}

    def twin(square: Square) -> Square:
        name = re.sub(r"^right\b", "left", square.part)
        return replace(square, part=name) if name in names else square

    return tuple(tuple(each and twin(each) for each in row) for row in template.side)


def squares(grid: Grid) -> Iterator[tuple[Place, Square]]:
    """The squares that are not blank, in reading order."""
    for row, line in enumerate(grid, 1):
        for column, square in enumerate(line, 1):
            if square:
                yield (row, column), square


def square_at(grid: Grid, place: Place) -> Square | None:
    """None is a blank square, or a place off the grid."""
    row, column = place
    if 1 <= row <= len(grid) and 1 <= column <= len(grid[row - 1]):
        return grid[row - 1][column - 1]
    return None


def place_text(place: Place) -> str:
    return f"r{place[0]}c{place[1]}"


def scatter(place: Place, first: int, second: int) -> Place:
    """Where the aim dice send a shot: 1 is up and 6 down, then 1 is left and 6 right."""
    steps = {1: -1, 6: 1}
    return place[0] + steps.get(first, 0), place[1] + steps.get(second, 0)


def half_of(template: Template, facing: Facing, place: Place) -> Half:
    if facing == "front" or facing == "rear":
        return facing
    first, last = template.rear_columns or (0, 0)
    return "rear" if first <= place[1] <= last else "front"


def target_of(effect: Effect, hit: Part | None) -> str:
    """The part that an effect is about, or FIRE. It is empty for a link that the part lacks."""
    if effect.part == LINKED:
        return hit.link if hit else ""
    return effect.part or (hit.name if hit else "")


def group_of(template: Template, part: Part) -> tuple[str, ...]:
    """The parts that an effect's `lost` counts, this one among them."""
    key = part.table, part.group
    return tuple(each.name for each in template.parts if (each.table, each.group) == key)


def left_to_players(part: Part | None, row: Row | None) -> str:
    """What a hit leaves the players to do. A fire has no part, and a silent part has no row."""
    texts = (row.players if row else NO_TABLE, part.players if part else "")
    return " ".join(filter(None, texts))


def find_place(template: Template, facing: Facing, text: str, gone: Collection[str] = ()) -> Place:
    """The square that 'r3c2' or a part's name means. The parts in `gone` are destroyed."""
    grid = template.grid(facing)
    if found := re.fullmatch(r"r(\d{1,3}) ?c(\d{1,3})", plain(text)):
        place = int(found[1]), int(found[2])
        square = square_at(grid, place)
        if square is None:
            raise Refused(f"the {facing} grid has no square at {place_text(place)}")
        places = [(place, square)]
    else:
        names = _parts_called(template, text)
        places = [(place, square) for place, square in squares(grid) if square.part in names]
        if not places:
            raise Refused(f"the {facing} grid does not show the {either(names)}")
        shown = list(dict.fromkeys(square.part for _, square in places))
        if len({template.part(name).table for name in shown}) > 1:
            raise Refused(f"{quoted(text)} could be {either(shown)}")
    for place, square in places:
        if square.part not in gone:
            return place
    raise Refused(f"the {places[0][1].part} is destroyed")


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(text))


def _parts_called(template: Template, text: str) -> list[str]:
    """A full name comes first, then the book's word for it, and then beginnings of words."""
    typed = _words(text)

    def begins(part: Part) -> bool:
        words = _words(f"{part.name} {part.label}")
        return all(any(word.startswith(each) for word in words) for each in typed)

    for found in (
        [part for part in template.parts if typed == _words(part.name)],
        [part for part in template.parts if typed in (_words(part.table), _words(part.label))],
        [part for part in template.parts if typed == _words(part.code) or begins(part)],
    ):
        if typed and found:
            return [part.name for part in found]
    raise unknown("part", text, (part.name for part in template.parts))
