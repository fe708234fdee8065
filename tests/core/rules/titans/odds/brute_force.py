"""The chance of destruction, found by playing every sequence of dice through the real game."""

from collections import defaultdict
from fractions import Fraction
from itertools import product

from core.controller.dice import Answer, DiceWanted
from core.controller.grammar import parse
from core.controller.phase_controller import PhaseController
from core.game import due
from core.game.apply import Trail, apply
from core.game.events import ModelChanged, PhaseBegan


def _entries(history, command, answers=()):
    try:
        yield PhaseController(history).send(command, answers=answers), Fraction(1)
    except DiceWanted as wanted:
        ask = wanted.ask
        for faces in product(range(1, ask.sides + 1), repeat=ask.number):
            for entry, chance in _entries(history, command, (*answers, Answer(ask, faces))):
                yield entry, chance / ask.sides**ask.number


def _after(table, spread, verb, text):
    """Each condition of a1.1 that the command can lead to. With a `verb`, only if that is due."""
    titan, after = table.game.models["a1.1"], defaultdict(Fraction)
    for condition, chance in spread.items():
        apply(table.game, ModelChanged(titan.id, "attack", condition), trail := Trail())
        if condition.destroyed or (verb and not due.dice_due(table.game, verb, titan)):
            after[condition] += chance
        else:
            for entry, its_chance in _entries(table.history, parse(text)):
                changes = [
                    each.condition for each in entry.events if isinstance(each, ModelChanged)
                ]
                after[changes[-1] if changes else condition] += chance * its_chance
        trail.unwind()
    return after


def destroyed(table, *commands, regenerates=lambda condition: 0):
    """`regenerates` gives the chance that a living model's regeneration roll loses it."""
    spread = {table.game.models["a1.1"].condition: Fraction(1)}
    for text in commands:
        spread = _after(table, spread, None, text)
    apply(table.game, PhaseBegan("end"), trail := Trail())
    if not table.game.models["a1.1"].profile.regeneration:
        for verb in ("burn", "repair", "legs"):
            spread = _after(table, spread, verb, verb)
    trail.unwind()
    return sum(
        chance * (1 if each.destroyed else regenerates(each)) for each, chance in spread.items()
    )
