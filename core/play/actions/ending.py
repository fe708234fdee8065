"""The end of play: a concession, the turn limit, or time called."""

from core.errors import Refused
from core.game import due, lookup
from core.game.events import Ended, Ending, Won
from core.play import settling, win
from core.play.commands import Concede, Finish
from core.play.resolution import Resolution
from core.text import either


def concede(resolution: Resolution, command: Concede) -> None:
    game = resolution.game
    side = lookup.find_side(game, command.side)
    if game.won_in_turn is not None:
        raise Refused(f"the game was decided in turn {game.won_in_turn}: 'finish' closes it")
    resolution.emit(Ended("concession"))
    resolution.emit(Won(game.enemy(side).index))
    resolution.say(f"{side.label} concedes")
    resolution.say(f"{game.enemy(side).label} wins by concession, at {game.score_text}")


def finish(resolution: Resolution, command: Finish) -> None:
    end_as_it_stands(resolution, "time")


def end_as_it_stands(resolution: Resolution, how: Ending) -> None:
    """A result that the target has already given stands."""
    game = resolution.game
    resolution.say(f"Turn {game.turn} was the last" if how == "turn limit" else "Time is called")
    if undecided := [each for each in due.models_due(game, "regen") if each.condition.collapsed]:
        names = either((model.label for model in undecided), "and")
        resolution.add(f"collapsed, and so not lost: {names}")
    if leaving := settling.yet_to_phase_out(game):
        resolution.add(f"not phased out: {either((card.label for card in leaving), 'and')}")
    if game.won_in_turn is not None:
        resolution.add(f"the result of turn {game.won_in_turn} stands")
    else:
        win.declare_at_the_end(resolution)
    resolution.emit(Ended(how))
