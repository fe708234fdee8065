"""The Tyranids' weapons."""

from core.factions.vocabulary.claims import Claim
from core.factions.vocabulary.conditions import Models, when
from core.factions.vocabulary.effects import Effect, Modifier
from core.factions.vocabulary.gunnery import (
    SCATTERS,
    Case,
    Gunnery,
    Numbers,
    Setting,
    Splash,
)
from core.factions.vocabulary.rule import Rule

_TANGLED = Modifier("Ripper Tentacles", "caf", -1, when("against a titan"))

RULES = (
    Rule(
        "Bio-Shock",
        "Cover lessens its TSM too. When it is fired, one D6 gives its reach and its TSM",
        source="Tyranids 10",
        names=("Trygon Bio-Shocks",),
        gunnery=Gunnery(cover_lessens_tsm=True, reach_for_tsm=10),
    ),
    Rule(
        "Bile Splatter",
        "After a hit, each model beneath the splash is hit on 5+",
        source="Tyranids 11",
        names=("Splatters a Barrage",),
        gunnery=Gunnery(splash=Splash("hit", 5)),
    ),
    Rule(
        "Razor Claw",
        "Unless it has fired, it may grab a template at +2 when it wins a fight",
        source="Tyranids 11",
        gunnery=Gunnery(in_combat=Effect(combat_finish="grab", grab_bonus=2), fires_or_fights=True),
    ),
    Rule(
        "Ripper Tentacles",
        "Each adds 1 to the anti-personnel roll. Claimed, they take a D6 from a titan",
        source="Tyranids 12",
        mount="any arm",
        effect=Effect(lashes=1),
        claims=(Claim("tentacles", ("fight",), Effect(enemy_dice=(_TANGLED,)), "itself"),),
    ),
    Rule(
        "Ripper Tentacles : vs Infantry / Vehicles",
        "Each adds 1 to the anti-personnel roll",
        source="Tyranids 12",
        in_the_numbers=True,
    ),
    Rule(
        "Ripper Tentacles : vs Titanic Opponents",
        "'with tentacles' takes a D6 from a titan that has no close-combat weapon",
        source="Tyranids 12",
        in_the_numbers=True,
        left_to_players="They trap such a weapon instead. A win is two rolls for damage, at +2",
        against=Models(types=("titan", "bio-titan")),
        moments=("fight",),
    ),
    Rule(
        "Spore Bombs",
        "Its 12BP are shared among one, two or three templates",
        source="Tyranids 9",
        names=("Spore Pod",),
        gunnery=Gunnery(
            setting=Setting(
                "How many templates", 3, numbers=(Numbers(2, 12), Numbers(4, 6), Numbers(5, 4))
            )
        ),
    ),
    Rule(
        "Spore Mine",
        "Each mine scatters, and has no TSM against Tyranids",
        source="Tyranids 9",
        names=("Biovore Spore Mines",),
        gunnery=Gunnery(
            (Case(when("against tyranids"), tsm=0),),
            placing=(SCATTERS,),
            for_the_players="A mine that touches no enemy stays, and drifts 2D6 cm in each turn.",
        ),
    ),
    Rule(
        "Wriggler",
        "An infantry stand that it kills bursts, and hits those beneath the splash on 4+",
        names=("Wriggler Attacks",),
        gunnery=Gunnery(splash=Splash("kill", 4, when=when("against infantry"))),
    ),
    Rule(
        "Eldar Doomweavers vs Bio-Titans",
        "A web gives it a wound on a random square, and the worst critical hit",
        in_the_numbers=True,
    ),
)
