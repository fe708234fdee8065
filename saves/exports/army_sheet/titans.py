"""The grids of each model that has a template, a record of its parts, and the damage tables."""

from collections.abc import Iterator
from typing import NamedTuple

from core.army.damage_tables import Table
from core.army.template import FACINGS, Facing, Part, Square, Template
from core.game import counters
from core.game.state import Game, Model, Side
from core.notation import effects
from core.rules.titans import fittings, parts
from core.rules.titans.grids import NO_TABLE
from core.rules.titans.template_reminders import left_to_players
from core.rules.wounds import Result
from core.text import plural
from saves.exports.army_sheet.casualties import Pips
from saves.exports.army_sheet.numbers import NOT_APPLIED

_FACING_NAMES = {"front": "Front", "side": "Right side", "rear": "Rear", "left": "Left side"}
_HITS = 3  # A part has room for so many hits, unless it has taken more.
# The tables use these words of a template file, which do not explain themselves.
_MEANINGS = {
    "no power": "it cannot move, fire or roll in close combat, its shields go off, and only this "
    "part can be repaired",
    "must repair": "unless it is repaired in this End Phase, the table's last row happens",
    "may snap": "in each End Phase a D6, less 1 on Advance and 2 on Charge, gives the last row "
    "at 0 or less",
    "hard repairs": "every repair needs a 6",
    "immobilised": "it cannot move, and rolls no dice in close combat",
    "bleeds": "it takes so many wound markers in each Orders Phase",
    "roll ": "a roll on that part's table, with no save or Penetrating",
    " lost: ": "once so many parts of its kind are destroyed",
    "wrecked": "the model is destroyed",
    "explodes": "the model is destroyed, and nobody bails out",
}


class PrintedSquare(NamedTuple):
    square: Square
    code: str
    state: str


class Grid(NamedTuple):
    caption: str
    rows: list[list[PrintedSquare | None]]


class PrintedPart(NamedTuple):
    part: Part
    facts: list[str]
    state: str
    hits: Pips


class Record(NamedTuple):
    model: Model
    facts: list[str]
    grids: list[Grid]
    parts: list[PrintedPart]
    results: list[str]


class PrintedRow(NamedTuple):
    numbers: str
    text: str
    effects: str
    players: str


class PrintedTemplate(NamedTuple):
    title: str
    source: str
    about: str
    records: list[Record]
    tables: dict[str, list[PrintedRow]]
    meanings: dict[str, str]
    reminders: list[str]


def templates(game: Game, side: Side) -> Iterator[PrintedTemplate]:
    users: dict[str, list[Model]] = {}
    for model in (model for card in side.cards for model in card.models):
        if model.template:
            users.setdefault(model.template.name, []).append(model)
    for name, models in users.items():
        template = side.templates[name]
        yield PrintedTemplate(
            template.title or template.name,
            template.source,
            _about(template),
            [_record(game, model, template) for model in models],
            {table.name: _rows(table) for table in template.tables},
            _meanings(template),
            list(_reminders(template, models)),
        )


def _about(template: Template) -> str:
    dice = " on 2D6" if template.save_dice == 2 else ""
    said = [f"A square shows its part and its save{dice}."]
    if template.saves:
        said = ["A square shows its part, and the D6 that makes or heals a critical hit there."]
    said += [
        "Left and right are the model's own.",
        "A table takes a D6, plus Penetrating, plus 1 for each earlier hit on the part: "
        "the rings count those.",
    ]
    if template.fire_table:
        said.append("The fire table gains 1 for each fire after the first.")
    rows = (row for table in template.tables for row in table.rows)
    if template.repair and not template.saves and any(row.repairable for row in rows):
        said.append(f"Repairs need {template.repair}+.")
    return " ".join(said)


def _record(game: Game, model: Model, template: Template) -> Record:
    facings: tuple[Facing, ...] = (*FACINGS, "left") if template.left else FACINGS
    kept = [f"{name}: {count}" for name, count in counters.of_template(game, model).items()]
    which = f"card {model.card.number}" + (
        f", model {model.number}" if len(model.card.models) > 1 else ""
    )
    fires = plural(model.condition.fires, "fire") if model.condition.fires else ""
    return Record(
        model,
        [which, *kept, fires],
        [_grid(model, template, facing) for facing in facings],
        [_part(model, template, part) for part in template.parts],
        [_standing(each) for each in model.condition.results],
    )


def _standing(result: Result) -> str:
    facts: list[str] = [each.kind for each in result.effects]
    if result.repair:
        facts.append(f"repair {result.repair}+")
    said = f"{result.part}: {result.text or result.state}"
    said += f" ({', '.join(facts)})" if facts else ""
    return f"{said}. {result.players}{NOT_APPLIED}" if result.players else said


def _grid(model: Model, template: Template, facing: Facing) -> Grid:
    def printed(square: Square) -> PrintedSquare:
        state = parts.state_of(model.condition, square.part)
        return PrintedSquare(square, template.part(square.part).code, state)

    grid, facts = template.grid(facing), []
    if save := template.overall_save(facing):
        facts.append(f"save {save}+")
    if template.rear_columns and facing in ("side", "left"):
        facts.append("rear half c" + effects.range_text(*template.rear_columns))
    rows = [[printed(square) if square else None for square in row] for row in grid]
    return Grid(", ".join([_FACING_NAMES[facing], *facts]), rows)


def _part(model: Model, template: Template, part: Part) -> PrintedPart:
    condition = model.condition
    facts = [
        name for name, names in fittings.carried(template, model.profile) if part.name in names
    ]
    if part.table and part.table not in part.name:
        facts.append(f"{part.table} table")
    if part.link:
        facts.append(f"linked to {part.link}")
    hits, state = parts.hits_on(condition, part.name), parts.state_of(condition, part.name)
    return PrintedPart(part, list(dict.fromkeys(facts)), state, Pips("", max(_HITS, hits), hits))


def _rows(table: Table) -> list[PrintedRow]:
    return [
        PrintedRow(
            effects.numbers_text(table, row), row.text, effects.effects_text(row), row.players
        )
        for row in table.rows
    ]


def _meanings(template: Template) -> dict[str, str]:
    used = " ".join(effects.effects_text(row) for each in template.tables for row in each.rows)
    return {word.strip(" :"): meaning for word, meaning in _MEANINGS.items() if word in used}


def _reminders(template: Template, models: list[Model]) -> Iterator[str]:
    yield from (f"{each.name}: {each.text}" for each in template.counters if each.text)
    left: dict[str, list[str]] = {}
    for part in template.parts:
        for text in filter(None, ("" if part.table else NO_TABLE, part.players)):
            left.setdefault(text, []).append(part.name)
    yield from (f"{', '.join(names)}: {text}{NOT_APPLIED}" for text, names in left.items())
    own = dict.fromkeys(text for m in models for text in left_to_players(template, m.profile))
    yield from (text + NOT_APPLIED for text in (template.shield_note, *own) if text)
