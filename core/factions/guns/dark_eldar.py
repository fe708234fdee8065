"""The Dark Eldar's weapons."""

from core.army.model import Weapon
from core.factions.vocabulary.conditions import when
from core.factions.vocabulary.gunnery import (
    UNHARMED,
    WEB_EDGES,
    Case,
    Gunnery,
    Throw,
    firing_as,
)
from core.factions.vocabulary.lasting import Lasting
from core.factions.vocabulary.powers import HELD
from core.factions.vocabulary.rule import Rule

_NETTED = Lasting("Netted", HELD, "the end of the game")

RULES = (
    Rule(
        "Horrorfex",
        "A detachment that it hits tests, at -1 for each model hit but the first",
        gunnery=Gunnery((Case(harmless=True),), tests="hits"),
    ),
    Rule(
        "Net-Thrower",
        "It scatters, and nets infantry on 4+",
        lasting=(_NETTED,),
        gunnery=Gunnery(
            (
                Case(
                    when("against infantry"),
                    leaves=_NETTED,
                ),
                UNHARMED,
            ),
            placing=(Throw("D6"), WEB_EDGES, WEB_EDGES),
        ),
        left_to_players="Enter each prisoner, and its VP",
        moments=("score",),
    ),
    Rule(
        "Raptor Missile",
        "'volley' fires the card: 8BP at -3",
        fires=(
            firing_as("Destroys Buildings", Weapon("Raptor Missile", barrage=8, hit=3, tsm=-3)),
        ),
    ),
)
