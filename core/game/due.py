"""What is due: the End Phase's rolls and tests in the book's order, and what cannot wait for it."""

from collections.abc import Iterable
from typing import NamedTuple

from core.game import counters, lookup
from core.game.state import Detachment, Game, Model
from core.rules import damage, morale, shooting, wounds


class Step(NamedTuple):
    verb: str  # This command settles it.
    subject: str = ""
    label: str = ""

    @property
    def holds_up_turn(self) -> bool:
        return self.verb == "regen"


def dice_due(game: Game, verb: str, model: Model) -> list[int]:
    """The number needed on each die that the model has yet to roll for this step."""
    profile, condition = model.profile, model.condition
    if verb == "regen":
        return [profile.regeneration or 0] * wounds.regeneration_dice(profile, condition)
    if game.ticked(verb, model.id) or condition.destroyed:
        return []
    if verb == "shields":
        return [shooting.SHIELD_RETURNS] * shooting.shields_to_raise(profile, condition)
    if verb == "mend":
        offered = can_be_mended(game, model) and counters.healer_for(game, model)
        return [shooting.HEALER_SAVE] if offered else []
    return [note.repair for note in model.notes if note.repair]


def can_be_mended(game: Game, model: Model) -> bool:
    """A Mechanic can mend a damaged Superheavy in a later turn."""
    damaged = damage.kind(model.profile).has_table and model.condition.status == "damaged"
    return damaged and not (model.condition.mended or game.ticked("damaged", model.id))


def models_due(game: Game, verb: str) -> list[Model]:
    due = [model for model in game.marked.values() if dice_due(game, verb, model)]
    return sorted(due, key=lambda model: model.place)


def tester(game: Game, detachment: Detachment) -> Model | None:
    """The model whose Morale a detachment tests against, or None if it cannot fail."""
    model = lookup.most_numerous(detachment.models)
    return model if model and morale.can_fail(game.party(model)) else None


def _ticked(game: Game, what: str) -> list[Detachment]:
    keys = (key for (its_kind, key), on in game.ticks.items() if on and its_kind == what)
    return _able_to_fail(game, keys)


def morale_tests(game: Game) -> list[Detachment]:
    return _ticked(game, "morale due")


def possible_routs(game: Game) -> list[Detachment]:
    """Independent detachments that have failed a test, and rout if they are out of range."""
    return [each for each in _ticked(game, "may rout") if game.order(each) == "fall-back"]


def may_rally(game: Game, detachment: Detachment) -> bool:
    model = lookup.most_numerous(detachment.models)
    turns = game.turn - game.fell_back_in.get(detachment.id, 0)
    return model is not None and morale.may_rally(game.party(model), turns)


def untested_on_fall_back(game: Game) -> list[Detachment]:
    falling_back = (key for key, order in game.orders.items() if order == "fall-back")
    return _able_to_fail(game, (key for key in falling_back if not game.ticked("tested", key)))


def rallies(game: Game) -> list[Detachment]:
    return [each for each in untested_on_fall_back(game) if may_rally(game, each)]


def _able_to_fail(game: Game, keys: Iterable[str]) -> list[Detachment]:
    found = [game.detachments[key] for key in keys if key in game.detachments]
    able = [each for each in found if tester(game, each)]
    return sorted(able, key=lambda detachment: detachment.models[0].place)


def wrecks(game: Game) -> list[Model]:
    """Lost transports whose passengers have yet to bail out."""
    lost = (game.models[key] for key in game.wrecks if key in game.models)
    return sorted((model for model in lost if model.passengers), key=lambda model: model.place)


def objectives_due(game: Game) -> bool:
    wanted = any(side.faction.scores_objectives for side in game.sides)
    return wanted and not game.ticked("objectives")


def checklist(game: Game) -> list[Step]:
    steps = [Step("bail", model.id, model.label) for model in wrecks(game)]
    steps += [Step("rout", each.id, each.label) for each in possible_routs(game)]
    if game.phase != "end":
        return steps
    for verb in ("shields", "repair", "mend", "regen"):
        steps += [Step(verb, model.id, model.label) for model in models_due(game, verb)]
    steps += [Step("rally", each.id, each.label) for each in rallies(game)]
    steps += [Step("morale", each.id, each.label) for each in morale_tests(game)]
    if objectives_due(game):
        steps.append(Step("objectives"))
    return steps
