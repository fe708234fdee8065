"""How events change a game. Each change leaves a trail, and undo walks back along it."""

from typing import Any, assert_never

from msgspec.structs import replace

from core.army.model import Card, check_size
from core.game import events
from core.game.events import Event, Setup
from core.game.state import (
    UNHARMED,
    Books,
    CardInPlay,
    Decided,
    Detachment,
    Drawn,
    FailedTest,
    Game,
    Model,
    Side,
    muster,
    of_transports,
)
from core.rules.special import mobs

_ABSENT = object()
_FOR_ONE_TURN = ("medic", "mechanic", "point defence", "lanced", "dice fired", "powers")


class Trail:
    """The old value of everything that some events changed."""

    __slots__ = ("_steps",)

    def __init__(self) -> None:
        # A step is a target, a key and a value in a row: a tuple for each would slow a long replay.
        self._steps: list[Any] = []

    def set(self, target: object, **values: object) -> None:
        for name, value in values.items():
            self._steps += target, name, getattr(target, name)
            setattr(target, name, value)

    def set_one(self, target: object, name: str, value: object) -> None:
        """As `set`, and twice as quick, for the events that make up most of a long save."""
        self._steps += target, name, getattr(target, name)
        setattr(target, name, value)

    def put(self, table: dict[Any, Any], key: object, value: object = _ABSENT) -> None:
        """Sets a key, or with no value removes it."""
        if (old := table.get(key, _ABSENT)) is not value:
            self._steps += table, key, old
            if value is _ABSENT:
                del table[key]
            else:
                table[key] = value

    def mark(self) -> int:
        return len(self._steps)

    def unwind(self, mark: int = 0) -> None:
        steps = self._steps
        while len(steps) > mark:
            old, key, target = steps.pop(), steps.pop(), steps.pop()
            if not isinstance(target, dict):
                setattr(target, key, old)
            elif old is _ABSENT:
                del target[key]
            else:
                target[key] = old


def new_game(setup: Setup) -> Game:
    game, unneeded = Game(setup), Trail()
    for side, army in zip(game.sides, setup.armies, strict=True):
        side.templates.update((template.name, template) for template in army.templates)
        for card in army.cards:
            _add_card(game, side, card, 0, unneeded)
        for in_play in side.cards:
            _link(game, in_play, unneeded)
    for key in setup.in_reserve:
        for model in game.cards[key].models:
            model.in_reserve = True
    _compare_names(game, unneeded)
    return game


def _compare_names(game: Game, trail: Trail) -> None:
    first, second = game.sides
    for side in game.sides:
        trail.set(side, has_twin=first.name.casefold() == second.name.casefold())


def apply(game: Game, event: Event, trail: Trail) -> None:
    # The commonest come first, as plain tests are quicker than the patterns that follow.
    if isinstance(event, events.ModelChanged):
        _change_model(game, game.models[event.model], event, trail)
    elif isinstance(event, events.Ordered):
        for key in event.detachments:
            _give_order(game, game.detachments[key], event, trail)
    elif isinstance(event, events.PhaseBegan):
        trail.set_one(game, "phase", event.phase)
    elif not isinstance(event, events.Rolled):
        _apply_another(game, event, trail)


