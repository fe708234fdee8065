"""Moving through the turn: phases, initiative, and the two ways for the players to end a game."""

from collections.abc import Callable
from typing import Any, cast

from msgspec.structs import replace

from core.controller import commands, machine, phase_changes, settling, win
from core.controller.actions import end_phase, titans
from core.controller.commands import Command, Concede, Finish, Goto, Initiative, Mode, Next
from core.controller.resolution import Resolution
from core.errors import Refused
from core.game import counters, lookup
from core.game.events import Counted, DiceMode, Ended, InitiativeWon, SettingsChanged, Won
from core.game.state import Side
from core.rules import orders
from core.rules.wounds import Die
from core.text import choose, either

_COMPULSORY: dict[str, tuple[Callable[[Resolution, Any], None], Callable[[str], Command]]] = {
    "burn": (titans.burn, commands.Burn),
    "repair": (end_phase.repair, commands.Repair),
    "legs": (titans.legs, commands.Legs),
    "regen": (end_phase.regen, commands.Regen),
}


def next_phase(resolution: Resolution, command: Next) -> None:
    for _ in range(command.times):
        if resolution.game.ended:
            return
        if resolution.is_judged_again and resolution.game.phase == "end":
            # A mending may call for a roll that nobody made, and no entry can be put in for it.
            _make_compulsory_rolls(resolution)
        machine.advance(resolution)


def goto(resolution: Resolution, command: Goto) -> None:
    phase, now = command.phase, resolution.game.phase
    if phase not in (ahead := machine.later(now)):
        way = f"choose {either(ahead)}" if ahead else "'next' begins the next turn"
        raise Refused(f"'goto' only goes forward in a turn, and this is {now}: {way}")
    machine.go_to(resolution, phase)


def _make_compulsory_rolls(resolution: Resolution) -> None:
    while steps := machine.compulsory(resolution.game):
        run, roll = _COMPULSORY[steps[0].verb]
        run(resolution, roll(steps[0].subject))
        settling.take_stock(resolution)


def finish(resolution: Resolution, command: Finish) -> None:
    """The End Phase's compulsory rolls come before any result [Core 31]."""
    _make_compulsory_rolls(resolution)
    phase_changes.end_phase(resolution)
    win.end_as_it_stands(resolution, "time")


def concede(resolution: Resolution, command: Concede) -> None:
    game = resolution.game
    side = lookup.find_side(game, command.side)
    resolution.player.check_acts_for(game, side, "concede for it")
    if game.won_in_turn is not None:
        raise Refused(f"the game was decided in turn {game.won_in_turn}: 'finish' closes it")
    resolution.emit(Ended("concession"))
    resolution.emit(Won(game.enemy(side).index))
    resolution.say(f"{side.label} concedes")
    resolution.say(f"{game.enemy(side).label} wins by concession, at {game.score_text}")


def initiative(resolution: Resolution, command: Initiative) -> None:
    game = resolution.game
    resolution.begin(None, "Initiative")
    winner: int | None = None
    if command.side is not None:
        winner = lookup.find_side(game, command.side).index
    bonuses = [_initiative_bonus(resolution, command, side) for side in game.sides]
    while winner is None:
        first, second = map(_initiative_score, (resolution, resolution), game.sides, bonuses)
        winner = orders.initiative(first, second, game.last_initiative)
        if first == second:
            resolution.add("a tie is rolled again" if winner is None else "a tie changes hands")
    resolution.add(f"{game.sides[winner].label} has it and chooses who goes first")
    if game.phase == "orders":
        phase_changes.call_for_hive_mind_tests(resolution)
    resolution.emit(InitiativeWon(game.sides[winner].index))


def _initiative_bonus(resolution: Resolution, command: Initiative, side: Side) -> int:
    bonus = counters.initiative_bonus(resolution.game, side)
    if command.bonus not in (side.letter, "both"):
        return bonus
    if not counters.can_seize_initiative(resolution.game, side):
        raise Refused(f"{side.label} has no bonus to its initiative left to spend")
    resolution.emit(Counted("initiative bonus", side.letter, 1))
    return bonus + 1


def _initiative_score(resolution: Resolution, side: Side, bonus: int) -> int:
    name = f"{side.label} (D6 {bonus:+})" if bonus else side.label
    return resolution.roll(side, "initiative", Die("initiative", 6, name), 1)[0] + bonus


def mode(resolution: Resolution, command: Mode) -> None:
    dice = cast(DiceMode, choose("dice mode", command.mode, ("table", "program")))
    resolution.emit(SettingsChanged(replace(resolution.game.settings, dice=dice)))
    resolution.say("The players roll the dice" if dice == "table" else "The program rolls the dice")
