"""The odds of a volley at a template, square by square, and of a damaged titan as it stands."""

from fractions import Fraction
from typing import NamedTuple

from core.army.template import Place
from core.controller.titans import aim_choice
from core.controller.titans.locating import place_on
from core.game.state import Game, Model
from core.rules.chances import Working
from core.rules.shot import Shot
from core.rules.titans.aiming import Aim
from core.rules.titans.odds import grid
from core.rules.titans.odds.grid import Prospect
from core.rules.titans.odds.strikes import Question
from core.rules.wounds import Attack

MOST_SHOTS_AS_FRACTIONS = 30


class Aimed(NamedTuple):
    place: Place
    squares: dict[Place, Prospect]
    best: Place


def weigh(asked: Question, model: Model, text: str) -> Working[Aimed]:
    places = grid.places(asked)
    if not places:
        raise aim_choice.nothing_left(model, asked.aim)
    place = None if aim_choice.is_best(text) else place_on(model, asked.aim.facing, text)
    # The square that was asked about comes first, and so is the last to be left to sampling.
    squares = yield from grid.prospects(asked, sorted(places, key=lambda each: each != place))
    best = grid.best(squares)
    return Aimed(place or best, squares, best)


def exactly(asked: Question, place: Place) -> Working[Fraction | None]:
    if asked.number > MOST_SHOTS_AS_FRACTIONS:
        return None
    return (yield from grid.as_fraction(asked, place))


def doom(game: Game, model: Model) -> Working[Fraction]:
    """The chance that the damage which it has destroys it in this turn's End Phase."""
    assert model.template
    asked = aim_choice.question(game, model, Aim(model.template, "front", Attack()), Shot(), 0)
    chance = yield from grid.as_fraction(asked, None)
    assert chance is not None
    return chance
