"""Whose go it is, and who has yet to act [Core 11, 22]. It is advice, and stops nobody.

It goes only by what both sides can see, so a detachment with a sealed order is always waited for.
"""

from functools import cached_property

from core.game import firing
from core.game.events import Ticked
from core.game.state import Detachment, Game, Model, Side
from core.rules import orders
from core.rules.orders import Phase
from core.rules.special import abilities

FIRING: tuple[Phase, ...] = ("first-fire", "advance-fire")
ALTERNATING: tuple[Phase, ...] = ("movement", "close-combat", *FIRING)


def in_phase(phase: Phase, subject: str) -> str:
    """The subject of a tick that holds for one phase."""
    return f"{phase} {subject}"


def is_activated(game: Game, detachment: Detachment, phase: Phase | None = None) -> bool:
    return game.ticked("activated", in_phase(phase or game.phase, detachment.id))


def ticked_for(game: Game, tick: Ticked) -> Detachment | None:
    """The detachment that has been activated or has fired, be it with one model or one weapon."""
    key = tick.subject.rpartition(" ")[2].partition("#")[0]
    return game.models[key].detachment if key in game.models else game.detachments.get(key)


def last_to_move(game: Game, side: Side) -> Detachment | None:
    moved = (
        game.detachments.get(subject.removeprefix(in_phase("movement", "")))
        for (what, subject), is_on in reversed(game.ticks.items())
        if what == "activated" and is_on and subject.startswith(in_phase("movement", side.letter))
    )
    return next((each for each in moved if each and not game.ticked("fired", each.id)), None)


def has_passed(game: Game, side: Side) -> bool:
    return game.ticked("passed", in_phase(game.phase, side.letter))


def are_entered(game: Game) -> bool:
    """Whether the players have entered any activation in this turn."""
    return any(what in ("activated", "passed") for what, _ in game.ticks)


def has_orders(game: Game) -> bool:
    """Without any, the counters are on the table, and anybody may have any order."""
    return any(side.has_orders for side in game.sides)


def _is_unarmed(model: Model) -> bool:
    """A list that was typed from paper has no weapons at all, and says nothing of who is armed."""
    side = model.side
    is_listed = side.remembered(
        "armed", lambda: any(each.profile.weapons for card in side.cards for each in card.models)
    )
    specials = abilities.specials(model.profile).values()
    # Point Defence is a unit of its own, and takes no go [Core 12].
    return is_listed and not (model.profile.weapons or any(each.is_its_shot for each in specials))


def _may_fire(game: Game, model: Model) -> bool:
    if not (model.condition.stands and _is_its_segment(game, model)):
        return False
    if not firing.is_able(model) or firing.has_fired(game, model) or _is_unarmed(model):
        return False
    return not (model.id in game.opponents or model.condition.suffers("cannot fire"))


def _is_its_segment(game: Game, model: Model) -> bool:
    detachment = model.detachment
    if game.is_sealed(detachment):
        return True
    order = firing.fire_order(game, model)
    if order == "none" and not has_orders(game):
        order = "first-fire"
    if game.phase == "advance-fire" and is_activated(game, detachment, "first-fire"):
        # Its go in First Fire was its shot, unless it was held or was only its Command models'.
        had_its_go = orders.fires_in("first-fire", order, game.ability(model))
        is_spared = game.ticked("held", detachment.id) or firing.fires_again(game, model)
        if had_its_go and not is_spared:
            return False
    return orders.fires_in(game.phase, order, game.ability(model))


def may_snap_fire(game: Game, detachment: Detachment) -> bool:
    """Without orders, any that has not fired may be on First Fire [Core 12]."""
    able = (each for each in detachment.models if firing.is_able(each))
    return any(
        firing.fire_order(game, each) in ("first-fire", "none") and not firing.has_fired(game, each)
        for each in able
    )


def _may_act(game: Game, model: Model) -> bool:
    if game.phase in FIRING:
        return _may_fire(game, model)
    if not model.condition.stands or model.in_reserve:
        return False
    if game.phase == "movement" or not has_orders(game) or game.is_sealed(model.detachment):
        return True
    is_still_engaged = bool(firing.opponents(game, model))
    return not model.aboard and (firing.fire_order(game, model) == "charge" or is_still_engaged)


def is_waiting(game: Game, detachment: Detachment) -> bool:
    if game.ended or game.phase not in ALTERNATING or is_activated(game, detachment):
        return False
    if has_passed(game, detachment.card.side):
        return False
    return any(_may_act(game, model) for model in detachment.models)


def _in_order(game: Game, *sides: Side) -> list[Detachment]:
    every = (each for side in sides for card in side.cards for each in card.detachments)
    return sorted(every, key=lambda each: not must_move(game, each))


def waiting(game: Game, side: Side) -> list[Detachment]:
    return Queue(game).of(side)


def must_move(game: Game, detachment: Detachment) -> bool:
    return game.phase == "movement" and game.open_order(detachment) in orders.COMPULSORY


def go(game: Game) -> Side | None:
    """The side that comes next, if it has anybody left."""
    return (
        None if game.initiative is None else game.sides[game.goes.get(game.phase, game.initiative)]
    )


def to_act(game: Game) -> Side | None:
    return Queue(game).to_act


class Queue:
    """Who has yet to act, for many questions about one state of the game. Each is judged once."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._known: dict[Detachment, bool] = {}

    def is_waiting(self, detachment: Detachment) -> bool:
        if detachment not in self._known:
            self._known[detachment] = is_waiting(self.game, detachment)
        return self._known[detachment]

    @cached_property
    def to_act(self) -> Side | None:
        game = self.game
        if (first := go(game)) is None:
            return None
        waiting = filter(self.is_waiting, _in_order(game, first, game.enemy(first)))
        if (found := next(waiting, None)) is None:
            return None
        if game.phase == "close-combat" and not has_passed(game, first):
            return first  # A player may pick any fight, whoever charged.
        return found.card.side

    def of(self, side: Side) -> list[Detachment]:
        """Those that have yet to act in this phase, with compulsory moves first."""
        return list(filter(self.is_waiting, _in_order(self.game, side)))

    def among(self, models: list[Model]) -> list[Detachment]:
        """Their living detachments, with those that have yet to act first."""

        def place(each: Detachment) -> tuple[bool, ...]:
            game = self.game
            return not self.is_waiting(each), not must_move(game, each), is_activated(game, each)

        every = dict.fromkeys(model.detachment for model in models)
        return sorted((each for each in every if each.living), key=place)
