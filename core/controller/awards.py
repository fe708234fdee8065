"""The VP that some forces' rules give as each turn ends."""

from core.controller import settling
from core.controller.resolution import Resolution
from core.factions.vocabulary.rule import Award
from core.game.events import Counted
from core.game.state import Game, Side
from core.rules import classes
from core.rules.special import rows

_QUARTERS = 4  # A count is a whole number, and VP come in quarters.


def give(resolution: Resolution) -> None:
    game = resolution.game
    for side in game.sides:
        for row in filter(None, (rows.named(rule.name) for rule in side.rules)):
            if row.award and (vp := row.award.vp * _earned(resolution, side, row.award)):
                resolution.begin(None, row.name)
                to = side if row.award.to == "itself" else game.enemy(side)
                settling.award(resolution, to, vp, row.name)


def _earned(resolution: Resolution, side: Side, award: Award) -> float:
    game = resolution.game
    if award.for_each == "turn after the second":
        return game.turn > 2
    if award.for_each == "Fall Back":
        own = (each for card in side.cards if not card.details.ally for each in card.detachments)
        return sum(game.open_order(each) == "fall-back" for each in own if each.living)
    key, total = f"{side.letter} {award.for_each}", round(_QUARTERS * _so_far(game, side, award))
    if more := total - game.counted("awarded", key):
        resolution.emit(Counted("awarded", key, total))
    return more / _QUARTERS


def _so_far(game: Game, side: Side, award: Award) -> float:
    if award.for_each == "wipe-out":
        return sum(not each.living for card in game.enemy(side).cards for each in card.detachments)
    own = (card for card in side.cards if card.models and not card.details.ally)
    return sum(card.paid for card in own if classes.of(card.models[0].profile).is_giant)