def _apply_another(game: Game, event: Event, trail: Trail) -> None:
    match event:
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
            trail.set_one(side, "score", round(side.score + event.vp, 4))
            if event.reason == events.FOR_OBJECTIVES:
                trail.set(side, for_objectives=side.for_objectives + event.vp)
        case events.ObjectivesHeld():
            for side, held in zip(game.sides, event.held, strict=True):
                trail.set(side, objectives=held)
        case events.Ticked():
            if event.what == "morale due" and event.subject not in game.detachments:
                raise KeyError(event.subject)
            trail.put(game.ticks, (event.what, event.subject), event.on)
        case events.Counted():
            trail.put(game.counts, (event.what, event.subject), event.count)
        case events.InitiativeWon():
            trail.set(game, initiative=event.side)
        case events.ToAct():
            trail.put(game.goes, event.phase, event.side)
        case events.Won():
            _decide(game, event, trail)
        case events.ProfileChanged():
            for key in event.models:
                trail.set(game.models[key], profile=event.profile)
                trail.set(game.models[key].side, memo={})
        case events.CardChanged():
            card = game.cards[event.card]
            dearer = event.details.points - card.details.points
            trail.set(card.side, points=card.side.points + dearer, memo={})
            trail.set(card, details=event.details)
            _link(game, card, trail)
        case events.CardAdded():
            _add_card(game, game.sides[event.side], event.card, event.number, trail)
        case events.CardRemoved():
            _remove_card(game, game.cards[event.card], trail)
        case events.CardUsed():
            trail.set(game.cards[event.card], used=event.used)
        case events.Boarded():
            transport = None if event.transport is None else game.models[event.transport]
            for key in event.models:
                _board(game, game.models[key], transport, trail)
        case events.Wrecked():
            trail.put(game.wrecks, game.models[event.model].id, event.tsm)
        case events.BlastsDue():
            trail.put(game.blasts, event.source, event.blasts)
        case events.StructureChanged():
            _change_structure(game, event, trail)
        case events.Entered():
            inside = event.structure and game.structures[event.structure].id
            for key in event.models:
                trail.set(game.models[key], inside=inside)
        case events.Reserved():
            for key in event.models:
                trail.set(game.models[key], in_reserve=event.in_reserve, inside="")
        case events.ArmyChanged():
            trail.set(game.sides[event.side], name=event.name, faction_name=event.faction, memo={})
            _compare_names(game, trail)
        case events.DetachmentRenamed():
            trail.set(game.detachments[event.detachment], name=event.name)
        case events.SettingsChanged():
            trail.set(game, settings=event.settings)
        case events.UsualTargetMoved():
            trail.set(game, usual_target=event.target)
        case events.TemplateGiven():
            trail.put(game.sides[event.side].templates, event.template.name, event.template)
        case events.Sealed():
            for key in event.detachments:
                trail.set(game.detachments[key].card.side, has_orders=True)
                trail.put(game.sealed, key, True)
                trail.put(game.orders, key)
                trail.put(game.orders, of_transports(key))
        case events.Ended():
            trail.set(game, ended=event.how)
        case events.PlayersNamed():
            trail.set(game.sides[event.side], named=event.players, left=event.left)
        case events.SatDown():
            trail.set(game.sides[event.side], seated=(*game.sides[event.side].seated, event.player))
        case events.Began() | events.Lapsed():
            for key in event.models:
                _change_what_lasts(game, game.models[key], event, trail)
        case events.Drew():
            number, name = len(game.drawn_cards), "" if event.is_secret else event.card
            drawn = Drawn(number, event.side, event.deck, name, game.turn, event.lent)
            trail.set(game, drawn_cards=(*game.drawn_cards, drawn))
            trail.put(game.face_down_cards, number, event.card)
        case events.Parted():
            cards = list(game.drawn_cards)
            name = event.card or cards[event.number].name
            cards[event.number] = cards[event.number]._replace(
                name=name, state=event.how, turn=game.turn
            )
            trail.set(game, drawn_cards=tuple(cards))
        case events.Ruled():
            trail.set(game, ruling=event.ruling)
        case events.Asked():
            trail.set(game, request=event)
        case events.ModelChanged() | events.Ordered() | events.PhaseBegan() | events.Rolled():
            apply(game, event, trail)
        case _:
            assert_never(event)


def _change_what_lasts(
    game: Game, model: Model, event: events.Began | events.Lapsed, trail: Trail
) -> None:
    kept = tuple(each for each in game.lasting.get(model.id, ()) if each.name != event.name)
    if isinstance(event, events.Began):
        trail.put(game.lasting, model.id, (*kept, event))
    elif kept:
        trail.put(game.lasting, model.id, kept)
    else:
        trail.put(game.lasting, model.id)


def _decide(game: Game, event: events.Won, trail: Trail) -> None:
    turn: int | None = game.turn
    books, taken_away = None, None
    if event.restored and game.taken_away:
        _, turn, books = game.taken_away
    elif event.side is None and not event.draw:
        turn = None
        if game.after_win and game.won_in_turn:
            taken_away = Decided(game.winner, game.won_in_turn, game.after_win)
    trail.set(game, winner=event.side, drawn=event.draw, won_in_turn=turn)
    trail.set(game, after_win=books, taken_away=taken_away, is_final=event.final)


