"""The Imperial Guard's assassins and Human Bombs."""

from core.army.model import Weapon
from core.factions.vocabulary.attacks import AUTOMATIC
from core.factions.vocabulary.conditions import When, unless
from core.factions.vocabulary.gunnery import (
    UNHARMED,
    Case,
    Gunnery,
    firing_as,
)
from core.factions.vocabulary.rule import Rule

RULES = (
    Rule(
        "Callidus Assasin",
        "'volley' plays the card: a fight with one infantry stand, at CAF +6",
        gunnery=Gunnery(
            (
                Case(
                    When(("against infantry",), unless=("against daemons", "against tyranids")),
                    fights=6,
                ),
                UNHARMED,
            ),
            for_the_players="Each enemy unit within 10 cm of her target tests, with 'morale UNIT'.",
        ),
        call_scatter=None,
        fires=(firing_as("Callidus Assasin", Weapon("Callidus", hit=AUTOMATIC, auto_hit=True)),),
    ),
    Rule(
        "Bomb Harness",
        "Each stand that sets it off is destroyed. 'firing N' says how many do",
        source="Militaris 9",
        gunnery=Gunnery(kills_its_firer=True),
    ),
    Rule(
        "Vindicare Assasin",
        "'volley' plays the card: one shot at infantry or cavalry, which hits on 3+",
        gunnery=Gunnery((Case(unless("against infantry or cavalry"), unharmed=True),)),
        call_scatter=None,
        fires=(firing_as("Vindicare Assasin", Weapon("Vindicare", hit=3, range="50cm")),),
    ),
)
