"""What lasts for a while on a model: a Warp Field, a Psychic Lock, a card's bonus."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from core.factions.vocabulary.effects import Effect

# These words follow "until", on the unit card and in the JSON.
Until = Literal[
    "the End Phase",
    "the end of the turn",
    "the end of the phase",
    "the next Combat Phase",
    "this phase of the next turn",
    "its turns run out",  # Their number is rolled.
    "its caster uses another power",
    "its End Phase roll ends it",
    "the end of the game",
]


class EndRoll(NamedTuple):
    """A D6 for each model in each End Phase, and what comes of reaching the number or not."""

    need: int
    passed: Literal["ends", "dies", "lasts"] = "ends"
    failed: Literal["ends", "dies", "lasts"] = "lasts"
    if_it_lasts: str = ""  # The log says this.
    waits: bool = False  # If it begins in an End Phase, its first roll is in the next.
    is_a_test: bool = False  # It is a detachment's Morale. Failing ends it, and costs a stand.


class Lasting(NamedTuple):
    """Saves hold it by its name, so never change that."""

    name: str
    effect: Effect | Callable[[int], Effect] = Effect()  # A function is given a rolled number.
    until: Until = "the end of the turn"
    ends_on_moving: bool = False
    is_kept_up: bool = False  # It ends if its caster dies, or uses another power.
    roll: EndRoll | None = None

    def effect_with(self, number: int) -> Effect:
        return self.effect(number) if callable(self.effect) else self.effect
