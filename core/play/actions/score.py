"""Breaking cards, objectives and victory points."""

from core.errors import Refused
from core.game import lookup, scoring
from core.game.due import tester
from core.game.events import CardSettled, ObjectivesHeld, Scored, Ticked
from core.game.state import CardInPlay, Side
from core.play.commands import AwardVp, Objectives
from core.play.resolution import Resolution
from core.play.tokens import unquoted
from core.rules import morale, victory
from core.text import tidy


def award(resolution: Resolution, side: Side, vp: float, reason: str) -> None:
    if vp := round(vp, 4):
        resolution.emit(Scored(side.index, vp, reason))
        resolution.add(f"{tidy(vp):+} VP to {side.name}, now {resolution.game.score_text}")


def settle(resolution: Resolution) -> None:
    """Brings what each changed card has paid into line with its casualties, up or down."""
    for card in resolution.cards_to_settle.values():
        _settle(resolution, card)


def _settle(resolution: Resolution, card: CardInPlay) -> None:
    scorer = resolution.game.enemy(card.side)
    broken, wiped_out, worth = scoring.standing(resolution.game, card)
    if (broken, wiped_out, worth) == (card.broken, card.wiped_out, card.paid):
        return
    if wiped_out != card.wiped_out and (wiped_out or broken):
        news = "is wiped out" if wiped_out else "is no longer wiped out"
    elif broken != card.broken:
        news = "breaks" if broken else "is no longer broken"
    else:
        news = "has a new worth"
    owed, was_broken = worth - card.paid, card.broken
    resolution.emit(CardSettled(card.id, broken, wiped_out, worth))
    resolution.say(f"{card.label} {news}")
    award(resolution, scorer, owed, f"{card.details.name} {news}")
    if broken != was_broken:
        testing = [each for each in card.detachments if tester(each)]
        for detachment in testing:
            resolution.emit(Ticked("morale due", detachment.id, on=broken))
        if testing and broken:
            resolution.add(f"{morale.test_name(card.faction)} due")


def objectives(resolution: Resolution, command: Objectives) -> None:
    first, second = command.first, command.second
    if first + second > victory.OBJECTIVES:
        raise Refused(f"there are only {victory.OBJECTIVES} objectives")
    game = resolution.game
    resolution.say(f"Objectives held: {game.sides[0].name} {first}, {game.sides[1].name} {second}")
    for side, held in zip(game.sides, (first, second), strict=True):
        gain = victory.objectives_worth(held - side.objectives, side.faction)
        award(resolution, side, gain, "objectives")
        if held and not victory.objectives_worth(held, side.faction):
            resolution.add(f"{side.faction.name} score nothing for them")
    resolution.emit(ObjectivesHeld((first, second)))
    if game.phase == "end":
        resolution.emit(Ticked("objectives"))


def by_hand(resolution: Resolution, command: AwardVp) -> None:
    side = lookup.find_side(resolution.game, command.side)
    if not command.vp:
        raise Refused("0 VP changes nothing: give a number such as 2 or -1.5")
    reason = unquoted(command.reason)
    resolution.say(f"By hand: {reason}")
    award(resolution, side, command.vp, reason)
