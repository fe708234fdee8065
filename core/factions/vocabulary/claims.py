"""Auras, powers and conditions that only the players can judge. They claim one with `with WORD`."""

from typing import Literal, NamedTuple

from core.factions.vocabulary.conditions import ALWAYS, EVERY_MODEL, Models
from core.factions.vocabulary.effects import Effect, Modifier, Reroll, plus

Occasion = Literal["firing", "targeted", "fight", "morale"]


class Claim(NamedTuple):
    word: str
    occasions: tuple[Occasion, ...]
    effect: Effect
    reaches: Literal["itself", "friends", "enemies"] = "friends"
    covers: Models = EVERY_MODEL
    ethereal: bool = False  # A psychic save spares a detachment the test.
    is_an_aura: bool = False  # Its bearer's own detachment is always in range, and need not claim.
    with_allies: str = ""  # It is offered only to a side with allies whose faction has this word.


def aura(claim: Claim) -> Claim:
    return claim._replace(is_an_aura=True)


def passes_tests(word: str) -> Claim:
    return Claim(word, ("morale",), Effect(fearless=True))


def emboldens(word: str, source: str, covers: Models = EVERY_MODEL) -> Claim:
    effect = Effect(modifiers=(Modifier(source, "caf", +1),), fearless=True)
    return Claim(word, ("fight", "morale"), effect, covers=covers)


def rerolls_one(word: str, source: str) -> Claim:
    """The choice of die is the player's. We take the lowest, if a new roll is likely to beat it."""
    reroll = Reroll(source, 3, ALWAYS, only_one=True)
    return Claim(word, ("fight",), Effect(rerolls=(reroll,)), "itself")


def unnerves(word: str, source: str) -> Claim:
    return Claim(word, ("morale",), plus(source, -1, "morale"), "enemies")
