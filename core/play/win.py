"""The win: when it is declared, and which corrections can take it away."""

from typing import NamedTuple

from core.game import due, scoring
from core.game.events import Won
from core.game.state import Game, Side
from core.play.resolution import Resolution
from core.rules import factions, victory
from core.text import tidy


class Lead(NamedTuple):
    """How far the winner was past the target, and past the enemy, in the winning End Phase."""

    over_target: float
    over_enemy: float


def lead(game: Game) -> Lead | None:
    """As the corrections made so far have it. None if nobody has won."""
    if game.winner is None:
        return None
    winner = game.sides[game.winner]
    score = _score_at_win(game, winner)
    return Lead(score - game.target, score - _score_at_win(game, game.enemy(winner)))


def _score_at_win(game: Game, side: Side) -> float:
    then = game.after_win
    if then is None:
        return side.score
    cards = game.enemy(side).cards
    held = then.objectives[side.index]
    faction_then = factions.named(then.factions[side.index])
    by_hand_then = then.scores[side.index] - then.paid_to[side.index]
    by_hand_then -= victory.objectives_worth(held, faction_then)
    by_hand_now = side.score - sum(card.paid for card in cards)
    by_hand_now -= victory.objectives_worth(side.objectives, side.faction)
    for_cards = sum(scoring.standing(game, card, among=then.lost).worth for card in cards)
    # A lower score is taken first from the VP that were added by hand after the win.
    by_hand = min(by_hand_then, by_hand_now)
    return round(by_hand + for_cards + victory.objectives_worth(held, side.faction), 4)


def review(resolution: Resolution, before: Lead | None) -> None:
    """Takes the win away if this correction has cost the winner the lead that it won with."""
    after = lead(resolution.game)
    if before is None or after is None:
        return
    falls_short = after.over_target < min(0, before.over_target)
    is_caught = after.over_enemy <= 0 and after.over_enemy < before.over_enemy
    if falls_short or is_caught:
        _declare(resolution, None)


def check(resolution: Resolution, leaving: bool = False) -> None:
    """The first win stands while the players play on. Until its End Phase is over it can change."""
    game = resolution.game
    if game.phase != "end" or game.won_in_turn not in (None, game.turn):
        return
    held = any(side.objectives for side in game.sides)
    if due.models_due(game, "regen") or (held and not leaving and not game.ticked("objectives")):
        return
    winner = victory.winner([side.score for side in game.sides], game.target)
    if winner != game.winner:
        _declare(resolution, winner)


def _declare(resolution: Resolution, winner: int | None) -> None:
    game = resolution.game
    if winner is None:
        resolution.emit(Won(None))
        resolution.say(f"The win no longer stands: {game.score_text}")
    else:
        side = game.sides[winner]
        resolution.emit(Won(side.index))
        resolution.say(f"{side.name} wins, {game.score_text}, of {tidy(game.target)} VP")
