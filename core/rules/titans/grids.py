"""Finding squares on a hit-location template: by place, by name, and by the aim dice."""

import re
from collections.abc import Collection, Iterator

from core.army.damage_tables import LINKED, Effect, Half, Row
from core.army.template import FACINGS, Facing, Grid, Part, Place, Square, Template
from core.errors import Refused
from core.text import either, plain, quoted, unknown

NO_TABLE = "The book has no table for this part: agree on the result."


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
        names = parts_called(template, text)
        places = [(place, square) for place, square in squares(grid) if square.part in names]
        if not places:
            shown_on = [
                other
                for other in (*FACINGS, "left")
                if any(square.part in names for _, square in squares(template.grid(other)))
            ]
            advice = f": try {either(shown_on)}" if shown_on else ""
            raise Refused(f"the {facing} grid does not show the {either(names)}{advice}")
        shown = list(dict.fromkeys(square.part for _, square in places))
        if len({template.part(name).table for name in shown}) > 1:
            raise Refused(f"{quoted(text)} could be {either(shown)}")
    for place, square in places:
        if square.part not in gone:
            return place
    raise Refused(f"the {places[0][1].part} is destroyed")


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(text))


def parts_called(template: Template, text: str) -> list[str]:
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
