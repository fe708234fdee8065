"""The numbers of several kinds of model, at a line for each."""

import re
from typing import NamedTuple

from core.army.model import Profile, Save
from core.game.state import Model
from core.rules import damage, shooting
from tui.kit.lines import Line, fill, plain
from tui.kit.short_names import shortened
from tui.unit_card.facts import number_facts, save_fact

_HEADS = ("Mv", "Sv", "CAF", "Mor")
_BELOW = "*"  # It does not fit a column, and is told on the next line.


class Numbers(NamedTuple):
    line: Line
    others: list[str]  # These facts have no column.


def _short_save(profile: Profile) -> str:
    """As the books write it. Only a plain save and a plain fixed save have a short form."""
    save = profile.save or Save()
    is_rolled_for = damage.save_is_on_template(profile) or shooting.has_variable_save(profile)
    if is_rolled_for or save != Save(save.armour, save.fixed):
        return _BELOW
    both = (f"{save.armour}+" if save.armour else "", f"{save.fixed}+f" if save.fixed else "")
    return "/".join(filter(None, both)) or "-"


def _columns(profile: Profile) -> tuple[str, ...]:
    move = re.fullmatch(r"(\d+) ?cm", profile.move)
    return (
        move[1] if move else _BELOW if profile.move else "",
        _short_save(profile),
        f"{profile.caf:+}",
        f"{profile.morale}+" if profile.morale else "-",
    )


def _others(profile: Profile, columns: tuple[str, ...]) -> list[str]:
    shown = [f"CAF {columns[2]}", f"morale {columns[3]}", profile.type]
    if columns[1] != _BELOW:
        shown.append(f"save {save_fact(profile)}")
    move = [f"Move {profile.move}"] if columns[0] == _BELOW else []
    return move + [fact for fact in number_facts(profile) if fact not in shown]


def number_table(kinds: list[list[Model]], width: int) -> tuple[Line, list[Numbers]]:
    """Its heading, and a row for each kind. A row begins with how many are left."""
    rows = [_columns(like[0].profile) for like in kinds]
    widths = [1 + max(map(len, column)) for column in zip(_HEADS, *rows, strict=True)]
    room = width - sum(widths)

    def in_columns(texts: tuple[str, ...]) -> str:
        return "".join(text.rjust(size) for text, size in zip(texts, widths, strict=True))

    table = []
    for like, columns in zip(kinds, rows, strict=True):
        profile = like[0].profile
        left = sum(not model.condition.destroyed for model in like)
        count = f" {left} " if len(like) > 1 or not left else " "
        name = fill(count + shortened(profile.name, room - len(count)), room)
        line = (name, "bold" if left else "gone"), (in_columns(columns), "" if left else "gone")
        table.append(Numbers(line, _others(profile, columns)))
    return plain(" " * room + in_columns(_HEADS), "gone"), table
