"""A game's result and its terms, in words."""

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
