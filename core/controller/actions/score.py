"""Objectives, and victory points by hand."""

from core.controller.commands import AwardVp, Objectives
from core.controller.commands.tokens import unquoted
from core.controller.resolution import Resolution
from core.controller.settling import award
from core.errors import Refused
from core.game import lookup
from core.game.events import FOR_OBJECTIVES, ObjectivesHeld, Ticked
from core.game.state import Side
from core.rules import victory


def objectives(resolution: Resolution, command: Objectives) -> None:
    game, first, second = resolution.game, command.first, command.second
    there_are = victory.objectives_on_the_table(game.settings.objectives)
    if first + second > there_are:
        raise Refused(f"there are only {there_are} objectives: 'set objectives N' changes that")
    resolution.say(
        f"Objectives held: {game.sides[0].label} {first}, {game.sides[1].label} {second}"
    )
    for side, held in zip(game.sides, (first, second), strict=True):
        pay_for_objectives(resolution, side, held)
        if held and not victory.scores_objectives(side.faction, game.scenario):
            resolution.add(f"{side.faction.name} score nothing for them")
    resolution.emit(ObjectivesHeld((first, second)))
    if game.phase == "end":
        resolution.emit(Ticked("objectives"))


def pay_for_objectives(resolution: Resolution, side: Side, held: int) -> None:
    """It goes by what was paid, which an older save may have reckoned for another faction."""
    worth = victory.objectives_worth(held, side.faction, resolution.game.scenario)
    award(resolution, side, worth - side.for_objectives, FOR_OBJECTIVES)


def by_hand(resolution: Resolution, command: AwardVp) -> None:
    side = lookup.find_side(resolution.game, command.side)
    if not command.vp:
        raise Refused("0 VP changes nothing: give a number such as 2 or -1.5")
    reason = unquoted(command.reason)
    resolution.say(f"By hand: {reason}")
    award(resolution, side, command.vp, f"{reason} by hand" if reason == FOR_OBJECTIVES else reason)
