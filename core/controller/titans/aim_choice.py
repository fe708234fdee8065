"""Which square a volley is aimed at, and the question that finds the best one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.army.template import Place
from core.controller.resolution import Resolution
from core.controller.shooting.plan import Volley
from core.controller.titans.locating import place_on
from core.errors import Refused
from core.game.state import Game, Model
from core.rules.modifiers import Need
from core.rules.shot import Shot
from core.rules.titans import parts
from core.rules.titans.aiming import Aim

if TYPE_CHECKING:
    from core.rules.titans.odds.strikes import Question

BEST = "best"


def question(game: Game, model: Model, aim: Aim, shot: Shot, number: int) -> Question:
    # The sums are not wanted until a titan is aimed at.
    from core.rules.titans.odds.strikes import Question
    from core.rules.titans.odds.tables import EndPhase

    order = game.order_of(model)
    to_hold = Need(1) if game.ticked("legs", model.id) else parts.to_hold(order)
    burns, repairs = (not game.ticked(what, model.id) for what in ("burn", "repair"))
    to_come = EndPhase(burns, repairs, to_hold)
    return Question(model.profile, model.condition, game.options, aim, to_come, shot, number)


def question_of(game: Game, volley: Volley) -> Question:
    target = volley.targets[0]
    assert target.aim
    return question(game, target.model, target.aim, target.shot, volley.fire.number)


def is_best(text: str) -> bool:
    return text.casefold() == BEST


def chosen(
    resolution: Resolution, model: Model, aim: Aim, text: str, shot: Shot, number: int
) -> Place:
    if not is_best(text):
        return place_on(model, aim.facing, text)
    if not parts.open_places(aim.grid, model.condition):
        raise nothing_left(model, aim)
    return resolution.best_squares.answer(question(resolution.game, model, aim, shot, number))


def nothing_left(model: Model, aim: Aim) -> Refused:
    return Refused(f"every part on the {aim.facing} grid of {model.label} is destroyed")
