"""What the dashboard shows of the order of activations, and where it puts the cursor for it."""

from typing import NamedTuple

from core.controller import turn_order
from core.controller.machine import MACHINE
from core.game import activations
from core.game.activations import Queue
from core.game.state import Detachment, Side
from tui.dashboard.session import Session, Spot
from tui.kit.lines import Line, cut, fitting
from tui.kit.theme import side_tone

_DEEDS = {"activate": "move", "volley": "fire", "melee": "pick a fight"}
_TAKE_A_GO = ("volley", "activate", "hold", "pass", "first")
_MAY_BE_A_GO = ("next", "goto", "melee")


class Go(NamedTuple):
    wordings: tuple[str, ...] = ()  # The fullest comes first.
    tone: str = ""


def go_of(queue: Queue) -> Go:
    game = queue.game
    if (side := queue.to_act) is None:
        return Go()
    enemy, deed = game.enemy(side), _DEEDS[MACHINE[game.phase].go]
    own, other = side.letter.upper(), enemy.letter.upper()
    tone = side_tone(side.index, bold=True)
    if MACHINE[game.phase].go == "melee":
        return Go((f"{side.label} to {deed}", f"{own} to {deed}", f"{own}'s go"), tone)
    left, theirs = (len(queue.of(each)) for each in (side, enemy))
    wordings = (
        f"{side.label} to {deed}: {left} left, {enemy.label} {theirs}",
        f"{side.label} to {deed}: {left} left, {other} {theirs}",
        f"{own} to {deed}: {left} left, {other} {theirs}",
        f"{own}'s go {left}:{theirs}",
        f"{own}>",
    )
    return Go(wordings, tone)


def next_on_the_row(session: Session) -> Detachment | None:
    """On a folded company's row, nothing else says which of its detachments would act."""
    queue, models = session.queue, session.selection.models if session.selection else []
    if session.game.initiative is None or len({model.detachment for model in models}) < 2:
        return None
    return next(filter(queue.is_waiting, queue.among(models)), None)


def yet_to_act_line(waiting: list[Detachment], width: int, here: Detachment | None) -> Line:
    if here:
        name = cut(here.who.name, width - 30)
        others = f", and {len(waiting) - 1} more to act" if len(waiting) > 1 else ""
        return (
            (" Next here:", "gone"),
            (f" {name} {here.id}", "bold"),
            (cut(others, width - len(name + here.id) - 13), "gone"),
        )
    lead = "Yet to act:"
    names = [cut(each.who.name, 16) + " " + _short_id(each) for each in waiting]
    room = width - len(lead) - 2
    text = fitting(names, room, ", ")
    if text != ", ".join(names):
        text = fitting(names, room - len(f" +{len(names)}"), ", ")
        # A name may have a comma of its own, so the text's commas cannot be counted.
        shown = 1 + sum(len(", ".join(names[:end])) <= len(text) for end in range(2, len(names)))
        text += f" +{len(names) - shown}"
    return (f" {lead}", "gone"), (f" {text}", "")


def _short_id(detachment: Detachment) -> str:
    return detachment.id if len(detachment.card.detachments) > 1 else detachment.card.id


def yet_to_act(queue: Queue) -> list[Detachment]:
    """Those of the side whose go it is come first."""
    waiting = turn_order.yet_to_act(queue)
    side = queue.to_act if waiting else None
    return sorted(waiting, key=lambda each: each.card.side is not side)


def on_resuming(session: Session) -> Spot | None:
    """A game that was left between two goes opens on the next."""
    entries = session.history.entries
    return offered(session) if entries and entries[-1].verb in _TAKE_A_GO else None


def offered(session: Session) -> Spot | None:
    """The next detachment that may act, after an entry of this seat's.

    The cursor stays where it is for those who enter only casualties.
    """
    game, verb = session.game, session.history.entries[-1].verb
    if verb == "undo" and session.history.undone[-1].verb in _TAKE_A_GO:
        verb = session.history.undone[-1].verb
    is_followed = game.initiative is not None and (activations.has_orders(game) or game.goes)
    if not (verb in _TAKE_A_GO or (verb in _MAY_BE_A_GO and is_followed)):
        return None
    first = session.queue.to_act or game.enemy(session.side)
    own = game.side_of(session.player)
    sides = [first, game.enemy(first)]
    if own and _has_its_own_screen(session, game.enemy(own)):
        sides = [own]  # The enemy's goes are entered on their own screen.
    for side in sides:
        for detachment in session.queue.of(side)[:1]:
            return spot_of(detachment)
    return None


def _has_its_own_screen(session: Session, side: Side) -> bool:
    seats = session.history.recent_seats()
    return bool(side.members) or any(session.game.side_of(seat) is side for seat in seats)


def spot_of(detachment: Detachment) -> Spot:
    card = detachment.card
    address = detachment.id if len(card.detachments) > 1 else ""
    return Spot.of(card, address)
