"""The rules of the Squats."""

from core.army.blast import Blast
from core.army.model import Weapon
from core.factions.guns import squats as guns
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.claims import Claim
from core.factions.vocabulary.conditions import (
    ALWAYS,
    EVERY_MODEL,
    INFANTRY,
    Models,
    When,
    unless,
    when,
)
from core.factions.vocabulary.effects import Effect, Modifier, Reroll, harder_to_hit, plus
from core.factions.vocabulary.powers import OnAD6, Power, Says, for_good, lasts, one_of
from core.factions.vocabulary.rule import (
    Award,
    Rule,
    Terms,
    at_the_table,
    casts,
    list_building,
    of_a_force,
    unapplied,
)

_AIRBORNE = Models(having=("flyer", "floater"))


_AS_AGAINST_ORKS = Effect(rerolls=(Reroll("Squat mastery", 2, ALWAYS, once_a_turn=True),))
_CLOSED = for_good("Closed", Effect(armour=(1,), is_shut=True))

RULES = (
    *guns.RULES,
    Rule(
        "Commercial World Clan : Decreased CC Mastery",
        "Its infantry re-roll only 1s, and only against Orks",
        covers=EVERY_MODEL,
        forces=("commercial world",),
        takes_away=("squat mastery",),
        gives=("poor mastery",),
        moments=("fight",),
    ),
    Rule("Fundamentalist - Inspiration", gives=("steadies friends",), moments=("morale",)),
    Rule(
        "Grand Warlord Grimtrek - Break Point",
        "The card pays when its leader dies",
        pays=Terms("leader", "grimtrek"),
        moments=("score",),
    ),
    Rule(
        "No Mastery",
        "It has none of the close-combat re-rolls of other Squats",
        innate=Models(named="shortbeard"),
        takes_away=("squat mastery",),
        moments=("fight",),
    ),
    Rule(
        "Psychic Shield",
        "A friend has a psychic save of 5+",
        names=("Psychic Power : Psychic Shield",),
        claims=(Claim("psychic-shield", ("targeted",), Effect(psychic_save=5)),),
        powers=(
            Power(
                "Psychic Shield",
                "Friends have a psychic save of 5+ for this phase",
                (lasts("Psychic Shield", Effect(psychic_save=5), "the end of the phase"),),
                on="nearby friends",
                size="area",
                reach="25cm",
                limit="turn",
            ),
        ),
    ),
    Rule(
        "Shields Return",
        "Its shields are raised on 4+",
        applied_if=lambda model: model.void_shields > 0,
        moments=("end",),
    ),
    Rule(
        "Squat Close Combat Mastery / Hatred Of Orks", gives=("squat mastery",), moments=("fight",)
    ),
    Rule(
        "Squat Mastery",
        "As infantry, it re-rolls close-combat 1s once a turn, and 2s against Orks",
        effect=Effect(
            rerolls=(
                Reroll("Squat mastery", 1, when("infantry"), once_a_turn=True),
                Reroll("hatred of Orks", 2, when("infantry", "against orks"), once_a_turn=True),
            )
        ),
    ),
    Rule(
        "Squat Observation Balloons",
        gives=("floater", "hard to hit", "independent"),
        left_to_players="Give the enemy VP for every two that are lost",
        moments=("score",),
    ),
    Rule(
        "Squat Units : Break Points & VP",
        "Its higher break points and VP are in its cards' numbers",
        in_the_numbers=True,
        moments=("score",),
    ),
    Rule(
        "Squats : Close Combat Mastery",
        covers=Models(types=("infantry",), but_not="ratling|zutik sniper|robot"),
        forces=("squat brotherhood",),
        gives=("squat mastery",),
        moments=("fight",),
    ),
    Rule(
        "VP for Company Card Praetorians",
        "A company's praetorian pays apart, and does not count towards the break point",
        pays=Terms("praetorians apart"),
        moments=("score",),
    ),
    Rule(
        "Hellworm Fuel",
        "As it is destroyed, on a 4+ a blast hits all within D6 cm at TSM -3",
        effect=Effect(blasts=(Blast(dice=1, tsm=-3, goes_off=4),)),
        moments=("targeted",),
    ),
    # Powers, which are used with `cast`.
    casts(
        "Psychic Power : Experienced",
        "Squats 9",
        Power(
            "Experienced",
            "Near a Warlord, D6 detachments of his Brotherhood may pick between two orders",
            (Says("lay {} more order counters, and give each order once it is picked", "D6"),),
            on="itself",
            times=("orders",),
            limit="turn",
        ),
    ),
    casts(
        "Psychic Power : Force Dome",
        "Squats 8",
        Power(
            "Force Dome",
            "On 5+ a 12cm dome stops all movement, fire and powers for a whole turn",
            (
                lasts("Force Dome", until="this phase of the next turn"),
                Says("a model on its edge is inside on 1-3"),
            ),
            on="itself",
            reach="50cm",
            works_on=5,
        ),
    ),
    casts(
        "Psychic Power : Precognition",
        "Squats 8",
        Power(
            "Precognition",
            "Detachments within 6cm may pick between two orders as they are activated",
            (lasts("Precognition"),),
            on="nearby friends",
            size="area",
            reach="6cm",
            times=("orders",),
        ),
    ),
    Rule(
        "Battlecar Hatches",
        "Closed, it has a 1+ save and fires only Point Defence. It opens on a 2+ as it surfaces",
        source="Squats 13",
        names=("Hellworm Battlecars Opening",),
        innate=Models(named="hellworm.*battlecar"),
        effect=Effect(facts=("armoured all round",)),
        powers=one_of(
            Power(
                "Close", "It has a 1+ save, and fires only Point Defence", (_CLOSED,), on="itself"
            ),
            Power("Open", "It has its own save, and may fire", on="itself"),
            Power(
                "Surface",
                "It opens on a 2+",
                (OnAD6({1: (_CLOSED,), 2: (Says("it opens"),)}),),
                on="itself",
            ),
        ),
    ),
    Rule(
        "Berserk Bodyguards",
        "With their leader dead, they re-roll close-combat dice of 1 or 2. Enter on them any hit "
        "on him",
        names=("Squat Bodyguards",),
        claims=(
            Claim("berserk", ("fight",), Effect(rerolls=(Reroll("berserk", 2, ALWAYS),)), "itself"),
        ),
    ),
    of_a_force(
        "Eldar Antipathy",
        "With Eldar allies it is -1 to initiative, and Squats within 10cm of them are -1 to "
        "their tests",
        Claim("antipathy", ("morale",), plus("Eldar near", -1, "morale"), with_allies="eldar"),
        names=("Squats : Eldar Antipathy", "Squats - Eldar Antipathy (Optional Rule)"),
    )._replace(shuns="eldar"),
    Rule("Hellworm Surfacing", gives=("molten slag",)),
    Rule(
        "Molten Slag",
        "An extra weapon: a template that hits on 3+, with -1 TSM",
        effect=Effect(specials=(Special(Weapon("Surfacing", hit=3, tsm=-1, template=True)),)),
    ),
    of_a_force(
        "Makurtu Gabe : Enhanced CC Mastery",
        "Losing, alone or at home, its infantry re-roll 1s and 2s against Orks, Tyranids or Chaos",
        Claim("makurtu", ("fight",), _AS_AGAINST_ORKS, covers=INFANTRY),
    ),
    Rule(
        "Overlord Hits",
        "A D6 for each hit: 1-3 passes through, 4-5 is a save, and 6 brings it down",
        source="Squats 12",
        effect=Effect(
            hit_table=("passes", "passes", "passes", "saves", "saves", "fails"),
            blasts=(Blast("lands", dice=3),),
        ),
    ),
    Rule(
        "Poor Mastery",
        "As infantry fighting Orks, it re-rolls close-combat 1s once a turn",
        effect=Effect(
            rerolls=(
                Reroll("hatred of Orks", 1, when("infantry", "against orks"), once_a_turn=True),
            )
        ),
    ),
    Rule(
        "Skyhammer",
        "With its engine on First Fire, it re-rolls misses",
        source="Squats 14",
        claims=(Claim("skyhammer", ("firing",), Effect(rerolls_misses=True), "itself"),),
    ),
    Rule(
        "Slayer's Blow",
        "To win with two 6s is the worst result on a template",
        effect=Effect(worst_on_sixes=True),
    ),
    of_a_force(
        "Squats - Defensive Aerial Fire (Optional Rule)",
        "A flyer on First Fire has no -1 for snap fire at a flyer",
        Claim(
            "aerial-fire",
            ("firing",),
            Effect(
                modifiers=(
                    Modifier(
                        "aerial fire",
                        "to hit",
                        +1,
                        when("first-fire", "against a flyer"),
                        cancels="snap fire",
                    ),
                )
            ),
            covers=_AIRBORNE,
        ),
    ),
    of_a_force(
        "Squats On The Defensive (Optional Rule)",
        "On their home world, its infantry re-roll dice as they do against Orks",
        Claim("home-world", ("fight",), _AS_AGAINST_ORKS, covers=INFANTRY),
    ),
    Rule(
        "Train Shields",
        "A train shares its void shields, of which N are this model's. A car that is lost or cut "
        "off takes its own away",
        source="Squats 13",
        names=(
            "Void Shields on train-style units",
            "Hellworm Battlecar Disconnection",
            "Adds to Its Train's Shields",
        ),
        innate=Models(named="land train|hellworm"),
        numbers=range(1, 100),
        usual=1,
        effect=lambda number: Effect(train_shields=number),
        powers=(
            Power(
                "Uncouple",
                "It is cut off from its engine, until 'lift' couples it again",
                (for_good("Uncoupled", Effect(is_uncoupled=True)),),
                on="itself",
                limit="",
            ),
        ),
        moments=("targeted",),
    ),
    Rule(
        "Zutik : Extra Superheavy & Praetorian VP",
        "Its Superheavies and praetorians pay again as the turn ends",
        award=Award("VP of its giants", 1),
        in_the_numbers=True,
    ),
    Rule(
        "Zutik : Poor Endurance",
        "The enemy has 5 VP for each turn after the second",
        award=Award("turn after the second", 5),
        in_the_numbers=True,
    ),
    of_a_force(
        "Zutik : Untouchable Cavalry",
        "On their home world, its cavalry are Hard to Hit on Charge",
        Claim(
            "untouchable",
            ("targeted",),
            Effect(modifiers=harder_to_hit("Hard To Hit", When(("charge",), ("template",)))),
            covers=Models(types=("cavalry",)),
        ),
    ),
    Rule(
        "Battlecar Orders",
        "A train's cars fire in First Fire, whatever its order",
        source="Squats 12",
        innate=Models(named="battlecar"),
        gives=("fires first",),
        changes_dice=False,
    ),
    Rule(
        "Cannon Car Guns",
        "Its Point Defence has 6 dice, or 4 while it is closed",
        source="Squats 13",
        names=("Point Defence (4) - 6 when car is open",),
        effect=Effect(point_defence=6),
    ),
    Rule(
        "Carrier Car Guns",
        "Four of its dice fire while it is closed",
        source="Squats 13",
        effect=Effect(dice_when_shut=4),
    ),
    Rule(
        "Makurtu Gabe : Accurate Tunnelling",
        "Its tunnelers scatter D6 x 5 cm",
        source="Squats 5",
        tunnels_true=True,
        in_the_numbers=True,
        changes_dice=False,
    ),
    Rule(
        "Hellworm Buoy Battlecars",
        on_arrival=("tunneler", "Within 25 cm of an open Buoy Battlecar it does not scatter."),
        changes_dice=False,
    ),
    Rule(
        "Zutik : Elusive Aircraft",
        covers=Models(having=("flyer", "floater", "skimmer")),
        forces=("zutik",),
        source="Squats 6",
        gives=("elusive",),
    ),
    Rule(
        "Elusive",
        "On Advance or Charge it is a further -1 to be hit, except by templates",
        source="Squats 6",
        effect=Effect(
            modifiers=(
                *harder_to_hit("elusive", When(("advance",), ("template",))),
                *harder_to_hit("elusive", When(("charge",), ("template",))),
            )
        ),
    ),
    Rule(
        "Deathseeker",
        "It re-rolls close-combat 1s and 2s against any enemy",
        source="Squats 8",
        effect=_AS_AGAINST_ORKS,
    ),
    Rule(
        "Squat Rams",
        "An extra weapon crushes what is smaller than a vehicle on 4+. A charge from below halves "
        "its opponent's CAF",
        source="Squats 10",
        effect=Effect(
            specials=(
                Special(
                    Weapon("Crush", hit=4, slay=True, range="contact"),
                    unless("against a vehicle or more", "against the aerial"),
                    save="none",
                ),
            )
        ),
        claims=(
            Claim(
                "from-below",
                ("fight",),
                Effect(modifiers=(Modifier("from below", "caf", 0, halves=True),)),
                "enemies",
            ),
        ),
        left_to_players="A win from below is D6 hits on a Superheavy or a template. A building "
        "saves at -8",
        against=Models(types=("superheavy", "titan", "bio-titan", "praetorian")),
        moments=("fight",),
    ),
    # These change a die or the score, and are not applied yet.
    unapplied("Makurtu Gabe : Targeting Priorities", "score"),
    # The players see to these at the table.
    at_the_table("30° Arc"),
    at_the_table("Commercial World Clan : Allied Imperial Guard Command"),
    at_the_table("Commercial World Clan : You Owe Us!"),
    at_the_table("Grimtrek : Tactical Foresight"),
    at_the_table("Multiple Missiles"),
    at_the_table("Recon Gyrocopter"),
    at_the_table("Zutik : Fast Cavalry"),
    at_the_table("Zutik : Mechanized"),
    at_the_table("Zutik Snipers"),
    *list_building(
        "Commercial World Clan : Prohibited Units",
        "Commercial World Clan : Restrictions",
        "Commercial World Clan Force Composition",
        "Fundamentalist - No Allies Allowed",
        "Makurtu Gabe : Prohibited Units",
        "Makurtu Gabe : Restrictions",
        "Makurtu Gabe Force Composition",
        "Squat Brotherhood Force Composition",
        "Squats : Cannot ally with Orks",
        "Zutik : Prohibited Units",
        "Zutik : Restrictions",
        "Zutik Force Composition",
    ),
)
