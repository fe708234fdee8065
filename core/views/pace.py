"""How long this game's turns take, and whether there is time for another."""

from core.game.events import TurnBegan
from core.game.history import History

LONGEST_PAUSE = 2 * 3600  # After more seconds than this, the game had been put away.


def _seconds_by_turn(history: History, now: float) -> list[float]:
    """The last is the turn in hand."""
    turns, last = [0.0], 0.0
    for time, events in (*((entry.time, entry.events) for entry in history.done), (now, ())):
        if last and 0 < time - last <= LONGEST_PAUSE:
            turns[-1] += time - last
        last = time
        if any(isinstance(event, TurnBegan) for event in events):
            turns.append(0)
    return turns


def another_turn_fits(history: History, now: float, seconds_left: float) -> bool | None:
    """Whether this turn and one more can end in time. None until a turn has been played."""
    *finished, so_far = _seconds_by_turn(history, now)
    if not any(finished):
        return None
    pace = sum(finished) / len(finished)
    rest_of_this = 0 if history.game.phase == "end" else max(0, pace - so_far)
    return rest_of_this + pace <= seconds_left
