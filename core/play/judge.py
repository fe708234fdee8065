"""Judges a command against a game, and gives the entry that it would add or a refusal."""

from collections.abc import Sequence
from contextlib import suppress

from core.errors import Refused
from core.game import reminders
from core.game.events import Entry, Rolled
from core.game.history import History
from core.play import activation, settling, win
from core.play.actions import turn
from core.play.commands import Command, Fight, Lost, Rally, Rolling, Shoot, Wound
from core.play.dice import Answer, Dice, DiceWanted, ProgramDice, StagedDice, TypedDice
from core.play.resolution import Resolution, Shelf
from core.play.verbs import verb_of
from core.rules import phases
from core.rules.phases import Phase


def judge(
    history: History,
    command: Command,
    seed: int = 0,
    answers: Sequence[Answer] | None = None,
    jump: Phase | None = None,
    shelf: Shelf | None = None,
    seat: str = "",
) -> Entry:
    """Leaves the game as it was: the entry takes effect when it is added to the history.

    `seed` serves a game that has none of its own. With `answers` the dice are taken stage
    by stage, and DiceWanted asks for the next. `jump` goes forward to that phase first.
    """
    verb = verb_of(command)
    if verb.run is None:
        return _step_back_or_on(history, verb.name)
    verb.check_not_over(history.game)
    try:
        dice = _dice(history, command, seed, answers)
        return _resolve(history, command, Resolution(history.game, dice, shelf, seat=seat), jump)
    except Refused:
        if isinstance(command, Fight | Lost | Wound | Rally | Shoot) and command.dice is not None:
            # Scripts that were written for release 1.0 keep working with the faces that it took.
            old = Resolution(history.game, TypedDice(command.dice), shelf, True, seat)
            with suppress(Refused):
                return _resolve(history, command, old, jump)
        raise


def _resolve(
    history: History, command: Command, resolution: Resolution, jump: Phase | None
) -> Entry:
    verb, game = verb_of(command), history.game
    assert verb.run
    lead = win.lead(game)
    # The log is for everyone, so no rule may see a sealed order until it is turned over.
    resolution.trail.set(game, viewer="")
    try:
        if jump in phases.later(game.phase):
            turn.go_to(resolution, jump)
        verb.check_allowed(game.phase)
        activation.reveal_for(resolution, command)
        verb.run(resolution, command)
        resolution.dice.finish()
        settling.tell_of_deaths(resolution)
        turn.take_stock(resolution)
        if resolution.is_correction:
            win.review(resolution, lead)
        win.check(resolution)
        if resolution.reminders:
            resolution.say(f"Not applied: {reminders.names(resolution.reminders)}")
        rolled = any(isinstance(event, Rolled) and not event.typed for event in resolution.events)
        if rolled and history.undone:
            resolution.say("(a fresh roll, after an undo)")
        return Entry(
            number=len(history.entries) + 1,
            verb=verb.name,
            command=resolution.recorded_as or command.text,
            turn=game.turn,
            phase=game.phase,
            log=tuple(resolution.log),
            events=tuple(resolution.events),
            correction=resolution.is_correction,
        )
    except DiceWanted as wanted:
        wanted.so_far = resolution.so_far(wanted.ask)
        raise
    finally:
        resolution.trail.unwind()


def _dice(history: History, command: Command, seed: int, answers: Sequence[Answer] | None) -> Dice:
    if isinstance(command, Rolling) and command.dice is not None:
        return TypedDice(command.dice)
    if history.setup.seed is not None:
        seed = history.setup.seed
    program = ProgramDice(seed, history.program_dice)
    return program if answers is None else StagedDice(answers, program)


def _step_back_or_on(history: History, verb: str) -> Entry:
    stack = history.done if verb == "undo" else history.undone
    if not stack:
        raise Refused(f"there is nothing to {verb}")
    line = f"{'Undone' if verb == 'undo' else 'Redone'}: {' / '.join(stack[-1].log)}"
    game = history.game
    return Entry(len(history.entries) + 1, verb, verb, game.turn, game.phase, (line,))
