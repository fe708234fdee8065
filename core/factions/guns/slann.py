"""The Slann's weapons."""

from core.factions.vocabulary.conditions import When, when
from core.factions.vocabulary.effects import AgainstStructures, Effect, Modifier
from core.factions.vocabulary.gunnery import (
    SCATTERS,
    Case,
    Gunnery,
)
from core.factions.vocabulary.lasting import Lasting
from core.factions.vocabulary.rule import Rule

_FIELD = (Modifier("disruptor field", "caf", -2), Modifier("disruptor field", "to hit", -1))
_DISRUPTED = Lasting(
    "Disruptor Field", Effect(modifiers=_FIELD), "its turns run out", ends_on_moving=True
)

RULES = (
    Rule(
        "Dragon's Breath",
        "It scatters, and hits a template D6 times",
        gunnery=Gunnery((Case(when("against a template"), hits="D6"),), placing=(SCATTERS,)),
        against_structures=AgainstStructures(hits="D6"),
    ),
    Rule(
        "Lizard's Breath",
        "Its template scatters, and five more join it",
        source="Slann 14",
        gunnery=Gunnery(
            placing=(SCATTERS,),
            for_the_players="It has six templates, and each new one touches two others. A model "
            "beneath any of them takes one shot.",
        ),
    ),
    Rule(
        "Neuro-Disruptor Missiles",
        "It takes one shield, or else its target has -2 CAF and -1 to hit for D3 turns",
        lasting=(_DISRUPTED,),
        gunnery=Gunnery(
            (
                Case(When(("against a template",), unless=("against shields",)), unharmed=True),
                Case(
                    shields="loses one",
                    save="none",
                    leaves=_DISRUPTED,
                    turns="D3",
                ),
            ),
            reloads=True,
        ),
        left_to_players="Three missiles as one affect a titan. A field takes a shield in each turn",
        moments=("firing",),
    ),
    Rule(
        "Plasma Warp Cannon",
        "It scatters, and has D3 dice against a template",
        gunnery=Gunnery((Case(when("against a template"), dice="D3"),), placing=(SCATTERS,)),
        against_structures=AgainstStructures(hits="D3"),
    ),
)
