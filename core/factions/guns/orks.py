"""The Orks' weapons."""

from core.army.model import Weapon
from core.factions.vocabulary.attacks import AUTOMATIC
from core.factions.vocabulary.claims import Claim, passes_tests
from core.factions.vocabulary.conditions import When, when
from core.factions.vocabulary.effects import AgainstStructures, Effect, Modifier, plus
from core.factions.vocabulary.gunnery import (
    SCATTERS,
    UNHARMED,
    Case,
    Gunnery,
    Setting,
    Splash,
    Throw,
    spares,
)
from core.factions.vocabulary.lasting import Lasting
from core.factions.vocabulary.powers import HELD
from core.factions.vocabulary.rule import Rule

_CHOPS = Effect(dice=(Modifier("its blade", "caf", +1),), combat_penetrating=2)

_BUBBLE = Lasting("Bubble Chukka")
_HELD = Lasting("Traktor Beam", HELD._replace(facts=("immobile",)), "this phase of the next turn")

RULES = (
    Rule(
        "Ball Round",
        "It scatters, and blows down all shields. It fires in every other turn",
        source="Orks 18",
        gunnery=Gunnery(
            (Case(shields="loses all"),),
            placing=(SCATTERS, Throw("4D6", "the ball rolls on {} cm, and hits all in its path")),
            reloads=True,
        ),
    ),
    Rule(
        "Big Choppa",
        "One more D6 in a fight, and +2 on a template's table",
        gunnery=Gunnery(in_combat=_CHOPS),
    ),
    Rule(
        "Blasta Bombs",
        "Its template scatters, and D3 more join it",
        gunnery=Gunnery(placing=(SCATTERS, Throw("D3", "add {} more templates"))),
        left_to_players="After a misfire it has no more bombs",
        moments=(),
    ),
    Rule(
        "Bubble",
        "Its target is in a bubble for the turn",
        lasting=(_BUBBLE,),
        source="Orks 11",
        gunnery=Gunnery((Case(harmless=True, leaves=_BUBBLE),)),
        left_to_players="If it fires, a Hit on 'roll scatter' turns its shots on itself",
        moments=(),
    ),
    Rule(
        "Buzzer Squigs",
        "Each template scatters. All but Orks save at +1, or on 6+ if they have no save",
        source="Orks 13",
        gunnery=Gunnery(
            (*spares("against orks"), Case(tsm=+1, save="6+ if none")),
            placing=(SCATTERS,),
            splash=Splash("never", AUTOMATIC, cases=(Case(tsm=+1, save="6+ if none"),)),
            for_the_players="If the swarm has killed, on a 4+ it moves 2D6 cm in each turn. "
            "Enter its victims with 'splash'.",
        ),
    ),
    Rule(
        "Chainshot",
        "It hits only a titan's legs, with no save. It fires in every other turn",
        source="Orks 18",
        gunnery=Gunnery(
            (Case(when("against a titan"), save="none", where="lowest"), UNHARMED), reloads=True
        ),
    ),
    Rule(
        "Cluster Guns",
        "Each model beneath the splash is hit on 4+, with six dice for a Superheavy or larger",
        source="Orks 17",
        names=("Also Places a Barrage",),
        gunnery=Gunnery(
            splash=Splash("always", 4, cases=(Case(when("against a giant"), dice="6"),))
        ),
    ),
    Rule(
        "Gun Decks",
        "Each gun deck that has lost its krew costs two dice",
        source="Orks 27",
        gunnery=Gunnery(
            setting=Setting(
                "How many working gun decks have no krew", 4, 0, dice=-2, once_short_of="krew"
            )
        ),
    ),
    Rule(
        "High Explosive",
        "It has no TSM against armour. It fires in every other turn",
        source="Orks 18",
        gunnery=Gunnery((Case(when("against a save"), tsm=0),), reloads=True),
    ),
    Rule(
        "Deluxe Misfire",
        "A misfire is a roll on the table of the part that carries it",
        source="Orks 23",
        gunnery=Gunnery(misfire_damages=True),
    ),
    Rule(
        "Hop-Splat",
        "Its template bounces twice, 3D6 cm each time",
        source="Orks 12",
        gunnery=Gunnery(splash=Splash("always", bounces=(Throw("3D6"),) * 2)),
    ),
    Rule(
        "Hull Turrets",
        "It loses a die for each point of hull damage",
        source="Orks 27",
        gunnery=Gunnery(loses_dice_to="hull damage"),
    ),
    Rule(
        "Kombi-Weapon",
        "A 1 for its shots loses them, and a further 1 or 2 kills its firer",
        names=("Enjuneer Bignailz : Kombi-Weapon",),
        gunnery=Gunnery(backfires_on_one=2),
    ),
    Rule(
        "Krew Powered",
        "It has a die for each krew",
        source="Orks 27",
        gunnery=Gunnery(dice_from="krew", facts=("psychic",)),
    ),
    Rule(
        "Kustom Shootas",
        "Each reaches 10 cm for each point of its artillery die. A misfire kills the stand",
        source="Orks 8",
        gunnery=Gunnery(reach_die=10, misfire_destroys=True),
    ),
    Rule(
        "Lifta-Droppa",
        "A failed save destroys the model. It cannot lift one that has a template",
        source="Orks 12",
        gunnery=Gunnery(
            (
                Case(When(("against a template",), unless=("against shields",)), unharmed=True),
                Case(slay=True),
            ),
            for_the_players="If it lifts a model, drop that within 6 cm and scatter it. What is "
            "beneath dies unless its save is better.",
        ),
    ),
    Rule(
        "Observation Turret",
        "+1 to hit one target in a turn",
        source="Orks 18",
        claims=(Claim("turret", ("firing",), plus("Observation Turret", +1, "to hit"), "itself"),),
    ),
    Rule(
        "Pulsa Rokkits",
        "One fires in a turn. The artillery die gives its range, and a D6 what it does",
        source="Orks 13",
        gunnery=Gunnery(
            (
                Case(when("against a template"), faces=(6,), hits="6", tsm=-2),
                Case(faces=(6,), tsm=-6),
                Case(when("against infantry"), tsm=-6),
                *(Case(faces=(face,), hits=str(face), tsm=-2) for face in range(1, 6)),
            ),
            placing=(
                Throw(
                    "2-10",
                    "it flies {} cm",
                    times=5,
                    plus=50,
                    misfire="a misfire: it comes down on its own launcher",
                ),
                SCATTERS,
            ),
            splash=Splash("six", 3, "How many more of them are within 6 cm of its edge", tsm=-2),
            effect_die=(
                "one ripple, and it is gone",
                *("it hums and stays: survivors move to its edge, and cannot fire",) * 4,
                "it explodes",
            ),
            one_firer_a_turn=True,
        ),
    ),
    Rule(
        "Ripper Fist",
        "Unless it has fired, one more D6 in a fight, and +2 on a template's table",
        source="Orks 18",
        gunnery=Gunnery(in_combat=_CHOPS, fires_or_fights=True),
    ),
    Rule(
        "Shokk Attack",
        "A Hit with a double slays. Any other Hit is a fight with Snotlings",
        source="Orks 13",
        gunnery=Gunnery(
            (Case(fights=0),),
            facts=("warp",),
            on_a_double=Case(save="none", slay=True),
            splash=Splash(
                "arrow",
                AUTOMATIC,
                "How many of them are the nearest within 5 cm of stray Snotlings",
                cases=(Case(fights=0),),
            ),
            for_the_players="A model that has beaten Snotlings cannot fire in this turn.",
        ),
    ),
    Rule(
        "Snapper",
        "It may grab a template at +2 when it wins a fight",
        source="Orks 18",
        gunnery=Gunnery(in_combat=Effect(combat_finish="grab", grab_bonus=2)),
        against_structures=AgainstStructures("destroys", tsm=-4),
    ),
    Rule(
        "Sonic Blast",
        "It hits a template's head",
        gunnery=Gunnery(
            (Case(where="head"),),
            for_the_players="A unit that survives its hit gets no order in the next turn.",
        ),
    ),
    Rule(
        "Traktor Beam",
        "After a failed save, a 6 squashes the model, or 5+ if it has no save. Any other is held",
        source="Orks 14",
        lasting=(_HELD,),
        gunnery=Gunnery(
            (
                Case(when("against a template"), where="random", armour="best"),
                Case(when("against a save"), kills_on=6, slay=True, leaves=_HELD),
                Case(kills_on=5, slay=True, leaves=_HELD),
            )
        ),
        left_to_players="A held model counts as destroyed for break points",
        moments=(),
    ),
    Rule(
        "Traktor Eyes",
        "After a failed save, 5+ squashes the model, or 4+ if it has no save. Any other is held",
        source="Orks 18",
        gunnery=Gunnery(
            (
                Case(when("against a template"), where="random", armour="best"),
                Case(when("against a save"), kills_on=5, slay=True, leaves=_HELD),
                Case(kills_on=4, slay=True, leaves=_HELD),
            )
        ),
    ),
    Rule(
        "Mega-Weapon",
        "A volley fires it only if it is named, as only D3 of the three fire in a turn",
        source="Orks 26",
        gunnery=Gunnery(is_spare=True),
    ),
    Rule(
        "Heavy Orbital Rokkit Barrage",
        "'volley' fires the card: 6BP at -2. 'call' scatters it 3D6 cm",
        source="Orks 14",
        fires=(Weapon("Rokkit Barrage", barrage=6, hit=4, tsm=-2),),
        call_scatter=3,
    ),
    Rule(
        "Fires Every Turn",
        "It needs no loading, though it shares a Gutbuster's mount",
        gunnery=Gunnery(),
    ),
    Rule(
        "Gargant Idol",
        "Orks near it pass their tests",
        source="Orks 17",
        claims=(passes_tests("idol"),),
        gunnery=Gunnery(),
        left_to_players="Mobs within 25cm test as its head is lost",
        moments=("targeted",),
    ),
)
