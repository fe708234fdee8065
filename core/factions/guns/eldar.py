"""The Eldar's weapons."""

from core.army.model import Weapon
from core.factions.vocabulary.attacks import AUTOMATIC
from core.factions.vocabulary.conditions import when
from core.factions.vocabulary.effects import AgainstStructures
from core.factions.vocabulary.gunnery import (
    SCATTERS,
    WEB,
    WEB_EDGES,
    Case,
    Gunnery,
    Splash,
    Throw,
    firing_as,
    spares,
)
from core.factions.vocabulary.lasting import Lasting
from core.factions.vocabulary.powers import HELD
from core.factions.vocabulary.rule import Rule

_THROWN = Lasting("Thrown D6 cm", HELD)

RULES = (
    Rule(
        "Bio-Explosive Ammo",
        "A model that it kills bursts, and hits those beneath the splash on 5+",
        gunnery=Gunnery(splash=Splash("kill", 5)),
    ),
    Rule(
        "Distortion",
        "It scatters, and destroys with no save. Shields are proof against it",
        names=("D-Cannons", "Distortion Cannon"),
        gunnery=Gunnery(
            (*spares("against shields"), Case(save="none", slay=True)), placing=(SCATTERS,)
        ),
        against_structures=AgainstStructures("destroys", tsm=0),
    ),
    Rule(
        "Doomweb",
        "It scatters, and destroys all that fail a 4+, unless they have shields or 1+ armour",
        names=("Doomweavers",),
        gunnery=Gunnery(
            WEB,
            placing=(SCATTERS, WEB_EDGES, WEB_EDGES),
            for_the_players="Move survivors to the web's edge. It stays for two turns.",
        ),
    ),
    Rule(
        "Mind Lance",
        "It slays all but robots, and hits a template's head",
        gunnery=Gunnery((*spares("against the mindless"), Case(slay=True, where="head"))),
    ),
    Rule(
        "Prism Relay",
        "In its second mode one Fire Prism shoots. Each other that rolls 3+ adds a hit to its hit",
        gunnery=Gunnery(relays_on=3),
    ),
    Rule(
        "Pulse Laser Barrage",
        "'volley' fires the card: one shot of D3 hits, or 10BP",
        fires=(
            firing_as("D3 Hits", Weapon("Pulse Laser", hit=2, tsm=-2)),
            Weapon("Pulse Laser (mode 2)", barrage=10, hit=2, tsm=-2),
        ),
    ),
    Rule(
        "Silent Death",
        "Each hit lets it try for another model within 15 cm",
        gunnery=Gunnery(
            splash=Splash("hit", question="How many more of them are within 15 cm", chains=True)
        ),
    ),
    Rule(
        "Tremor",
        "It hits a template's lowest square. 'splash' hits those in between on 5+",
        gunnery=Gunnery((Case(where="lowest"),), splash=Splash("never", 5, tsm=-2)),
        left_to_players="Two that cross their beams need no roll: 'hits 2'",
        moments=(),
        against_structures=AgainstStructures("destroys", tsm=-6),
    ),
    Rule(
        "Vibration",
        "Its firers make one hit, with -1 TSM for each that hits but the first. 'splash' hits "
        "those on the line on 6+",
        gunnery=Gunnery((Case(where="lowest"),), combines=True, splash=Splash("never", 6)),
    ),
    Rule(
        "Warp Tear",
        "It scatters twice. A 5 or 6 destroys a model, and any other is thrown",
        names=("Warp Hunter - Warp Attacks",),
        lasting=(_THROWN,),
        gunnery=Gunnery(
            (
                Case(when("against a template"), shields="loses one", save="none", where="random"),
                Case(
                    shields="loses one",
                    save="none",
                    slay=True,
                    kills_on=5,
                    leaves=_THROWN,
                ),
            ),
            placing=(SCATTERS, SCATTERS),
        ),
        against_structures=AgainstStructures("destroys", tsm=0),
    ),
    Rule(
        "Warp Wave",
        "It goes 2D6 x 10 cm. It takes one shield, or hits a template's lowest square at -2",
        names=("Wave Serpents - Warp Wave",),
        gunnery=Gunnery(
            (
                Case(
                    when("against a template"),
                    hit=AUTOMATIC,
                    shields="loses one",
                    tsm=-2,
                    where="lowest",
                ),
                Case(shields="loses one"),
            ),
            placing=(Throw("2D6", "it goes {} cm", times=10),),
            for_the_players="All but titans and praetorians that it pushes aside do nothing more "
            "in this turn.",
        ),
        against_structures=AgainstStructures("destroys", tsm=0),
    ),
)
