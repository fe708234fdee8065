"""Begins what lasts on models, and ends it when the book says."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.controller.resolution import Resolution
from core.errors import Refused
from core.factions.vocabulary.lasting import Lasting
from core.game import activations, lasting, lookup
from core.game.events import Began, Lapsed, Ticked
from core.game.state import Detachment, Model
from core.rules import morale
from core.rules.modifiers import Need
from core.rules.needs import Facts
from core.rules.orders import MOVING
from core.rules.shot import Test
from core.rules.special import rows
from core.text import choose

if TYPE_CHECKING:
    from core.controller.commands import Escape, Lift


def begin(
    resolution: Resolution,
    row: Lasting,
    models: Iterable[Model],
    by: Model | None = None,
    number: int = 0,
) -> None:
    """It adds to the log line that has been begun. A second of one name replaces the first."""
    game = resolution.game
    if ids := tuple(model.id for model in models if not model.condition.destroyed):
        ends = lasting.ending(row.until, game.turn, game.phase, number)
        began = Began(row.name, ids, row.until, ends, by.id if by else "", number)
        resolution.emit(began)
        for key in ids if row.roll and row.roll.waits and game.phase == "end" else ():
            resolution.emit(Ticked("escape", f"{key} {row.name}"))
        resolution.add(f"{row.name} lasts until {lasting.until_text(began)}")


def end(resolution: Resolution, name: str, models: list[Model], why: str = "") -> None:
    resolution.emit(Lapsed(name, tuple(model.id for model in models)))
    if alive := [model for model in models if not model.condition.destroyed]:
        resolution.begin(lookup.who(alive))
        resolution.add(f"{name} ends", why)


def _end_where(resolution: Resolution, is_over: Callable[[Began, Model], object], why: str) -> None:
    game = resolution.game
    over: dict[Began, list[Model]] = {}
    for key, held in game.lasting.items():
        for began in held:
            if is_over(began, game.models[key]):
                over.setdefault(began, []).append(game.models[key])
    for began, models in sorted(over.items(), key=lambda pair: (pair[0].models, pair[0].name)):
        end(resolution, began.name, sorted(models, key=lambda each: each.place), why)


def end_any_of(resolution: Resolution, names: tuple[str, ...], models: list[Model]) -> None:
    for began, some in lasting.on(resolution.game, models).items():
        if began.name in names:
            end(resolution, began.name, some)


def _row(began: Began) -> Lasting:
    return rows.lasting(began.name) or Lasting(began.name)


def run_out(resolution: Resolution) -> None:
    """As a phase begins."""
    _end_where(resolution, lambda began, _: lasting.has_run_out(resolution.game, began), "")


def end_for_movers(resolution: Resolution, movers: list[Detachment]) -> None:
    def is_over(began: Began, model: Model) -> bool:
        return _row(began).ends_on_moving and model.detachment in movers

    _end_where(resolution, is_over, "it has moved")


def end_for_those_ordered_to_move(resolution: Resolution) -> None:
    """Where moves are not entered, an order to move is taken for one."""
    game = resolution.game
    held = (game.models[key].detachment for key in game.lasting)
    ordered = (each for each in held if game.open_order(each) in MOVING)
    movers = [each for each in ordered if not activations.has_passed(game, each.card.side)]
    end_for_movers(resolution, movers)


def end_what_it_keeps_up(resolution: Resolution, caster: Model) -> None:
    def is_over(began: Began, _: Model) -> bool:
        return began.by == caster.id and _row(began).is_kept_up

    _end_where(resolution, is_over, f"{caster.id} has used another power")


def shut_down(resolution: Resolution, caster: Model) -> None:
    _end_where(resolution, lambda began, _: began.by == caster.id, f"{caster.id} is stunned")


def end_what_the_dead_kept_up(resolution: Resolution) -> None:
    def is_over(began: Began, _: Model) -> bool:
        caster = resolution.game.models.get(began.by)
        return _row(began).is_kept_up and (caster is None or caster.condition.destroyed)

    _end_where(resolution, is_over, "its caster is lost")


def lift(resolution: Resolution, command: Lift) -> None:
    unit = lookup.find_unit(resolution.game, command.unit)
    held = lasting.on(resolution.game, unit.models)
    names = list(dict.fromkeys(began.name for began in held))
    if not names:
        raise Refused(f"nothing lasts on {unit.label}")
    for began, models in held.items():
        if not command.name or began.name == choose("effect", command.name, names):
            end(resolution, began.name, models, "said")


def _test_to_keep(resolution: Resolution, model: Model, name: str) -> None:
    living = model.detachment.living
    resolution.begin(model.detachment.who)
    for each in living:
        resolution.emit(Ticked("escape", f"{each.id} {name}"))
    needed = morale.to_pass(model.profile.morale or 1, Facts(resolution.game.party(model)))
    if (
        needed.number < 2
        or resolution.test(model.side, Test(f"keep {name}", "morale", name, "passed"), [needed])[0]
    ):
        resolution.add(f"{name} goes on")
        return
    resolution.emit(Lapsed(name, tuple(each.id for each in living)))
    resolution.change(model, replace(model.condition, status="destroyed"), "rout")
    resolution.add(f"{name} ends, and it loses {model.id}", is_a_loss=True)


def escape(resolution: Resolution, command: Escape) -> None:
    game = resolution.game
    named = lookup.find_unit(game, command.model).models if command.model else None
    due = [each for each in lasting.rolls_due(game) if named is None or each[0] in named]
    if not due:
        raise Refused("no roll is due against anything that lasts")
    for model, name, roll in due:
        if roll.is_a_test:
            _test_to_keep(resolution, model, name)
            continue
        resolution.begin(model.who)
        (passed,) = resolution.test(
            model.side, Test(f"escape {name}", "lasting", name, "reached"), [Need(roll.need)]
        )
        resolution.emit(Ticked("escape", f"{model.id} {name}"))
        match roll.passed if passed else roll.failed:
            case "ends":
                resolution.emit(Lapsed(name, (model.id,)))
                resolution.add(f"{name} ends")
            case "dies":
                resolution.emit(Lapsed(name, (model.id,)))
                resolution.change(model, replace(model.condition, status="destroyed"), "attack")
                resolution.add("destroyed", is_a_loss=True)
            case "lasts":
                resolution.add(roll.if_it_lasts or f"{name} goes on")
