"""What is due: the End Phase's rolls and tests in the rules' order, and who may fire."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from core.game import lookup
from core.game.state import Detachment, Game, Model
from core.rules import morale, orders, shooting, wounds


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
    return [note.repair for note in model.notes if note.repair]


def models_due(game: Game, verb: str) -> list[Model]:
    due = [model for model in game.marked.values() if dice_due(game, verb, model)]
    return sorted(due, key=lambda model: model.place)


def tester(detachment: Detachment) -> Model | None:
    """The model whose Morale a detachment tests against, or None if it cannot fail."""
    models = lookup.commonest(detachment.models, lambda model: not model.condition.destroyed)
    faction = detachment.card.faction
    return models[0] if models and morale.can_fail_test(models[0].profile, faction) else None


def morale_tests(game: Game) -> list[Detachment]:
    keys = (key for (what, key), on in game.ticks.items() if on and what == "morale due")
    return _able_to_fail(game, keys)


def rallies(game: Game) -> list[Detachment]:
    falling_back = (key for key, order in game.orders.items() if order == "fall-back")
    return _able_to_fail(game, (key for key in falling_back if not game.ticked("tested", key)))


def _able_to_fail(game: Game, keys: Iterable[str]) -> list[Detachment]:
    found = [game.detachments[key] for key in keys if tester(game.detachments[key])]
    return sorted(found, key=lambda detachment: detachment.models[0].place)


def objectives_due(game: Game) -> bool:
    wanted = any(side.faction.scores_objectives for side in game.sides)
    return wanted and not game.ticked("objectives")


def checklist(game: Game) -> list[Step]:
    if game.phase != "end":
        return []
    steps = [
        Step(verb, model.id, model.label)
        for verb in ("shields", "repair", "regen")
        for model in models_due(game, verb)
    ]
    steps += [Step("morale", each.id, each.label) for each in morale_tests(game)]
    if objectives_due(game):
        steps.append(Step("objectives"))
    return steps + [Step("rally", each.id, each.label) for each in rallies(game)]


def firing(game: Game, detachment: Detachment) -> Literal["may fire", "fired", ""]:
    """Nothing is said of an army that has been given no orders this turn."""
    if not detachment.card.side.has_orders or game.phase not in ("first-fire", "advance-fire"):
        return ""
    if game.ticked("fired", detachment.id):
        return "fired"
    order = game.order(detachment)
    able = any(
        model.condition.stands and orders.fires_in(game.phase, order, model.profile)
        for model in detachment.models
    )
    return "may fire" if able else ""
