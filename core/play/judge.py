"""Judges a command against a game, and gives the entry that it would add or a refusal."""

from collections.abc import Callable, Sequence

from core.errors import Refused
from core.game.events import Entry, Rolled
from core.game.history import History
from core.play.actions import (
    attacks,
    close_combat,
    corrections,
    end_phase,
    morale,
    notes,
    score,
    turn,
)
from core.play.commands import VERBS, Command
from core.play.dice import Answer, Dice, DiceWanted, ProgramDice, StagedDice, TypedDice
from core.play.resolution import Resolution
from core.rules import phases
from core.rules.phases import Phase

ACTIONS: dict[str, Callable[[Resolution, Command], None]] = {
    "next": turn.next_phase,
    "goto": turn.goto,
    "order": turn.order,
    "fired": turn.fired,
    "initiative": turn.initiative,
    "mode": turn.mode,
    "wound": attacks.wound,
    "shoot": attacks.shoot,
    "fight": close_combat.fight,
    "lost": close_combat.lost,
    "regen": end_phase.regen,
    "shields": end_phase.shields,
    "repair": end_phase.repair,
    "morale": morale.test,
    "rally": morale.test,
    "objectives": score.objectives,
    "vp": score.by_hand,
    "note": notes.note,
    "unnote": notes.unnote,
    "destroy": notes.destroy,
    "set": corrections.set_value,
    "revive": corrections.revive,
    "add": corrections.add,
    "rename": corrections.rename,
}


def judge(
    history: History,
    command: Command,
    seed: int = 0,
    answers: Sequence[Answer] | None = None,
    jump: Phase | None = None,
) -> Entry:
    """Leaves the game as it was: the entry takes effect when it is added to the history.

    `seed` serves a game that has none of its own. With `answers` the dice are taken stage
    by stage, and DiceWanted asks for the next. `jump` goes forward to that phase first.
    """
    if command.verb in ("undo", "redo"):
        return _step(history, command.verb)
    game = history.game
    program = ProgramDice(
        seed if history.setup.seed is None else history.setup.seed, history.program_dice
    )
    dice: Dice = program
    if command.dice is not None:
        dice = TypedDice(command.dice)
    elif answers is not None:
        dice = StagedDice(answers, program)
    resolution = Resolution(game, dice)
    correction = VERBS[command.verb].correction
    if command.verb == "add" and corrections.setting_up(resolution):
        correction = False
    try:
        if jump in phases.later(game.phase):
            turn.enter(resolution, jump)
        phases.check_allowed(command.verb, game.phase)
        ACTIONS[command.verb](resolution, command)
        dice.finish()
        for card in resolution.touched.values():
            score.settle(resolution, card)
        score.check_win(resolution, correcting=correction)
        rolled = any(isinstance(event, Rolled) and not event.typed for event in resolution.events)
        if rolled and history.undone:
            resolution.say("(a fresh roll, after an undo)")
        return Entry(
            number=len(history.entries) + 1,
            verb=command.verb,
            command=command.text,
            turn=game.turn,
            phase=game.phase,
            log=tuple(resolution.log),
            events=tuple(resolution.events),
            correction=correction,
        )
    except DiceWanted as wanted:
        wanted.so_far = " / ".join(resolution.log)
        raise
    finally:
        resolution.trail.unwind()


def _step(history: History, verb: str) -> Entry:
    stack = history.done if verb == "undo" else history.undone
    if not stack:
        raise Refused(f"there is nothing to {verb}")
    line = f"{'Undone' if verb == 'undo' else 'Redone'}: {' / '.join(stack[-1].log)}"
    game = history.game
    return Entry(len(history.entries) + 1, verb, verb, game.turn, game.phase, (line,))
