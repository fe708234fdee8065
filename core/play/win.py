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
    """As the corrections made so far have it. None if the game is undecided."""
    if game.won_in_turn is None:
        return None
    winner = game.sides[game.winner or 0]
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
    if resolution.game.drawn:
        is_caught = after.over_enemy != before.over_enemy
    if falls_short or is_caught:
        _declare(resolution, None, draw=False)


def check(resolution: Resolution, leaving: bool = False) -> None:
    """The first result stands while the players play on. In its own End Phase it can change."""
    game = resolution.game
    if game.phase != "end" or game.won_in_turn not in (None, game.turn):
        return
    held = any(side.objectives for side in game.sides)
    if due.compulsory(game) or (held and not leaving and not game.ticked("objectives")):
        return
    scores = [side.score for side in game.sides]
    winner, draw = victory.winner(scores, game.target), victory.is_draw(scores, game.target)
    for side in game.sides:
        if _has_cleared_the_table(game, side):
            winner, draw = side.index, False
    if (winner, draw) != (game.winner, game.drawn):
        _declare(resolution, winner, draw)


def _has_cleared_the_table(game: Game, side: Side) -> bool:
    enemy = game.enemy(side)
    if not enemy.size or not victory.wins_on_an_empty_table(side.faction, enemy.faction):
        return False
    models = (model for card in enemy.cards for model in card.models)
    on_table = (model for model in models if not (model.condition.destroyed or model.in_reserve))
    return not any(victory.holds_the_field(model.profile) for model in on_table)


def _declare(resolution: Resolution, winner: int | None, draw: bool) -> None:
    game = resolution.game
    score = f"{game.score_text}, of {tidy(game.target)} VP"
    if winner is not None:
        side = game.sides[winner]
        resolution.emit(Won(side.index))
        resolution.say(f"{side.name} wins, {score}")
        if _has_cleared_the_table(game, side):
            resolution.add("no Necron is left on the battlefield")
    elif draw:
        resolution.emit(Won(None, draw=True))
        resolution.say(f"A draw, {score}")
    else:
        resolution.say(f"The {'draw' if game.drawn else 'win'} no longer stands: {game.score_text}")
        resolution.emit(Won(None))
