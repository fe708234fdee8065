"""In a club, calling time and any change to a result wait for the other side to agree."""

from core.controller import win
from core.game.events import Entry
from core.game.history import History
from core.game.state import Game


def _result(game: Game) -> object:
    """All that the league would take from it."""
    if not game.has_result:
        return None
    sides = [(side.players, side.faction_names) for side in game.sides]
    return game.winner, game.drawn, win.deciding_scores(game), sides


def is_needed_for(history: History, entry: Entry) -> bool:
    """A result that comes about in play, or by a side's own concession, needs none."""
    game = history.game
    before, was_over = _result(game), game.ended
    if before is None and not game.taken_away and entry.verb != "redo":
        return False
    with history.after(entry):
        if before is None:
            return game.has_result and (entry.verb == "redo" or entry.correction)
        is_turn_limit = game.ended == "turn limit" and not was_over
        return _result(game) != before or (game.ended != was_over and not is_turn_limit)
