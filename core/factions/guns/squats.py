"""The Squats' weapons."""

from core.factions.vocabulary.gunnery import (
    Case,
    Gunnery,
)
from core.factions.vocabulary.rule import Rule

RULES = (
    Rule(
        "Overloads Shields",
        "It takes one shield, the next on 3+, the next on 4+ and so on. With the last, the hit "
        "lands",
        source="Squats 14",
        names=("Shot May Down Several Shields",),
        gunnery=Gunnery((Case(shields="overloads"),)),
    ),
)
