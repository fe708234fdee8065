"""Orders as their counters are turned over: one key each, and the cursor goes on by itself."""

from functools import partial

from core.controller.grammar import parse
from core.game.state import Detachment
from tui.dashboard.prompts.pick import CURSOR_ACTIONS
from tui.dashboard.prompts.plain import Choice, KeyPrompt, yes_or_no
from tui.dashboard.prompts.prompt import Close, Hints, Open, Outcome, Pass, Prompt, Stay, Submit
from tui.dashboard.session import Session, Spot
from tui.kit.editor import WAYS_OUT
from tui.kit.hints import hint_lines
from tui.kit.layout import TWO_ARMIES
from tui.kit.lines import Line, cut, plain

_ORDERS = {"f": "first-fire", "a": "advance", "c": "charge", "i": "instinct", "b": "fall-back"}


def _is_waiting(session: Session, detachment: Detachment) -> bool:
    game, side = session.game, detachment.card.side
    is_theirs = game.keeps_secrets(side) and game.side_of(session.player) is not side
    is_a_partners = game.army_of(side, session.player) not in (None, detachment.card.army)
    return game.lacks_an_order(detachment) and not (is_theirs or is_a_partners)


def _under_the_cursor(session: Session) -> Detachment | None:
    """Of a folded card's detachments, it is the first without an order."""
    models = session.selection.models if session.selection else []
    living = [each for each in dict.fromkeys(model.detachment for model in models) if each.living]
    return min(living, key=lambda each: not _is_waiting(session, each), default=None)


def _waiting(session: Session, after: Detachment | None) -> list[Detachment]:
    """The rest of this army from there on and round again, and then the other army."""
    own, other = (
        [each for card in side.cards for each in card.detachments]
        for side in (session.side, session.game.enemy(session.side))
    )
    start = own.index(after) + 1 if after in own else 0
    return [each for each in (*own[start:], *own[:start], *other) if _is_waiting(session, each)]


def _spot(detachment: Detachment) -> Spot:
    card = detachment.card
    if len(card.detachments) == 1:
        return Spot.of(card)
    return Spot.of(card, detachment.id, unfold=True)


def begin(session: Session) -> Outcome:
    here = _under_the_cursor(session)
    if not (here and _is_waiting(session, here)):
        here = next(iter(_waiting(session, here)), here)
    return Open(OrdersPrompt(), _spot(here) if here else None)


def _close(session: Session) -> Close:
    """The cursor goes to the card's own row, so that a company is folded up again."""
    return Close(session.cursor._replace(address=""))


def _go_on(session: Session, given: tuple[Detachment, ...]) -> Outcome:
    waiting = _waiting(session, given[-1])
    return Open(OrdersPrompt(given), _spot(waiting[0])) if waiting else _close(session)


class OrdersPrompt(Prompt):
    follows_cursor = True

    outlives_refusal = True

    def __init__(self, given: tuple[Detachment, ...] = ()) -> None:
        super().__init__()
        self._given = given

    def subject(self, session: Session) -> str:
        here = _under_the_cursor(session)
        return here.id if here else ""

    def press(self, session: Session, key: str) -> Outcome:
        action, here = session.keymap.action(key), _under_the_cursor(session)
        if key in (*WAYS_OUT, "backspace", "enter"):
            return _close(session)
        if key in _ORDERS and here:
            then = partial(_go_on, given=(*self._given, here))
            return Submit(f"order {here.id} {_ORDERS[key]}", then=then)
        if key in _ORDERS:
            return Stay("There is nobody on this row to take an order.")
        if action == "skip" and (waiting := _waiting(session, here)):
            return Stay(cursor=_spot(waiting[0]))
        if action == "undo" and self._given:
            back = Open(OrdersPrompt(self._given[:-1]), _spot(self._given[-1]))
            # The other side may be giving its orders too, and the last entry may be theirs.
            is_ours = session.history.done and not session.is_anothers(session.history.done[-1])
            command = "undo" if is_ours else f"order {self._given[-1].id} none"
            return Submit(command, then=lambda _: back)
        if action in (*CURSOR_ACTIONS, "other-army") or key.isdigit():
            return Pass(key)
        return Pass(key, closing=True) if action in ("next", "undo") else Stay()

    def line(self, session: Session, width: int) -> Line:
        here = _under_the_cursor(session)
        left = f" ({len(_waiting(session, here))} without)"
        name = cut(here.label if here else "nobody", max(4, width - len(left) - 12))
        return (*plain(f" Order for {name}", "bold"), (left, ""))

    def detail(self, session: Session, width: int) -> list[Line]:
        """A phone's line of hints has no room for every order."""
        return hint_lines(_ORDERS.items(), width, 2) if width < TWO_ARMIES else []

    def hints(self, session: Session) -> Hints:
        orders = list(_ORDERS.items())
        others = session.keymap.hints("skip", "undo")
        return [*orders[:3], *others, *orders[3:], ("Esc", "done")]


def reveal(session: Session) -> Outcome:
    """Of a folded card's detachments, the player says which is activated."""
    game = session.game
    on_the_row = dict.fromkeys(model.detachment for model in session.row.models)
    sealed = [each for each in on_the_row if each.living and game.is_sealed(each)]
    if len(sealed) < 2 or game.is_hidden(sealed[0]):
        return Submit(f"reveal {session.row.address}")
    choices = {
        each.id.partition("/")[2]: Choice(each.name, Submit(f"reveal {each.id}")) for each in sealed
    }
    choices = {"a": Choice("all", Submit(f"reveal {session.row.address}")), **choices}
    return Open(KeyPrompt(f"Reveal which of {session.row.name}?", choices, session.row.address))


def reveal_all(session: Session) -> Outcome:
    side = session.game.side_of(session.player) or session.side
    session.preview(parse(f"reveal {side.letter}"), ())
    choices = yes_or_no("reveal", Submit(f"reveal {side.letter}"), "keep sealed")
    army = session.game.army_of(side, session.player) or side.label
    return Open(KeyPrompt(f"Reveal every order of {army}?", choices))
