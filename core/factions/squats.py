"""The rules of the Squats."""

from core.army.blast import Blast
from core.factions.guns import squats as guns
from core.factions.vocabulary.claims import Claim
from core.factions.vocabulary.conditions import EVERY_MODEL, Models, when
from core.factions.vocabulary.effects import Effect, Reroll
from core.factions.vocabulary.powers import Power, Says, lasts
from core.factions.vocabulary.rule import Rule, Terms, at_the_table, casts, list_building, unapplied

_AIRBORNE = Models(having=("flyer", "floater"))


RULES = (
    *guns.RULES,
    Rule(
        "Commercial World Clan : Decreased CC Mastery",
        "Its infantry lose their close-combat re-rolls",
        covers=EVERY_MODEL,
        forces=("commercial world",),
        takes_away=("squat mastery",),
        left_to_players="Re-roll 1s against Orks",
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
    # These change a die or the score, and are not applied yet.
    unapplied("Hellworm Battlecar Disconnection", "targeted"),
    unapplied("Hellworm Battlecars Opening", "targeted"),
    unapplied("Hellworm Surfacing", "firing"),
    unapplied("Makurtu Gabe : Enhanced CC Mastery", "fight"),
    unapplied("Makurtu Gabe : Targeting Priorities", "score"),
    unapplied("Overlord Hits", "targeted"),
    unapplied(
        "Point Defence (4) - 6 when car is open", "firing", "targeted", "fight", "morale", "end"
    ),
    unapplied("Squat Bodyguards", "targeted", "fight"),
    Rule(
        "Squats - Defensive Aerial Fire (Optional Rule)",
        covers=_AIRBORNE,
        against=_AIRBORNE,
        moments=("firing",),
    ),
    unapplied("Squat Rams", "firing", "targeted", "fight"),
    unapplied("Squats - Eldar Antipathy (Optional Rule)", "morale"),
    unapplied("Squats : Eldar Antipathy", "morale"),
    unapplied("Squats On The Defensive (Optional Rule)", "fight"),
    unapplied("Void Shields on train-style units", "targeted"),
    unapplied("Zutik : Extra Superheavy & Praetorian VP", "score"),
    unapplied("Zutik : Poor Endurance", "score"),
    Rule("Zutik : Untouchable Cavalry", covers=Models(types=("cavalry",)), moments=("targeted",)),
    # The players see to these at the table.
    at_the_table("30° Arc"),
    at_the_table("Commercial World Clan : Allied Imperial Guard Command"),
    at_the_table("Commercial World Clan : You Owe Us!"),
    at_the_table("Grimtrek : Tactical Foresight"),
    at_the_table("Hellworm Buoy Battlecars"),
    at_the_table("Makurtu Gabe : Accurate Tunnelling"),
    at_the_table("Multiple Missiles", "firing"),
    at_the_table("Recon Gyrocopter", "firing"),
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
