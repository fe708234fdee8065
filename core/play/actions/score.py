"""Breaking cards, victory points and the win."""

from core.army.notation import decimal, whole
from core.errors import Refused
from core.game import lookup
from core.game.due import models_due, tester
from core.game.events import CardSettled, ObjectivesHeld, Scored, Ticked, Won
from core.game.state import CardInPlay, Game, Side
from core.play.commands import Command, unquoted
from core.play.resolution import Resolution
from core.rules import morale, victory
from core.text import tidy


def score_text(game: Game) -> str:
    return " : ".join(str(tidy(side.score)) for side in game.sides)


def award(resolution: Resolution, side: Side, vp: float, reason: str) -> None:
    if vp := round(vp, 4):
        resolution.emit(Scored(side.index, vp, reason))
        resolution.add(f"{tidy(vp):+} VP to {side.name}, now {score_text(resolution.game)}")


def settle(resolution: Resolution, card: CardInPlay) -> None:
    """Brings what a card has paid into line with its casualties, up or down."""
    scorer = resolution.game.enemy(card.side)
    broken = bool(card.models) and card.to_break == 0
    wiped_out = bool(card.models) and card.lost == len(card.models)
    worth = victory.card_worth(card.details.vp, broken, wiped_out, scorer.faction)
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


def check_win(resolution: Resolution, leaving: bool = False, correcting: bool = False) -> None:
    """The first win stands while the players play on, unless a correction takes it away."""
    game = resolution.game
    if game.winner is not None and correcting and game.sides[game.winner].score < game.target:
        winner = None
    elif game.phase != "end" or game.won_in_turn not in (None, game.turn):
        return
    else:
        held = any(side.objectives for side in game.sides)
        if models_due(game, "regen") or (held and not leaving and not game.ticked("objectives")):
            return
        winner = victory.winner([side.score for side in game.sides], game.target)
    if winner == game.winner:
        return
    resolution.emit(Won(None if winner is None else game.sides[winner].index))
    if winner is None:
        resolution.say(f"The win no longer stands: {score_text(game)}")
    else:
        resolution.say(
            f"{game.sides[winner].name} wins, {score_text(game)}, of {tidy(game.target)} VP"
        )


def objectives(resolution: Resolution, command: Command) -> None:
    first, second = (whole(name, 0, victory.OBJECTIVES) for name in command.names)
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


def by_hand(resolution: Resolution, command: Command) -> None:
    side = lookup.find_side(resolution.game, command.names[0])
    vp = decimal(command.names[1], -1000, 1000)
    if not vp:
        raise Refused("0 VP changes nothing: give a number such as 2 or -1.5")
    reason = unquoted(command.rest)
    resolution.say(f"By hand: {reason}")
    award(resolution, side, vp, reason)
