"""The rules of the Necrons."""

from core.army.model import Weapon
from core.factions import NECRONS
from core.factions.guns import necrons as guns
from core.factions.vocabulary.attacks import AUTOMATIC, Special
from core.factions.vocabulary.claims import Claim
from core.factions.vocabulary.conditions import INFANTRY, Models, unless
from core.factions.vocabulary.effects import Effect, FixedSave, Modifier, plus
from core.factions.vocabulary.powers import COMBAT, Attacks, Hits, Power, Says, lasts
from core.factions.vocabulary.rule import Rule, Terms, at_the_table, casts, list_building, unapplied

RULES = (
    *guns.RULES,
    Rule(
        "Break Point - Overlord",
        "The card pays when its leader dies",
        pays=Terms("leader", "lord"),
        moments=("score",),
    ),
    Rule(
        "Breaks Independently",
        "It joins no company, and has its own break point",
        stands_alone=True,
        in_the_numbers=True,
        moments=("score",),
    ),
    Rule(
        "Cavalry Transport",
        "It can carry a cavalry stand in place of its infantry",
        effect=Effect(carries_cavalry=True),
    ),
    Rule(
        "Defence Field",
        "An enemy has one D6 fewer in a fight",
        names=("Cryptek Defence Field",),
        claims=(
            Claim(
                "defence-field",
                ("fight",),
                Effect(dice=(Modifier("Defence Field", "caf", -1),)),
                "enemies",
            ),
        ),
        moments=("fight",),
    ),
    Rule(
        "Necrons - Phase Out",
        "A broken group leaves the table at the end of the phase",
        faction=NECRONS,
        moments=("score",),
    ),
    Rule(
        "Necrons - Reserves", "Any unit may start in reserve", faction=NECRONS, changes_dice=False
    ),
    Rule(
        "Necrons - Scoring Points",
        "The army scores no objectives, and scores a card again when it is wiped out",
        faction=NECRONS,
        moments=("score",),
    ),
    Rule(
        "Necrons - Vs Tyranids",
        "Tyranids score a Necron group by its points, and win if the table is empty",
        faction=NECRONS,
        moments=("end", "score"),
    ),
    Rule(
        "Night Scythe - Allowed Passengers",
        gives=("cavalry transport", "transport 3"),
        changes_dice=False,
    ),
    Rule(
        "Outcasts",
        "Flayed Ones break and pay apart from any company",
        stands_alone=True,
        applied_if=Models(named="flayed").include,
        moments=(),
    ),
    Rule(
        "Raging Inferno",
        gives=("never outnumbered",),
        powers=(
            Power(
                "Raging Inferno",
                "A Superheavy, or a model with a template, is hit with no armour save",
                (Attacks(Special(Weapon("Raging Inferno", hit=AUTOMATIC, ethereal=True))),),
                reach="30cm",
                covers=Models(types=("superheavy", "knight", "praetorian", "titan", "bio-titan")),
                times=("first-fire",),
            ),
        ),
        left_to_players="Plasma and fire cannot harm it, and do not work within 30cm",
        with_weapons="plasma|flame|inferno|melta|burna|scorch",
        moments=("targeted",),
    ),
    Rule(
        "Summoning Core",
        "+1 to a Warrior's save, or to a Wraith's CAF",
        names=("Summoning Cores",),
        claims=(
            Claim(
                "core-caf",
                ("fight",),
                plus("Summoning Core", +1, "caf"),
                covers=Models(named="wraith"),
            ),
            Claim(
                "core-save",
                ("targeted",),
                plus("Summoning Core", +1, "save"),
                covers=Models(named="warrior"),
            ),
        ),
        moments=("targeted", "fight"),
    ),
    Rule(
        "Targeting Relay",
        "A friend has +1 to hit",
        claims=(
            Claim(
                "relay",
                ("firing",),
                plus("Targeting Relay", +1, "to hit"),
                covers=Models(but_not="triarch stalker"),
            ),
        ),
        moments=("firing",),
    ),
    # Powers, which are used with `cast`.
    casts(
        "Deceit",
        "Gold",
        Power(
            "Deceit",
            "A detachment fires at once as the Necron player says, and not again in this turn",
            (
                "psychic save",
                lasts("Deceit", Effect(forbids=("firing",))),
                Says("enter its fire with 'shoot MODEL shots N hit T'"),
            ),
            size="detachment",
            reach="25cm",
            affects=unless("against a Knight or more"),
            times=("first-fire",),
        ),
    ),
    Rule(
        "Molder of Worlds",
        "It raises an earthquake, opens a rift or fells a building",
        powers=(
            Power(
                "Earthquake",
                "Up to 2D6 models in one piece of terrain are hit",
                (
                    Attacks(
                        Special(
                            Weapon("Earthquake", hit=AUTOMATIC, template=True),
                            unless("against a Knight or more"),
                            psychic=True,
                        )
                    ),
                ),
                size="template",
                reach="60cm",
                times=("first-fire",),
            ),
            Power(
                "Rift",
                "A line of up to 30cm is impassable for the game",
                on="nobody",
                reach="60cm",
                times=("first-fire",),
            ),
            Power(
                "Fell a Building",
                "A building is destroyed",
                (Says("'destroy' the building"),),
                on="nobody",
                reach="60cm",
                times=("first-fire",),
            ),
        ),
    ),
    Rule(
        "Null Field",
        "An enemy's power within 25cm, cast with the word 'contested', works only on 5+",
        effect=Effect(dampens_powers=5),
    ),
    Rule(
        "Living Metal",
        "Its N points stop every shot. Each hit costs one, unless a D6 beats the TSM",
        numbers=range(1, 100),
        effect=lambda number: Effect(living_metal=number),
        moments=("targeted",),
    ),
    Rule(
        "Reinforced Necrodermis",
        "Penetrating adds nothing against it",
        effect=Effect(ignores_penetrating=True),
        moments=("targeted",),
    ),
    Rule(
        "Repair Platform",
        "Warriors within 15cm have a fixed 5+ save in place of their 6+",
        claims=(
            Claim(
                "ghost-ark",
                ("targeted",),
                Effect(saves=(FixedSave("Ghost Ark", 5, unless("close combat")),)),
                covers=Models(named="warrior"),
            ),
        ),
    ),
    casts(
        "Scarab Generator",
        "Gold",
        Power(
            "Make Scarabs",
            "A Scarab counter, on a D6 that is within the number of infantry stands near it",
            ("make a scarab",),
            on="itself",
            limit="turn",
        ),
    ),
    Rule(
        "Scarab Swarms",
        "It brings two Scarab counters, each for an attack or a repair",
        stands_alone=True,
        effect=Effect(scarabs=2),
        powers=(
            Power(
                "Scarab Assault",
                "A barrage of 4 points that ignores cover",
                (
                    "spend a scarab",
                    Attacks(Special(Weapon("Scarabs", hit=5, template=True, ignores_cover=True))),
                ),
                size="template",
                reach="25cm",
                times=COMBAT,
                limit="",
            ),
            Power(
                "Scarab Repair",
                "On a 4+ a stand that failed its fixed save is back, and the counter is spent",
                (Hits(4), "spend a scarab", "bring back"),
                on="friend",
                size="casualty",
                covers=INFANTRY,
                limit="",
            ),
        ),
    ),
    Rule(
        "Self Repair",
        "Its damage is repaired on N+",
        numbers=range(1, 7),
        effect=lambda number: Effect(repairs_on=number),
        moments=("end",),
    ),
    Rule(
        "Soulless",
        "An enemy within 25cm has a Morale of 4+ at best",
        claims=(Claim("soulless", ("morale",), Effect(morale_at_best=4), "enemies"),),
    ),
    # These change a die or the score, and are not applied yet.
    unapplied("Deathmark", "firing"),
    unapplied("Harvesters", "firing", "fight"),
    # The players see to these at the table.
    at_the_table("Dimensional Shift"),
    at_the_table("Engine of Destruction"),
    at_the_table("Necron Barrage Weapons"),
    at_the_table("Necrons - Portals"),
    at_the_table("No Pop-Up Fire"),
    at_the_table("Portal - Cavalry"),
    at_the_table("Portal - Infantry"),
    at_the_table("Portal - Superheavy"),
    at_the_table("Portal - Vehicle"),
    at_the_table("Single Target"),
    at_the_table("Underground Assault"),
    at_the_table("Wormhole"),
    *list_building("Necrons - Allies"),
)
