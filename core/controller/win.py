"""The win: when it is declared, and which corrections can take it away."""

from typing import NamedTuple

from core.controller.resolution import Resolution
from core.game import due, scoring
from core.game.events import Ended, Ending, Won
from core.game.state import Books, Game, Side
from core.rules import victory
from core.text import tidy


class Lead(NamedTuple):
    """How far the winner was past the target, and past the enemy, in the winning End Phase."""

    over_target: float
    over_enemy: float


def lead(game: Game) -> Lead | None:
    """As the corrections made so far have it. None if the game is undecided."""
    if game.won_in_turn is None:
        return None
    return _lead(game, game.winner, game.after_win)


def deciding_scores(game: Game) -> tuple[float, ...]:
    """The score that the result rests on, as the corrections made since have it."""
    return tuple(_score_at_win(game, side, game.after_win) for side in game.sides)


def _lead(game: Game, index: int | None, then: Books | None) -> Lead:
    winner = game.sides[index or 0]
    score = _score_at_win(game, winner, then)
    return Lead(score - game.target, score - _score_at_win(game, game.enemy(winner), then))


def _score_at_win(game: Game, side: Side, then: Books | None) -> float:
    if then is None:
        return side.score
    cards, index = game.enemy(side).cards, side.index
    for_objectives = victory.objectives_worth(then.objectives[index], side.faction, game.scenario)
    for_cards = sum(scoring.standing(game, card, among=then.lost).worth for card in cards)
    paid = sum(card.paid for card in cards)
    by_hand_then = then.scores[index] - then.paid_to[index] - then.for_objectives[index]
    by_hand_now = side.score - paid - side.for_objectives
    # A lower score is taken first from whatever has been gained since the win.
    gained = max(0, paid - for_cards) + max(0, side.for_objectives - for_objectives)
    return round(min(by_hand_then, by_hand_now + gained) + for_cards + for_objectives, 4)


def review(resolution: Resolution, before: Lead | None) -> None:
    """Takes the win away if this correction has cost the winner the lead that it won with."""
    game = resolution.game
    if game.ended == "concession" or game.is_final or not game.has_target:
        return
    after = lead(game)
    if before is None or after is None:
        _give_back(resolution)
        return
    falls_short = after.over_target < min(0, before.over_target)
    is_caught = after.over_enemy <= 0 and after.over_enemy < before.over_enemy
    if game.drawn:
        is_caught = after.over_enemy != before.over_enemy
    if falls_short or is_caught:
        _declare(resolution, None, draw=False)


def _give_back(resolution: Resolution) -> None:
    """A result that one correction took away returns when another puts that right."""
    game, old = resolution.game, resolution.game.taken_away
    if old is None:
        return
    now, was_drawn = _lead(game, old.winner, old.books), old.winner is None
    if now.over_target >= 0 and (now.over_enemy == 0 if was_drawn else now.over_enemy > 0):
        resolution.emit(Won(old.winner, was_drawn, restored=True))
        resolution.say(f"The {'draw' if was_drawn else 'win'} of turn {old.turn} stands again")


def check(resolution: Resolution, leaving: bool = False) -> None:
    """The first result stands while the players play on. In its own End Phase it can change."""
    game = resolution.game
    if game.ended:
        # A correction after the end may change who stood ahead, or take away an earlier win.
        if game.ended != "concession" and (game.is_final or game.won_in_turn is None):
            declare_at_the_end(resolution)
        return
    if game.phase != "end" or not game.has_target or game.won_in_turn not in (None, game.turn):
        return
    held = any(side.objectives for side in game.sides)
    if due.is_anything_compulsory(game) or (held and not leaving and not game.ticked("objectives")):
        return
    scores = [side.score for side in game.sides]
    winner, draw = victory.winner(scores, game.target), victory.is_draw(scores, game.target)
    for side in game.sides:
        if _has_cleared_the_table(game, side):
            winner, draw = side.index, False
    if (winner, draw) != (game.winner, game.drawn):
        _declare(resolution, winner, draw)


def end_as_it_stands(resolution: Resolution, how: Ending) -> None:
    """A result that the target has already given stands."""
    game = resolution.game
    resolution.say(f"Turn {game.turn} was the last" if how == "turn limit" else "Time is called")
    if game.won_in_turn is not None:
        resolution.add(f"the result of turn {game.won_in_turn} stands")
    else:
        declare_at_the_end(resolution)
    resolution.emit(Ended(how))


def declare_at_the_end(resolution: Resolution) -> None:
    game = resolution.game
    scores, held = zip(*((side.score, side.objectives) for side in game.sides), strict=True)
    there_are = victory.objectives_on_the_table(game.settings.objectives)
    winner = game.scenario.winner_at_the_end(scores, held, there_are)
    if game.is_final and winner == game.winner:
        return
    side = None if winner is None else game.sides[winner]
    resolution.emit(Won(side.index if side else None, draw=side is None, final=True))
    resolution.say(
        f"{side.label} wins, {game.score_text}" if side else f"A draw, {game.score_text}"
    )
    if game.scenario.won_by == "objectives":
        resolution.add(f"{'it' if side else 'nobody'} holds every objective")


def _has_cleared_the_table(game: Game, side: Side) -> bool:
    enemy = game.enemy(side)
    if not game.scenario.casualties:
        return False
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
        resolution.say(f"{side.label} wins, {score}")
        if _has_cleared_the_table(game, side):
            resolution.add("no Necron is left on the battlefield")
    elif draw:
        resolution.emit(Won(None, draw=True))
        resolution.say(f"A draw, {score}")
    else:
        resolution.say(f"The {'draw' if game.drawn else 'win'} no longer stands: {game.score_text}")
        resolution.emit(Won(None))