def _change_model(game: Game, model: Model, event: events.ModelChanged, trail: Trail) -> None:
    before, after = model.condition, event.condition
    if after.status != before.status:
        if "destroyed" in (after.status, before.status):
            lost = 1 if after.status == "destroyed" else -1
            card = model.card
            trail.set_one(card, "lost", card.lost + lost)
            trail.set_one(card.side, "lost", card.side.lost + lost)
            if game.wrecks:
                trail.put(game.wrecks, model.id)
            if game.blasts and lost < 0:
                trail.put(game.blasts, model.id)
        if after.status == "damaged" and event.cause != "correction":
            trail.put(game.ticks, ("damaged", model.id), True)
    trail.set_one(model, "condition", after)
    trail.put(game.changes, len(game.changes), event)
    _mark(game, model, trail)


def _mark(game: Game, model: Model, trail: Trail) -> None:
    if model.condition.destroyed or (model.condition == UNHARMED and not model.notes):
        trail.put(game.marked, model.id)
    else:
        trail.put(game.marked, model.id, model)


def _give_order(game: Game, detachment: Detachment, event: events.Ordered, trail: Trail) -> None:
    side, before = detachment.card.side, game.open_order(detachment)
    # A sealed order waits under a failed break test, in case that is taken back.
    if game.sealed and not (event.break_test or detachment.id in game.failed_break_tests):
        trail.put(game.sealed, detachment.id)
    if event.break_test:
        trail.put(game.failed_break_tests, detachment.id, FailedTest(game.turn, before))
    elif game.failed_break_tests:
        trail.put(game.failed_break_tests, detachment.id)
    if event.order == "fall-back" and before != "fall-back":
        trail.put(game.fell_back_in, detachment.id, game.turn)
    trail.put(game.orders, detachment.id, event.order)
    if event.transports:
        trail.put(game.orders, of_transports(detachment.id), event.transports)
    else:
        trail.put(game.orders, of_transports(detachment.id))
    if event.order in ("first-fire", "advance", "charge") and not side.has_orders:
        trail.set_one(side, "has_orders", True)


def _board(game: Game, model: Model, transport: Model | None, trail: Trail) -> None:
    if left := model.aboard:
        trail.set(left, passengers=tuple(each for each in left.passengers if each is not model))
        if not left.passengers:
            trail.put(game.wrecks, left.id)
    trail.set(model, aboard=transport, inside="")
    if transport:
        trail.set(transport, passengers=(*transport.passengers, model))


def _change_structure(game: Game, event: events.StructureChanged, trail: Trail) -> None:
    """The table is replaced whole, so that undo keeps its order."""
    if event.structure:
        trail.set(game, structures=game.structures | {event.id: event.structure})
        trail.set(game, last_structure=max(game.last_structure, event.structure.number))
    else:
        trail.set(game, structures={k: v for k, v in game.structures.items() if k != event.id})
    if not (event.structure and event.structure.fallen):
        trail.put(game.blasts, event.id)


def _begin_turn(game: Game, turn: int, trail: Trail) -> None:
    if game.won_in_turn is not None and game.after_win is None:
        trail.set(game, after_win=Books.of(game))
    falling_back = {key: order for key, order in game.orders.items() if order == "fall-back"}
    failed = {key: test for key, test in game.failed_break_tests.items() if key in falling_back}
    counts = {key: count for key, count in game.counts.items() if key[0] not in _FOR_ONE_TURN}
    trail.set(game, turn=turn, orders=falling_back, failed_break_tests=failed, counts=counts)
    trail.set(game, last_opponents=game.opponents, opponents={}, ticks={}, sealed={})
    trail.set(game, last_initiative=game.initiative, initiative=None, goes={}, blasts={})
    ahead = (side.index for side in game.sides if side.score > game.enemy(side).score)
    trail.set(game, ahead=next(ahead, None))
    for side in game.sides:
        trail.set(side, has_orders=False)
    for model in list(game.marked.values()):
        if (condition := replace(model.condition, rolled_for=0, mended=False)) != model.condition:
            trail.set(model, condition=condition)
            _mark(game, model, trail)


