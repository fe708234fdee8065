"""How events change a game. Each change leaves a trail, and undo walks back along it."""

from typing import Any, assert_never

from msgspec.structs import replace

from core.army.model import Card, check_size
from core.game import events
from core.game.events import Event, Setup
from core.game.state import UNHARMED, Books, Game, Model, Side, muster

_ABSENT = object()


class Trail:
    """The old value of everything that some events changed."""

    __slots__ = ("_steps",)

    def __init__(self) -> None:
        self._steps: list[tuple[Any, Any, Any]] = []

    def set(self, target: object, **values: object) -> None:
        for name, value in values.items():
            self._steps.append((target, name, getattr(target, name)))
            setattr(target, name, value)

    def put(self, table: dict[Any, Any], key: object, value: object = _ABSENT) -> None:
        """Sets a key, or with no value removes it."""
        if (old := table.get(key, _ABSENT)) is not value:
            self._steps.append((table, key, old))
            _store(table, key, value)

    def unwind(self) -> None:
        while self._steps:
            target, key, old = self._steps.pop()
            if isinstance(target, dict):
                _store(target, key, old)
            else:
                setattr(target, key, old)


def _store(table: dict[Any, Any], key: object, value: object) -> None:
    if value is _ABSENT:
        del table[key]
    else:
        table[key] = value


def new_game(setup: Setup) -> Game:
    game = Game(setup)
    for side, army in zip(game.sides, setup.armies, strict=True):
        for card in army.cards:
            _add_card(game, side, card, Trail())
    return game


def apply(game: Game, event: Event, trail: Trail) -> None:
    match event:
        case events.ModelChanged():
            model = game.models[event.model]
            if event.condition.destroyed != model.condition.destroyed:
                lost = 1 if event.condition.destroyed else -1
                trail.set(model.card, lost=model.card.lost + lost)
                trail.set(model.side, lost=model.side.lost + lost)
            trail.set(model, condition=event.condition)
            _mark(game, model, trail)
        case events.Rolled():
            pass
        case events.PhaseBegan():
            trail.set(game, phase=event.phase)
        case events.TurnBegan():
            _begin_turn(game, event.turn, trail)
        case events.Noted():
            trail.set(game.models[event.model], notes=event.notes)
            _mark(game, game.models[event.model], trail)
        case events.Fought():
            for one, other in (event.models, event.models[::-1]):
                known = game.opponents.get(game.models[one].id, ())
                trail.put(game.opponents, one, known if other in known else (*known, other))
        case events.CardSettled():
            card = game.cards[event.card]
            trail.set(card, broken=event.broken, wiped_out=event.wiped_out, paid=event.paid)
        case events.Scored():
            side = game.sides[event.side]
            trail.set(side, score=round(side.score + event.vp, 4))
        case events.ObjectivesHeld():
            for side, held in zip(game.sides, event.held, strict=True):
                trail.set(side, objectives=held)
        case events.Ordered():
            for key in event.detachments:
                side = game.detachments[key].card.side
                trail.put(game.orders, key, event.order)
                if event.order in ("first-fire", "advance", "charge") and not side.has_orders:
                    trail.set(side, has_orders=True)
        case events.Ticked():
            if event.what == "morale due" and event.subject not in game.detachments:
                raise KeyError(event.subject)
            trail.put(game.ticks, (event.what, event.subject), event.on)
        case events.InitiativeWon():
            trail.set(game, initiative=event.side)
        case events.Won():
            turn = None if event.side is None else game.turn
            trail.set(game, winner=event.side, won_in_turn=turn, after_win=None)
        case events.ProfileChanged():
            for key in event.models:
                trail.set(game.models[key], profile=event.profile)
        case events.CardChanged():
            card = game.cards[event.card]
            dearer = event.details.points - card.details.points
            trail.set(card.side, points=card.side.points + dearer)
            trail.set(card, details=event.details)
        case events.CardAdded():
            _add_card(game, game.sides[event.side], event.card, trail)
        case events.ArmyChanged():
            trail.set(game.sides[event.side], name=event.name, faction_name=event.faction)
        case events.DetachmentRenamed():
            trail.set(game.detachments[event.detachment], name=event.name)
        case events.SettingsChanged():
            trail.set(game, settings=event.settings)
        case events.UsualTargetMoved():
            trail.set(game, usual_target=event.target)
        case _:
            assert_never(event)


def _mark(game: Game, model: Model, trail: Trail) -> None:
    if model.condition.destroyed or (model.condition == UNHARMED and not model.notes):
        trail.put(game.marked, model.id)
    else:
        trail.put(game.marked, model.id, model)


def _begin_turn(game: Game, turn: int, trail: Trail) -> None:
    if game.winner is not None and game.after_win is None:
        trail.set(game, after_win=Books.of(game))
    falling_back = {key: order for key, order in game.orders.items() if order == "fall-back"}
    trail.set(game, turn=turn, orders=falling_back, opponents={}, ticks={})
    trail.set(game, last_initiative=game.initiative, initiative=None)
    for side in game.sides:
        trail.set(side, has_orders=False)
    for model in list(game.marked.values()):
        if (condition := replace(model.condition, rolled_for=0, mended=False)) != model.condition:
            trail.set(model, condition=condition)
            _mark(game, model, trail)


def _add_card(game: Game, side: Side, card: Card, trail: Trail) -> None:
    check_size(side.size + card.size, len(side.cards) + 1)
    in_play = muster(side, card, len(side.cards) + 1)
    trail.set(side, cards=(*side.cards, in_play))
    trail.set(side, size=side.size + card.size, points=side.points + card.points)
    trail.put(game.cards, in_play.id, in_play)
    for detachment in in_play.detachments:
        trail.put(game.detachments, detachment.id, detachment)
    for model in in_play.models:
        trail.put(game.models, model.id, model)
