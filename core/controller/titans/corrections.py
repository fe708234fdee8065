"""Mending what a template has recorded: parts, fires, counters, mounts, and the template itself."""

import re
from typing import cast

from msgspec.structs import replace

from core.army.damage_tables import FIRE, LASTING, STATES, State, is_conditional
from core.army.model import NO_TEMPLATE
from core.army.template import FACINGS, Square, Template
from core.controller.commands import Mount
from core.controller.commands.tokens import unquoted
from core.controller.resolution import Resolution
from core.controller.shooting.plan import template_of
from core.controller.titans import locating
from core.errors import Refused
from core.game import counters, lookup
from core.game.events import Counted, ProfileChanged
from core.game.state import Model
from core.notation.fields import whole
from core.rules.titans import fittings, grids, parts
from core.rules.wounds import Condition, Result
from core.text import choose, either, plural, quoted

_MOST = 99
_PART_CHANGE = re.compile(
    rf"(?P<part>.+?)(?: (?P<state>{'|'.join(STATES)})| result (?P<result>\S+))?"
    r"(?: hits (?P<hits>\S+))?"
)


def _part_named(template: Template, text: str) -> str:
    names = grids.parts_called(template, text)
    if len(names) > 1:
        raise Refused(f"{quoted(text)} could be {either(names)}")
    return names[0]


def set_value(resolution: Resolution, unit: lookup.Unit, word: str, text: str) -> bool:
    """False if the word is none of a template's."""
    if not unit.models:
        return False
    model, word = lookup.struck(unit.models) or unit.models[0], word.casefold()
    kept = counters.of_template(resolution.game, model)
    named = [name for name in kept if word in (name.replace(" ", "-"), name.split()[0])]
    if word == "template":
        _set_template(resolution, unit, text)
    elif word == "part":
        _set_part(resolution, model, text)
    elif word == "fires":
        _set_fires(resolution, model, whole(text, 0, _MOST))
    elif named:
        count = whole(text, 0, 999)
        resolution.emit(Counted("counter", counters.counter_id(model, named[0]), count))
        resolution.begin(model.who)
        resolution.add(f"{named[0]} {count}, was {kept[named[0]]}")
    else:
        return False
    return True


def _set_template(resolution: Resolution, unit: lookup.Unit, text: str) -> None:
    models = lookup.commonest(unit.models, lambda _: True)
    known = models[0].side.templates
    if text.casefold() == NO_TEMPLATE:
        template = None
    elif text in known or resolution.shelf is None:
        template = known[choose("template", text, known)]
    else:
        template = resolution.shelf.named(text)
    if template and known.get(template.name, template) != template:
        raise Refused(f"this army has another template called {quoted(template.name)}: rename one")
    for model in models:
        if model.template != template and (model.condition.hits or model.condition.fires):
            raise Refused(f"{model.label} has damage on its present template: 'undo' that first")
    resolution.correct(f"{lookup.label(models)}: template {template.name if template else 'none'}")
    if template:
        locating.give_template(resolution, models, template)
        return
    for model in models:
        resolution.emit(ProfileChanged((model.id,), replace(model.profile, template=NO_TEMPLATE)))


def _set_fires(resolution: Resolution, model: Model, fires: int) -> None:
    locating.find_template(resolution, model)
    if template_of(model).fire_table is None:
        raise Refused(f"the template of {model.label} has no fire table")
    before = model.condition
    after = before if fires else parts.without(before, parts.results_on(before, FIRE))
    resolution.correct(f"{model.label}: {plural(fires, 'fire')}, was {before.fires}")
    resolution.change(model, replace(after, fires=fires), "correction")


def _set_part(resolution: Resolution, model: Model, text: str) -> None:
    locating.find_template(resolution, model)
    template, before = template_of(model), model.condition
    found = _PART_CHANGE.fullmatch(text.casefold().replace('"', ""))
    if not found or not (found["state"] or found["result"] or found["hits"]):
        raise Refused("write it as 'part head intact', 'part head result 3' or 'part head hits 2'")
    part = _part_named(template, found["part"])
    hits = parts.hits_on(before, part)
    after = before
    if found["state"] or found["result"]:
        after = parts.without(before, parts.results_on(before, part))
        if result := _result(resolution, template, part, found["state"], found["result"]):
            after, hits = replace(after, results=(*after.results, result)), max(1, hits)
    if found["hits"]:
        hits = whole(found["hits"], 0, _MOST)
    after = parts.with_hits(after, part, hits)
    if not hits and not parts.results_on(after, part):
        after = replace(after, hits=tuple(each for each in after.hits if each.part != part))
    resolution.correct(f"{model.label}: {part} {_told(after, part)}, was {_told(before, part)}")
    resolution.change(model, after, "correction")
    if after.destroyed:
        resolution.add(f"it stays destroyed until 'revive {model.id}'")


def _told(condition: Condition, part: str) -> str:
    hits = plural(parts.hits_on(condition, part), "hit")
    texts = "".join(f", {result.text}" for result in parts.results_on(condition, part))
    return f"{parts.state_of(condition, part)} ({hits}{texts})"


def _result(
    resolution: Resolution, template: Template, part: str, state: str | None, total: str | None
) -> Result | None:
    """A row's state and lasting effects, and nothing that happens once. A state means its first."""
    if state == "intact":
        return None
    table, turn = template.table_of(part), resolution.game.turn
    row = next((row for row in table.rows if row.state == state), None) if table else None
    if total and table:
        row = table.row_for(whole(total, 1, _MOST))
    if row is None:
        if state is None:
            raise Refused(f"the {part} has no table: give its state")
        repair = template.repair if state == "damaged" and template.repair else None
        return Result(part, f"{part} {state}", cast(State, state), repair=repair, turn=turn)
    lasting = tuple(
        replace(each, part=grids.target_of(each, template.part(part)))
        for each in row.effects
        if each.kind in LASTING and not is_conditional(each)
    )
    shown = (each for facing in FACINGS for _, each in grids.squares(template.grid(facing)))
    square = next((each for each in shown if each.part == part), Square(part, 4))
    repair = template.repair_number(row, square)
    return Result(part, row.text, row.state, lasting, repair, turn, row.turns, row.players)


def mount(resolution: Resolution, command: Mount) -> None:
    model = lookup.targets(lookup.find_unit(resolution.game, command.model))[0]
    locating.find_template(resolution, model)
    template, profile = template_of(model), model.profile
    part = _part_named(template, unquoted(command.part))
    weapons, others = list(profile.weapons), list(fittings.of(profile))
    if not (names := [each.name for each in weapons] + [each.name for each in others]):
        raise Refused(f"{model.label} has no weapons")
    if command.weapon.isdecimal():
        index = whole(command.weapon, 1, len(names)) - 1
    else:
        index = names.index(choose("weapon", command.weapon, dict.fromkeys(names)))
    if index < len(weapons):
        weapons[index] = replace(weapons[index], mount=part)
    else:
        others[index - len(weapons)] = replace(others[index - len(weapons)], mount=part)
    profile = replace(profile, weapons=tuple(weapons), fittings=tuple(others))
    resolution.emit(ProfileChanged((model.id,), profile))
    places = fittings.carried(template, profile)
    told = (f"{name} on {' and '.join(where) or 'no part'}" for name, where in places)
    resolution.correct(f"{model.label}: {', '.join(told)}")
