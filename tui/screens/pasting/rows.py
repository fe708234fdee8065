"""A pasted list as lines of the screen: what was typed, and how it was read."""

from rich.cells import cell_len

from saves.armies.typed_list.rows import Row
from tui.kit.lines import Line, Span, cut, fill, plain, wrap

_MARGIN = 8
_SIDE_BY_SIDE = 72


def mark_of(row: Row) -> tuple[str, str]:
    """A sign that needs no colour, and a tone."""
    if row.state == "doubtful":
        return "?", "ask"
    if row.state == "unknown":
        return "!", "hurt"
    if row.state == "dropped":
        return "-", "gone"
    if row.state == "other":
        return " ", "gone"
    return "*" if row.faults or wants_a_choice(row) else "~" if _slips(row) else " ", ""


def wants_a_choice(row: Row) -> bool:
    return any(not choice.optional for choice in row.open_choices)


def _slips(row: Row) -> list[str]:
    return [*row.near_misses, *row.slips]


def _reading(row: Row) -> str:
    if row.state == "dropped":
        return "dropped"
    return f"left out: {row.says}" if row.is_left_out else row.says


def _remarks(row: Row) -> list[Span]:
    # That a name was taken as another shows in the reading itself.
    slips = [slip for slip in _slips(row) if not slip.endswith(f"taken as {row.cards[0].name}")]
    titles = dict.fromkeys(choice.group for choice in row.open_choices if not choice.optional)
    faults = [*row.faults, *(f"still to choose: {title}" for title in titles)]
    return [*((text, "") for text in slips), *((text, "bold") for text in faults)]


def row_lines(row: Row, width: int, is_chosen: bool) -> list[Line]:
    mark, tone = mark_of(row)
    head = f"{'>' if is_chosen else ' '}{row.number:>3} {mark} ".ljust(_MARGIN - 1)
    said = [(_reading(row), tone), *_remarks(row)]
    if width >= _SIDE_BY_SIDE:
        column = min(width * 9 // 20, 56)
        typed = fill(head + row.text, column - 1) + " "
        parts = [(part, shade) for text, shade in said for part in wrap(text, width - column, " ")]
        lines: list[Line] = [((" " * column, ""), part) for part in parts]
        lines[0] = ((typed, tone if row.is_left_out or not row.cards else ""), parts[0])
    elif row.state in ("other", "dropped"):
        role = f" ({said[0][0]})"
        lines = [plain(cut(head + row.text, max(_MARGIN, width - cell_len(role))) + role, tone)]
    else:
        lines = [plain(cut(head + row.text, width), tone)]
        for text, shade in said:
            parts_below = wrap(text, width - _MARGIN - 1, " ")
            lines += [((" " * (_MARGIN + 1), ""), (part, shade)) for part in parts_below]
    if is_chosen:
        lines[0] = plain(fill("".join(text for text, _ in lines[0]), width), "cursor")
    return lines


class RowList:
    """The rows that are in view, and the cursor among them."""

    def __init__(self) -> None:
        self.place = self._top = 0
        self.shown: list[int] = []  # Each line of the screen belongs to the row at this place.

    def move(self, step: int, rows: list[Row]) -> None:
        self.place = max(0, min(self.place + step, len(rows) - 1))

    def lines(self, rows: list[Row], width: int, room: int) -> list[Line]:
        self.move(0, rows)

        def drawn(place: int) -> list[Line]:
            return row_lines(rows[place], width, place == self.place)

        self._top = max(min(self._top, self.place), self.place - room)
        while self._top < self.place and (
            sum(len(drawn(place)) for place in range(self._top, self.place + 1)) >= room
        ):
            self._top += 1
        places = range(self._top, min(len(rows), self._top + room + 1))
        shown = [(place, line) for place in places for line in drawn(place)]
        more: list[Line] = []
        if len(shown) > room:
            more = [plain(f"       ({len(rows) - shown[room - 1][0]} more)")]
            shown = shown[: room - 1]
        self.shown = [place for place, _ in shown]
        return [*(line for _, line in shown), *more]
