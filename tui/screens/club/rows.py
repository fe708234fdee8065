"""A club's games as the rows of a list, at any width."""

from collections.abc import Sequence
from datetime import date

from rich.cells import cell_len

from saves.club.member import Table
from saves.league.period import day_of
from tui.kit.lines import cut, fill

_MARGIN = 4  # A menu keeps so many columns for its cursor and keys.
_WIDE = 72
_OWN_RESULTS = 3


def own_first(tables: Sequence[Table], name: str) -> list[Table]:
    """Only a few of their results are, or a season's would hide tonight's play."""
    own = [table for table in tables if table.is_of(name)]
    first = [table for table in own if not table.is_finished]
    first += [table for table in own if table.is_finished][:_OWN_RESULTS]
    return [*first, *(table for table in tables if table not in first)]


def _day(table: Table) -> str:
    if not (day := day_of(table.time)):
        return ""
    is_recent = abs((date.today() - day).days) < 300
    return f"{day.day:>2} {day:%b}" if is_recent else f"{day:%b %Y}"


def rows(tables: Sequence[Table], width: int) -> list[str]:
    """The number, the date, the players and how it stands. Then the armies, if they fit."""
    room, days = width - _MARGIN, list(map(_day, tables))
    states = [table.state if width >= _WIDE else table.brief or table.state for table in tables]
    names = [table.versus or table.title for table in tables]
    numbers, day, state, widest = (
        max(map(cell_len, texts), default=0)
        for texts in ([f"#{table.number}" for table in tables], days, states, names)
    )
    state = min(state, room * 2 // 5)
    people = min(widest, room - numbers - day - state - 4)
    found = []
    for table, when, who, how in zip(tables, days, names, states, strict=True):
        who = _fitted(who if cell_len(who) <= people else _first_names(table), people)
        number = f"#{table.number}"  # A bare digit would look like an open table's key.
        row = f"{number:>{numbers}} {when:<{day}} {who}  {fill(how, state)}"
        has_room = table.versus and cell_len(f"{row}  {table.title}") <= room
        found.append(f"{row}  {table.title}" if has_room else row.rstrip())
    return found


def _first_names(table: Table) -> str:
    sides = (", ".join(name.partition(" ")[0] for name in side) for side in table.sides)
    return " v ".join(sides) if all(table.sides) else table.versus or table.title


def _fitted(versus: str, width: int) -> str:
    """Both sides are cut, so that a long name never hides who the enemy is."""
    first, joint, second = versus.partition(" v ")
    if joint and cell_len(versus) > width:
        first = cut(first, max((width - 3) // 2, width - 3 - cell_len(second)))
    return fill(first + joint + second, width)


def about(table: Table) -> str:
    """All that its row may have had no room for."""
    place = f"Table {table.tonight}" if table.tonight and not table.is_finished else ""
    return ". ".join(filter(None, [place, table.people, table.title, table.state]))
