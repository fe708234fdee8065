"""The parts of a command that a player most often got wrong: its target, firer and result."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from core.controller.commands import AtTarget, Command
from core.controller.grammar import changed, grammar_of
from core.errors import Refused
from core.game import lookup
from core.game.state import Game
from core.rules import damage

Role = Literal["target", "firer"]

_FIRER = "firer"
# What was said of one unit would be wrong of another kind.
_GOES_WITH = {
    "firer": ("weapon", "without", "firing", "answer"),
    "target": ("aim", "at", "result"),
}
# Each field has what its number is a count of. One that the command gives comes before the others.
_RESULTS = {
    "killed": "killed",
    "failed": "failed saves",
    "times": "failed saves",
    "markers": "markers",
    "hits": "hits",
    "margin": "lost by",
    "vp": "VP",
    **{word: word for word in ("healed", "raised", "repaired", "mended", "saved", "held")},
    **{word: word for word in ("arrived", "result")},
}


class UnitSlot(NamedTuple):
    role: Role
    name: str  # It is empty if the command names nobody there.
    filled: Callable[[str], Command]


class ResultSlot(NamedTuple):
    label: str
    filled: Callable[[int], Command]


def units(game: Game, command: Command, role: Role) -> list[UnitSlot]:
    """Of two units with no word to tell them apart, the first is the one that acts."""
    named = list(_unit_fields(game, command))
    firer = named[0] if named and len(named) + len(_clauses(command)) > 1 else None
    firer = _FIRER if _FIRER in command.__struct_fields__ else firer
    fields = [each for each in named if each != firer] if role == "target" else [firer]
    slots = [
        UnitSlot(
            role, getattr(command, field) or "", partial(_with_unit, game, command, role, field)
        )
        for field in filter(None, fields)
    ]
    for place, clause in enumerate(_clauses(command) if role == "target" else ()):
        field = next(iter(grammar_of(type(clause)).names))
        filled = partial(_with_target, game, command, place, field)
        slots.append(UnitSlot(role, getattr(clause, field), filled))
    return slots


def result(game: Game, command: Command) -> ResultSlot | None:
    """None if its dice alone can say what came of it."""
    clauses = _clauses(command)
    if len(clauses) > 1:
        return None
    whole = clauses[0] if clauses else command
    defaults = grammar_of(type(whole)).defaults
    fields = [field for field in _RESULTS if field in whole.__struct_fields__]
    given = [field for field in fields if getattr(whole, field) != defaults.get(field)]
    if clauses and not given and not isinstance(whole, AtTarget):
        return None
    if isinstance(whole, AtTarget) and _takes_markers_or_squares(game, whole.model):
        fields.remove("killed")
    for field in given or fields:
        return ResultSlot(_RESULTS[field], partial(_with_result, command, field))
    return None


def _unit_fields(game: Game, command: Command) -> Iterator[str]:
    for field in grammar_of(type(command)).names:
        name = getattr(command, field)
        if isinstance(name, str) and (lookup.side_named(game, name) or _kind(game, name)):
            yield field


def _kind(game: Game, name: str | None) -> str:
    with suppress(Refused):
        unit = lookup.find_unit(game, name or "")
        model = lookup.most_numerous(unit.models)
        return model.profile.name if model else unit.card.details.name
    return ""


def _takes_markers_or_squares(game: Game, name: str) -> bool:
    with suppress(Refused):
        kind = damage.kind(lookup.living(lookup.find_unit(game, name))[0].profile)
        return kind.takes_markers or kind.has_template
    return False


def _clauses(command: Command) -> tuple[Command, ...]:
    clauses = grammar_of(type(command)).clauses
    return getattr(command, clauses[0]) if clauses else ()


def _cleared(command: Command, *fields: str) -> dict[str, Any]:
    defaults = grammar_of(type(command)).defaults
    own = (field for field in fields if field in command.__struct_fields__)
    return {field: defaults[field] for field in own if field in defaults}


def _values(game: Game, command: Command, role: Role, field: str, name: str) -> dict[str, Any]:
    """Typed faces are left out, so that the entry's dice are taken stage by stage."""
    is_alike = _kind(game, getattr(command, field)) == _kind(game, name)
    return _cleared(command, "dice", *(() if is_alike else _GOES_WITH[role])) | {field: name}


def _with_unit(game: Game, command: Command, role: Role, field: str, name: str) -> Command:
    return changed(command, **_values(game, command, role, field, name))


def _with_target(game: Game, command: Command, place: int, field: str, name: str) -> Command:
    clause = _clauses(command)[place]
    return _with_clause(command, place, _values(game, clause, "target", field, name))


def _with_clause(command: Command, place: int, values: dict[str, Any]) -> Command:
    clauses = list(_clauses(command))
    clauses[place] = replace(clauses[place], **values)
    field, _ = grammar_of(type(command)).clauses or ("", None)
    return changed(command, **_cleared(command, "dice") | {field: tuple(clauses)})


def _with_result(command: Command, field: str, number: int) -> Command:
    for clause in _clauses(command):
        return _with_clause(command, 0, _cleared(clause, "count", "hits") | {field: number})
    return changed(command, **_cleared(command, "dice", "hits") | {field: number})
