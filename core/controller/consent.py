"""In a club, calling time, a mending and any change to a result need the other side to agree."""

from math import inf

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


def _record(game: Game) -> object:
    """What the report and the cards' records would say of it besides."""
    cards = [(card.details.name, card.details.points) for card in game.cards.values()]
    return game.turn, game.target, [side.name for side in game.sides], cards


def _terms(game: Game) -> tuple[float, float]:
    """How far off its end is: the target, and the turns that are left."""
    return game.target, (game.settings.turns or inf) - game.turn


def _hastens_the_end(history: History, entry: Entry) -> bool:
    """That is to call time by another name. While the score is level, it favours nobody."""
    game = history.game
    if not entry.correction or game.has_result or len({side.score for side in game.sides}) == 1:
        return False
    before = _terms(game)
    with history.after(entry):
        return any(now < then for now, then in zip(_terms(game), before, strict=True))


def wish_for(history: History, entry: Entry) -> str:
    """The words that follow "asks to". They are empty for an entry that needs no consent."""
    if entry.is_a_mending:
        return f"mend the log with {quoted(entry.command)}"
    if entry.about and (mending := history.entries[entry.about - 1]).is_a_mending:
        return f"{entry.verb} {quoted(mending.command)}"
    if _changes_the_result(history, entry):
        return f"change the result with {quoted(entry.command)}"
    if _hastens_the_end(history, entry):
        return f"shorten the game with {quoted(entry.command)}"
    return ""


def _changes_the_result(history: History, entry: Entry) -> bool:
    """A result that comes about in play, or by a side's own concession, needs none."""
    game = history.game
    before, was_over = _result(game), game.ended
    if before is None and not game.taken_away and entry.verb != "redo":
        return False
    record = _record(game)
    with history.after(entry):
        if before is None:
            return game.has_result and (entry.verb == "redo" or entry.correction)
        if (was_over or entry.correction) and _record(game) != record:
            return True
        is_turn_limit = game.ended == "turn limit" and not was_over
        return _result(game) != before or (game.ended != was_over and not is_turn_limit)
