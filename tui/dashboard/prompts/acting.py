"""A detachment's go: one key moves it, fires it or fights with it, as the phase has it."""

from collections.abc import Callable, Iterable
from functools import partial

from core.controller.commands import Melee
from core.controller.machine import MACHINE
from core.errors import Refused
from core.game import activations, lookup
from core.game.state import CardInPlay, Detachment
from core.rules.special import gunnery
from tui.dashboard import whose_go
from tui.dashboard.prompts import firing
from tui.dashboard.prompts.fight import FightPrompt
from tui.dashboard.prompts.plain import Choice, KeyPrompt, WhichPrompt, yes_or_no
from tui.dashboard.prompts.prompt import Close, Open, Outcome, Submit
from tui.dashboard.prompts.targets import TargetPrompt
from tui.dashboard.session import Selection, Session, Spot
from tui.kit.lines import Line, cut, plain

Actor = Detachment | CardInPlay  # A card with no models may still be a barrage to call in.


def _with_actor(
    deed: Callable[[Session, Actor], Outcome],
    session: Session,
    number: int,
    is_ready: Callable[[Detachment], bool] | None = None,
) -> Outcome:
    """It is the row's next detachment. A count names a card, and its detachment is asked for."""
    side = session.side
    if not number:
        models, card = session.row.models, session.card or side.cards[0]
    elif named := session.game.cards.get(f"{side.letter}{number}"):
        models, card = named.models, named
    else:
        raise Refused(f"there is no card {number}: this army has {len(side.cards)}")
    queue = session.queue.among(models)
    ready = list(filter(is_ready or session.queue.is_waiting, queue)) or queue
    if not number or len(ready) < 2:
        return deed(session, ready[0] if ready else card)

    def choice(each: Detachment) -> Choice | None:
        label = each.who.name if each in ready else ""
        return Choice(label, lambda later: deed(later, each)) if each.living else None

    return _which_of(card, dict.fromkeys(model.detachment for model in card.models), choice)


def _which_of(
    card: CardInPlay, every: Iterable[Detachment], choice: Callable[[Detachment], Choice | None]
) -> Open:
    """Each keeps its number, whichever of the others cannot be picked."""
    numbered = zip("1234567890", map(choice, every), strict=False)
    choices = {key: each for key, each in numbered if each}
    return Open(WhichPrompt(f"Which of {card.label}?", choices, card.id), Spot.of(card))


def _act(session: Session, actor: Actor) -> Outcome:
    if MACHINE[session.phase].go == "activate":
        is_away = isinstance(actor, Detachment) and all(each.in_reserve for each in actor.living)
        return Submit(f"{'arrive' if is_away else 'activate'} {actor.id}")
    if MACHINE[session.phase].go == "melee":
        return OpponentPrompt(session, actor).opened()
    return _fire(session, actor)


def _fire(session: Session, actor: Actor) -> Outcome:
    if isinstance(actor, Detachment) or actor.details.pays != "used" or actor.used:
        return firing.begin(session, actor)
    row = gunnery.row_of(actor.details)
    if row and row.call_scatter is None:
        return firing.begin(session, actor)

    def if_it_comes(later: Session) -> Outcome:
        return firing.begin(later, actor) if row and later.game.cards[actor.id].used else Close()

    choices = yes_or_no("call it in", Submit(f"call {actor.id}", then=if_it_comes), "no")
    return Open(KeyPrompt(f"Call in {actor.label}?", choices, actor.id))


def _skip(session: Session, actor: Actor) -> Outcome:
    """With nothing due, it is this detachment's go that is skipped."""
    game = session.game
    is_followed = game.initiative is not None or activations.has_orders(game)
    if not (is_followed and isinstance(actor, Detachment) and session.queue.is_waiting(actor)):
        raise Refused("nothing is due, so there is nothing to skip")
    return Submit(f"{MACHINE[game.phase].no_go} {actor.id}")


skip = partial(_with_actor, _skip)


def fire(session: Session, number: int) -> Outcome:
    is_snap = MACHINE[session.phase].fire_is_snap
    is_ready = partial(activations.may_snap_fire, session.game) if is_snap else None
    return _with_actor(_fire, session, number, is_ready)


def act(session: Session, number: int) -> Outcome:
    """The cursor follows only this screen's own goes, so it may be on the wrong army."""
    side = session.queue.to_act
    waiting = session.queue.of(side) if side and side is not session.side else []
    if number or not (side and waiting):
        return _with_actor(_act, session, number)
    choices = {
        "enter": Choice("to that army", Close(whose_go.spot_of(waiting[0]))),
        "y": Choice("this one anyway", partial(_with_actor, _act, number=0)),
    }
    return Open(KeyPrompt(f"It is {side.label}'s go.", choices))


def pass_the_rest(session: Session, _: int) -> Outcome:
    return Submit(f"pass {session.side.letter}")


def other_moves_first(session: Session, _: int) -> Outcome:
    game = session.game
    if game.initiative is None:
        raise Refused(
            f"the initiative comes first: {session.keymap.key('initiative')} rolls for it"
        )
    now = game.sides[game.goes.get("movement", game.initiative)]
    return Submit(f"first {game.enemy(now).letter}")


class OpponentPrompt(TargetPrompt):
    def __init__(self, session: Session, actor: Actor) -> None:
        card = actor if isinstance(actor, CardInPlay) else actor.card
        super().__init__(session.game.enemy(card.side), Spot.of(card))
        self._first = Selection(actor.id, actor.who.name, actor.models)

    def subject(self, session: Session) -> str:
        return self._first.address

    def picked(self, session: Session, card: CardInPlay) -> Outcome:
        """Nothing says which of a company's detachments is in contact, so that is asked."""
        prompt = FightPrompt(self._first, self.home, Melee)
        on_foot = [each for each in card.detachments if any(map(lookup.is_exposed, each.models))]
        if len(on_foot) < 2:
            return Open(prompt, Spot.of(card))

        def choice(each: Detachment) -> Choice | None:
            fight = Open(prompt, Spot.of(card, each.id, unfold=True))
            return Choice(each.who.name, fight) if each in on_foot else None

        return _which_of(card, card.detachments, choice)

    def line(self, session: Session, width: int) -> Line:
        name = cut(self._first.name, width - len(self._first.address) - 17)
        return plain(f" {name} {self._first.address} fights whom?", "bold")
