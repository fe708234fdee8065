"""The rules of the Imperial Guard."""

from core.army.model import Weapon
from core.factions.guns import imperial_guard as guns
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.claims import aura, emboldens, unnerves
from core.factions.vocabulary.conditions import EVERY_MODEL, when
from core.factions.vocabulary.effects import Effect, FixedSave, Modifier
from core.factions.vocabulary.rule import Joins, Rule, Terms, at_the_table, list_building, unapplied

RULES = (
    *guns.RULES,
    Rule(
        "Barrage Cover",
        "A fixed 6+ save against barrages",
        names=("Stormtroopers - Barrage cover",),
        effect=Effect(saves=(FixedSave("barrage cover", 6, when("barrage")),)),
        moments=("targeted",),
    ),
    Rule("Commissar Yarrick - Inspiration", gives=("steadies friends",), moments=("morale",)),
    Rule(
        "Company Commissar - VP",
        "That model pays apart, and does not count towards the break point",
        pays=Terms("apart", "commissar(?!.*(?:rhino|transport))", 1),
        moments=("score",),
    ),
    Rule(
        "Feared by Orks",
        "Orks that it charges must test first, and failing gives Fall Back",
        effect=Effect(dread=("Reputation",)),
    ),
    Rule(
        "Ferocity",
        "An enemy's test is at -1",
        names=("Kreuger's Heroes - Ferocity",),
        claims=(unnerves("ferocity", "Ferocity"),),
    ),
    Rule(
        "Imperial Confessor : Break Point",
        "It joins a company, and adds its break point and VP",
        joins=Joins(),
        moments=(),
    ),
    Rule(
        "Jungle Skills",
        "One more D6 in a fight in woods",
        names=("Catachan Devils - Jungle Skills",),
        covers=EVERY_MODEL,
        effect=Effect(dice=(Modifier("Jungle Skills", "caf", +1, when("woods")),)),
        moments=("fight",),
    ),
    Rule(
        "Molten Surfacing",
        "An extra weapon: a template that hits on 3+, with -1 TSM",
        names=("Hellbore Surfacing",),
        effect=Effect(specials=(Special(Weapon("Surfacing", hit=3, tsm=-1, template=True)),)),
    ),
    Rule(
        "Penal Discipline",
        "A failed test costs a stand, and is taken again",
        effect=Effect(loses_a_stand="until it passes"),
    ),
    Rule(
        "Single Use Special Card - VP",
        "The card pays when it is used",
        pays=Terms("used"),
        moments=("score",),
    ),
    Rule(
        "Thick Flanks",
        "Shots from the side or rear cost its save 1 less",
        effect=Effect(
            modifiers=(
                Modifier("thick flanks", "save", +1, cancels="side"),
                Modifier("thick flanks", "save", +1, cancels="rear"),
            )
        ),
    ),
    Rule(
        "Two Companies Transport",
        gives=("company transport", "firing ports"),
        moments=(),
    ),
    Rule(
        "Firing Ports",
        "Infantry that are aboard may fire, as if on First Fire",
        effect=Effect(firing_ports=True),
    ),
    Rule(
        "Zealous Devotion",
        "A friend has +1 CAF and passes its tests",
        names=("Confessors", "Imperial Confessor : Zealous Devotion"),
        claims=(aura(emboldens("devotion", "Zealous Devotion")),),
        moments=("fight", "morale"),
    ),
    Rule(
        "Gang Boss",
        "As he dies, the log says what the gang must roll",
        source="Militaris 9",
        effect=Effect(
            on_death=(
                "Roll a D6: on 1-4 the gang tests or routs, and on 5+ it has +1 CAF for good",
            )
        ),
        left_to_players="Make that roll, and enter its result",
        moments=(),
    ),
    # These change a die or the score, and are not applied yet.
    unapplied("Deathstrike Missiles", "firing"),
    unapplied("Hive Gang Orders", "fight", "morale"),
    unapplied("Recon/Cavalry & The Chain Of Command", "morale"),
    # The players see to these at the table.
    at_the_table("Bombing Run"),
    at_the_table("Commissar - Bypass Chain Of Command"),
    at_the_table("Doomsday Cannon"),
    at_the_table("Imperial Confessor : Orders"),
    at_the_table("Leviathan Battlecannon Turret"),
    at_the_table("Leviathan Lascannon Array"),
    at_the_table("Mobile Regimental Command"),
    at_the_table("No Chain Of Command"),
    at_the_table("Off Table Barrage - Forward Observer"),
    at_the_table("One Shot, of the Warp Missile"),
    at_the_table("PDF Superheavies"),
    at_the_table("Planetary Defence Force - Free Fortifications"),
    at_the_table("Planetary Defence Force - Initial Setup"),
    at_the_table("Planetary Defence Force - Terrain Setup"),
    at_the_table("Tactical Experience"),
    at_the_table("The Chain Of Command"),
    *list_building(
        "Imperial Guard Force Composition",
        "PDF Force Composition",
        "PDF Only Card",
        "Penal Company Cards",
        "Penal Company Support",
        "Stormtrooper Company Support",
        "Tunneler Company Support",
        "Yarrick - IG Lists Only",
    ),
)
