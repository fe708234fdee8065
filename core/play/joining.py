"""A club's member joins a side. It is no command, as only the club may say who somebody is."""

from core.errors import Refused
from core.game.events import SITS_DOWN, Entry, SatDown, SideIndex
from core.game.history import History
from core.game.players import MOST_ON_A_SIDE
from core.game.state import Game, Side


def why_not(game: Game, side: Side, player: str) -> str:
    """Empty if the player may join that side. One who was named there has a place kept."""
    now = game.side_of(player)
    if now is side:
        return ""
    if now is not None:
        return f"{player} plays on side {now.letter.upper()}"
    if game.ended:
        return "the game is over"
    has_begun = not game.is_setting_up or side.has_orders
    if player in side.left or (game.keeps_secrets(side) and has_begun):
        return f"one of side {side.letter.upper()} must name {player} first"
    if len(side.players) >= MOST_ON_A_SIDE:
        return f"side {side.letter.upper()} has its {MOST_ON_A_SIDE} players"
    return ""


def sitting_down(history: History, index: SideIndex, player: str) -> Entry:
    game = history.game
    side = game.sides[index]
    if reason := why_not(game, side, player):
        raise Refused(reason)
    return Entry(
        len(history.entries) + 1,
        SITS_DOWN,
        f"{SITS_DOWN} {side.letter}",
        game.turn,
        game.phase,
        (f"{player} joins side {side.letter.upper()}, {side.label}",),
        (SatDown(index, player),),
    )
