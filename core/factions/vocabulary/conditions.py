"""When a rule holds, and whom it is for."""

import re
from collections.abc import Set
from typing import Literal, NamedTuple

from core.army.abilities import has, words_of
from core.army.model import Profile, known_as

# What can be true of a roll, from the side of the model that has the modifier.
Fact = Literal[
    # These are true of the attack.
    "snap fire",
    "template",
    "barrage",
    "psychic",
    "no rewards",
    "ethereal",
    "warp",
    "ignores cover",
    "ignores shields",
    "anti-aircraft",
    "close combat",
    "front",
    "side",
    "rear",
    # The players say these.
    "cover",
    "road",
    "marked",
    "woods",
    "in a structure",
    "charging",
    "immobile",
    "failed fear",
    "leader near",
    "inspired",
    "entranced",
    # These are true of the model itself, or of its enemy.
    "armoured all round",
    "infantry",
    "impaired",
    "drained",
    "ganging up",
    "winning",
    "against orks",
    "against the fleeing",
    "against chaos",
    "against a small ground target",
    "against a giant",
    "against a Knight or more",
    "against infantry",
    "against infantry or cavalry",
    "against light troops",
    "against a save",
    "against shields",
    "against morale",
    "against the mindless",
    "against the immune to chaos",
    "against the aerial",
    "against a flyer",
    "against a psyker",
    "against a template",
    "against a titan",
    "against a vehicle or more",
    "against 1+ armour",
    "against daemons",
    "against tyranids",
    # This is its order.
    "first-fire",
    "advance",
    "charge",
    "fall-back",
    "instinct",
    "none",
    # This is its status.
    "standing",
    "damaged",
    "collapsed",
    "destroyed",
]


class When(NamedTuple):
    every: tuple[Fact, ...] = ()
    unless: tuple[Fact, ...] = ()

    def holds(self, facts: Set[Fact]) -> bool:
        return all(fact in facts for fact in self.every) and facts.isdisjoint(self.unless)


ALWAYS = When()


def when(*facts: Fact) -> When:
    return When(facts)


def unless(*facts: Fact) -> When:
    return When((), facts)


class Models(NamedTuple):
    """Some models, by class, name or ability. What is left empty excludes nobody."""

    types: tuple[str, ...] = ()
    named: str = ""  # This pattern is sought in a model's name, as `words_of` gives it.
    but_not: str = ""  # So is this, which finds the exceptions.
    having: tuple[str, ...] = ()  # One of these abilities is enough.

    def include(self, model: Profile) -> bool:
        if self.types and model.type not in self.types:
            return False
        if self.having and not any(has(model, ability) for ability in self.having):
            return False
        name = words_of(known_as(model))
        if self.but_not and re.search(self.but_not, name):
            return False
        return not self.named or bool(re.search(self.named, name))


EVERY_MODEL = Models()
INFANTRY = Models(types=("infantry",))


def regenerates(model: Profile) -> bool:
    return model.regeneration is not None


def has_a_fixed_save(model: Profile) -> bool:
    return bool(model.save and model.save.fixed)
