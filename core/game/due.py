"""What is due: the End Phase's rolls and tests in the book's order, and what cannot wait for it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from core.game import counters, lasting, lookup, reserves, structures, trains
from core.game.events import DueBlast, Note
from core.game.state import CardInPlay, Detachment, Game, Model
from core.rules import damage, morale, shooting, victory, wounds
from core.rules.modifiers import Need
from core.rules.special import abilities
from core.rules.titans import parts


class Step(NamedTuple):
    verb: str  # This command settles it.
    subject: str = ""
    label: str = ""
    holds_up_turn: bool = False


def dice_due(game: Game, verb: str, model: Model) -> list[int]:
    """The number needed on each die that the model has yet to roll for this step."""
    profile, condition = model.profile, model.condition
    if verb == "regen":
        return [profile.regeneration or 0] * wounds.regeneration_dice(profile, condition)
    if condition.destroyed:
        return []
    if verb == "repair":
        notes = [to_repair(model, note) for note in notes_to_repair(game, model)]
        return notes + [roll.need.number for roll in parts_to_repair(game, model)]
    if game.ticked(verb, model.id):
        return []
    if verb == "shields":
        if trains.sharing_with(game, model)[:1] not in ([], [model]):
            return []  # Its engine rolls for the whole train.
        return [shooting.SHIELD_RETURNS] * shooting.shields_to_raise(profile, condition)
    if verb == "mend":
        offered = can_be_mended(game, model) and counters.healer_for(game, model)
        return [shooting.HEALER_SAVE] if offered else []
    if model.template is None:
        return []
    if verb == "burn":
        return [0] if condition.fires and model.template.fire_table else []
    if verb == "bleed":
        return [0] if parts.bleeding(condition, game.turn) else []
    order = game.order_of(model)
    legs = parts.weakened(condition) if parts.strains_its_legs(order) else []
    return [parts.to_hold(order).number] * len(legs)


def to_repair(model: Model, note: Note) -> int:
    return abilities.of(model.profile).repairs_on or note.repair or 0


def notes_to_repair(game: Game, model: Model) -> list[Note]:
    if game.ticked("repair", model.id) or model.condition.suffers("blocks repairs"):
        return []
    return [note for note in model.notes if note.repair]


def parts_to_repair(game: Game, model: Model) -> list[parts.RepairRoll]:
    """A reactor that is crippled after the repairs still gets its one roll."""
    if model.template is None or not model.condition.results:
        return []
    rolls = parts.repair_rolls(model.template, model.condition)
    if own := abilities.of(model.profile).repairs_on:
        rolls = [roll._replace(need=Need(own, because="Self Repair")) for roll in rolls]
    return [roll for roll in rolls if roll.is_last_chance or not game.ticked("repair", model.id)]


def _is_compulsory(game: Game, verb: str, model: Model) -> bool:
    if verb == "repair":
        return any(roll.is_last_chance for roll in parts_to_repair(game, model))
    return verb in ("regen", "burn", "legs")


def waiting_note(model: Model) -> Note | None:
    """The first of its hits that wait to be located."""
    if model.template is None or model.condition.destroyed:
        return None
    return next((note for note in model.notes if note.waiting), None)


def to_locate(game: Game) -> list[Model]:
    waiting = (model for model in game.marked.values() if model.notes and waiting_note(model))
    return sorted(waiting, key=lambda model: model.place)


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


def blasts(game: Game) -> list[DueBlast]:
    """The next blast of each model or structure that has set any off."""
    return [waiting[0] for _, waiting in sorted(game.blasts.items()) if waiting]


def _collapses(game: Game) -> list[Step]:
    return [Step("collapse", each.id, each.label) for each in structures.tottering(game)]


def _blasts(game: Game) -> list[Step]:
    return [Step("blast", each.source.id, each.source.label) for each in blasts(game)]


def objectives_due(game: Game) -> bool:
    wanted = game.settings.objectives != 0 and any(
        victory.scores_objectives(side.faction, game.scenario) for side in game.sides
    )
    return wanted and not game.ticked("objectives")


def _steps(verb: str, found: Iterable[Model | Detachment | CardInPlay]) -> list[Step]:
    return [Step(verb, each.id, each.label) for each in found]


def _rolls(verb: str, game: Game) -> list[Step]:
    return [
        Step(verb, model.id, model.label, _is_compulsory(game, verb, model))
        for model in models_due(game, verb)
    ]


def _tests(at_once: bool, game: Game) -> list[Step]:
    """A brood tests at once [Tyranids 5]. Any other detachment waits for the End Phase."""
    due = (each for each in morale_tests(game) if game.ticked("at once", each.id) == at_once)
    return _steps("morale", due)


def _escapes(game: Game) -> list[Step]:
    return _steps("escape", dict.fromkeys(model for model, _, _ in lasting.rolls_due(game)))


def _requests(game: Game) -> list[Step]:
    asked = game.request
    return [Step("agree", "", f"{asked.player} asks to {asked.wish}")] if asked else []


class Chore(NamedTuple):
    """One kind of step. The phase machine says in which phases, and in what order, they come."""

    heading: str
    roll: str
    find: Callable[[Game], list[Step]]


CHORES = {
    "agree": Chore("an answer", "", _requests),
    "locate": Chore("locate", "", lambda game: _steps("locate", to_locate(game))),
    "bleed": Chore("bleeding", "roll for bleeding", partial(_rolls, "bleed")),
    "collapse": Chore("structures", "", _collapses),
    "blast": Chore("blast", "", _blasts),
    "bail": Chore("bail-out", "", lambda game: _steps("bail", wrecks(game))),
    "rout": Chore("rout", "", lambda game: _steps("rout", possible_routs(game))),
    "reinforce": Chore(
        "reserves", "", lambda game: _steps("reinforce", reserves.to_roll_for(game))
    ),
    "burn": Chore("fires", "fire roll", partial(_rolls, "burn")),
    "shields": Chore("shields", "shield roll", partial(_rolls, "shields")),
    "repair": Chore("repairs", "repair roll", partial(_rolls, "repair")),
    "legs": Chore("legs", "roll for a weakened leg", partial(_rolls, "legs")),
    "mend": Chore("Mechanic", "Mechanic's roll", partial(_rolls, "mend")),
    "regen": Chore("regeneration", "regeneration roll", partial(_rolls, "regen")),
    "escape": Chore("what lasts", "", _escapes),
    "rally": Chore("rally", "", lambda game: _steps("rally", rallies(game))),
    "morale": Chore("morale", "", partial(_tests, False)),
    "hive mind": Chore("morale", "", partial(_tests, True)),
    "objectives": Chore(
        "objectives", "", lambda game: [Step("objectives")] if objectives_due(game) else []
    ),
}


def is_anything_compulsory(game: Game) -> bool:
    """The turn cannot end, and nobody wins, while this holds."""
    rolls = (chore.find(game) for chore in CHORES.values() if chore.roll)
    return any(step.holds_up_turn for steps in rolls for step in steps)