def _add_card(game: Game, side: Side, card: Card, number: int, trail: Trail) -> None:
    check_size(side.size + card.size, len(side.cards) + 1)
    in_play = muster(side, card, number or side.last_number + 1)
    if in_play.id in game.cards:
        raise LookupError(f"there is a card {in_play.id} already")
    last = max(side.last_number, in_play.number)
    trail.set(side, cards=(*side.cards, in_play), last_number=last, memo={})
    trail.set(side, size=side.size + card.size, points=side.points + card.points)
    trail.put(game.cards, in_play.id, in_play)
    for detachment in in_play.detachments:
        trail.put(game.detachments, detachment.id, detachment)
    for model in in_play.models:
        trail.put(game.models, model.id, model)


def _link(game: Game, card: CardInPlay, trail: Trail) -> None:
    """Makes the card's company the one that its details name."""
    company = game.cards[f"{card.side.letter}{card.details.joins}"] if card.details.joins else None
    if company is card.company:
        return
    if left := card.company:
        trail.set(left, joined=tuple(each for each in left.joined if each is not card))
        if card.models and not card.detachments:
            _leave_mobs(game, card, left, trail)
    trail.set(card, company=company)
    if company:
        trail.set(company, joined=(*company.joined, card))
        if card.details.in_mobs and company.details.in_mobs:
            _join_mobs(game, card, company, trail)


def _join_mobs(game: Game, card: CardInPlay, clan: CardInPlay, trail: Trail) -> None:
    """Its models swell the clan's Mob of their type, or begin one [Orks 4]."""
    for own in card.detachments:
        mob = next((each for each in clan.detachments if mobs.are_one(each.name, own.name)), None)
        if mob is None:
            number = 1 + max((int(e.id.partition("/")[2]) for e in clan.detachments), default=0)
            mob = Detachment(f"{clan.id}/{number}", own.name, clan)
            trail.set(clan, detachments=[*clan.detachments, mob])
            _list_detachment(game, mob, own, trail)
        trail.set(mob, models=[*mob.models, *own.models])
        for model in own.models:
            trail.set(model, detachment=mob)
        _strike_off(game, own, trail)
    trail.set(card, detachments=[])


def _leave_mobs(game: Game, card: CardInPlay, clan: CardInPlay, trail: Trail) -> None:
    for own in card.mustered:
        mob = own.models[0].detachment
        _list_detachment(game, own, mob, trail)
        for model in own.models:
            trail.set(model, detachment=own)
        trail.set(mob, models=[model for model in mob.models if model.detachment is mob])
        if not mob.models:
            trail.set(clan, detachments=[each for each in clan.detachments if each is not mob])
            _strike_off(game, mob, trail)
    trail.set(card, detachments=list(card.mustered))


def _list_detachment(game: Game, new: Detachment, was: Detachment, trail: Trail) -> None:
    """Its models keep the order that they had."""
    trail.put(game.detachments, new.id, new)
    if was.id in game.orders:
        trail.put(game.orders, new.id, game.orders[was.id])
    if was.id in game.fell_back_in:
        trail.put(game.fell_back_in, new.id, game.fell_back_in[was.id])


def _strike_off(game: Game, detachment: Detachment, trail: Trail) -> None:
    for table in (game.detachments, game.orders, game.sealed, game.failed_break_tests):
        trail.put(table, detachment.id)
    trail.put(game.orders, of_transports(detachment.id))


def _remove_card(game: Game, card: CardInPlay, trail: Trail) -> None:
    """The tables are replaced whole, so that undo puts the card back in its place in them."""
    side = card.side
    trail.set(side, cards=tuple(each for each in side.cards if each is not card), memo={})
    trail.set(side, size=side.size - len(card.models), lost=side.lost - card.lost)
    trail.set(side, points=side.points - card.details.points)
    gone = {card.id, *(each.id for each in card.detachments), *(each.id for each in card.models)}
    for name in (
        "cards",
        "detachments",
        "models",
        "marked",
        "orders",
        "sealed",
        "wrecks",
        "blasts",
        "lasting",
    ):
        kept = {key: value for key, value in getattr(game, name).items() if key not in gone}
        trail.set(game, **{name: kept})
