"""In a club, calling time, a mending and any change to a result need the other side to agree."""

from core.controller import win
from core.game.events import Entry
from core.game.history import History
from core.game.state import Game
from core.text import quoted


def _result(game: Game) -> object:
    """All that the league would take from it."""
    if not game.has_result:
        return None
    sides = [(side.players, side.faction_names) for side in game.sides]
    return game.winner, game.drawn, win.deciding_scores(game), sides


def wish_for(history: History, entry: Entry) -> str:
    """The words that follow "asks to". They are empty for an entry that needs no consent."""
    if entry.is_a_mending:
        return f"mend the log with {quoted(entry.command)}"
    if entry.about and (mending := history.entries[entry.about - 1]).is_a_mending:
        return f"{entry.verb} {quoted(mending.command)}"
    if _changes_the_result(history, entry):
        return f"change the result with {quoted(entry.command)}"
    return ""


def _changes_the_result(history: History, entry: Entry) -> bool:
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
