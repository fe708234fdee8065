"""The Tau's weapons."""

from core.army.model import Weapon
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.conditions import Models
from core.factions.vocabulary.effects import Effect
from core.factions.vocabulary.gunnery import (
    Case,
    Gunnery,
    firing_as,
)
from core.factions.vocabulary.lasting import Lasting
from core.factions.vocabulary.rule import Rule

_MARKERLIGHT = Weapon("Markerlight", hit=3, range="75cm")

_MARKED = Lasting("Markerlight", Effect(is_marked=True))

RULES = (
    Rule(
        "Gravitic Submunition Salvo",
        "'volley' fires the card: 6BP that ignore cover",
        fires=(Weapon("Submunition Missiles", barrage=6, hit=4, ignores_cover=True),),
        call_scatter=0,
    ),
    Rule(
        "Gravitic Tracer Missile Salvo",
        "'volley' fires the card: two dice at 3+ and -3, Penetrating +3",
        fires=(
            firing_as(
                "Damages Buildings", Weapon("Tracer Missiles", dice=2, hit=3, tsm=-3, penetrating=3)
            ),
        ),
        call_scatter=0,
    ),
    Rule(
        "Gun Drones",
        "Infantry that lose a stand to it test, or may not fire in that turn",
        gunnery=Gunnery(tests="pinning"),
    ),
    Rule(
        "Markerlights",
        "An extra weapon, which marks a model on 3+. Friends have +1 to hit that, or one said to "
        "be 'marked', but for Kroot, Gue'vesa, allies and templates",
        effect=Effect(
            auras=("marked",),
            specials=(Special(firing_as("Markerlights", _MARKERLIGHT), aimed=True),),
        ),
        gunnery=Gunnery((Case(harmless=True, leaves=_MARKED),)),
        lasting=(_MARKED,),
        helps=Models(but_not="kroot|knarloc|gue ?vesa"),
    ),
    Rule(
        "Tau Support Craft - Shoot The Thin Part",
        "Its shots have the side's -1 TSM",
        effect=Effect(fires_from_above=True),
    ),
)
