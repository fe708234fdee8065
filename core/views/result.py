"""A game's result and its terms, in words."""

from itertools import takewhile

from core.game.history import History, gives_a_result
from core.game.state import Game, Side
from core.text import either, plural, tidy

_HOW = {
    "concession": "by concession",
    "turn limit": "at the turn limit",
    "time": "with time called",
}


def winner(game: Game) -> Side | None:
    """A club's organiser has the last word on this, on a draw and on the scores."""
    index = game.ruling.winner if game.ruling else game.winner
    return None if index is None else game.sides[index]


def is_drawn(game: Game) -> bool:
    return game.ruling.winner is None if game.ruling else game.drawn


def scores(game: Game) -> list[str]:
    figures = game.ruling.scores if game.ruling else [side.score for side in game.sides]
    return [str(tidy(each)) for each in figures]


def result_scores(history: History) -> tuple[float, float]:
    """As the deciding turn ended, or as corrections have since put that right."""
    game = history.game
    if game.after_win is None:
        return game.sides[0].score, game.sides[1].score
    since = takewhile(lambda entry: not gives_a_result(entry), reversed(history.done))
    if not any(entry.correction for entry in since):
        return game.after_win.scores[0], game.after_win.scores[1]
    from core.controller import win

    lead = win.lead(game)
    assert lead
    ahead = round(game.target + lead.over_target, 4)
    behind = round(ahead - lead.over_enemy, 4)
    return (behind, ahead) if game.winner else (ahead, behind)


def deciding_scores(history: History) -> list[str]:
    """They leave out what playing on has scored, as the league does."""
    if history.game.ruling or not history.game.has_result:
        return scores(history.game)
    return [str(tidy(each)) for each in result_scores(history)]


def how_decided(game: Game) -> str:
    """As in 'by concession in turn 3'. It is for a game that has a result."""
    if game.ruling:
        return "by the organiser's ruling"
    when = f"in turn {game.won_in_turn}"
    if game.ended and (game.is_final or game.ended == "concession"):
        return f"{_HOW[game.ended]} {when}"
    return when


def turn_text(game: Game) -> str:
    limit = game.settings.turns
    return f"{game.turn}/{limit}" if limit else str(game.turn)


def aim(game: Game) -> str:
    """What wins."""
    if game.has_target:
        return f"{tidy(game.target)} VP to win"
    return "higher score wins" if game.scenario.won_by == "score" else "every objective wins"


def terms(game: Game) -> list[str]:
    scenario, turns = game.scenario, game.settings.turns
    told = [scenario.name, aim(game), plural(turns, "turn") if turns else ""]
    if not scenario.casualties:
        told.append("no VP for casualties")
    return list(filter(None, told))


def armies_text(side: Side) -> str:
    first, *allies = side.armies
    return either([side.told_apart(first), *allies], "and")


def players_text(game: Game, side: Side) -> str:
    return either(game.players_today(side) or [""], "and")
