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
    return "*" if row.faults or wants_a_choice(row) else "~" if row.slips else " ", ""


def wants_a_choice(row: Row) -> bool:
    return any(not choice.optional for choice in row.open_choices)


def _reading(row: Row) -> str:
    if row.state == "dropped":
        return "dropped"
    return f"left out: {row.says}" if row.is_left_out else row.says


def _remarks(row: Row) -> list[Span]:
    # That a name was taken as another shows in the reading itself.
    slips = [slip for slip in row.slips if not slip.endswith(f"taken as {row.cards[0].name}")]
    titles = dict.fromkeys(
        choice.title.rpartition(", ")[0] for choice in row.open_choices if not choice.optional
    )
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
