"""The rules of the Tyranids."""

from core.army.model import NO_TEMPLATE, Weapon
from core.factions import TYRANIDS
from core.factions.guns import tyranids as guns
from core.factions.vocabulary.attacks import Special, gun
from core.factions.vocabulary.claims import aura, passes_tests
from core.factions.vocabulary.conditions import ALWAYS, Models, regenerates, unless, when
from core.factions.vocabulary.effects import Effect, FixedSave, Modifier
from core.factions.vocabulary.lasting import Lasting
from core.factions.vocabulary.powers import COMBAT, PANIC, Hits, Lasts, Power, attack, lasts
from core.factions.vocabulary.rule import (
    Joins,
    Rule,
    Terms,
    at_the_table,
    casts,
    instinct,
    list_building,
)

_BY_CHOICE = "not fired as Anti-Aircraft"
_AT_THE_GROUND = "Anti-Aircraft at the ground"

RULES = (
    *guns.RULES,
    Rule(
        "Bio-Titan Hit Locations",
        "Hits are located on its template",
        applied_if=lambda model: model.template not in ("", NO_TEMPLATE),
        moments=("targeted",),
    ),
    Rule(
        "Bio-Titan Regeneration",
        "It regenerates, and its critical hits are rolled for one by one",
        applied_if=regenerates,
        moments=("targeted", "end"),
    ),
    Rule(
        "Harridan Transport",
        gives=("transport 5",),
        left_to_players="It carries only Gargoyles",
        changes_dice=False,
    ),
    Rule(
        "Hive Mind Cards",
        "The army's Hive Mind cards are counted. 'draw' and 'play' keep its hand",
        faction=TYRANIDS,
        changes_dice=False,
    ),
    Rule(
        "Hive Mind Points",
        "It adds N points towards the army's Hive Mind cards",
        numbers=range(1, 100),
        effect=lambda number: Effect(hive_mind_points=number),
        changes_dice=False,
    ),
    Rule(
        "Hive Node",
        "A friend's test is passed",
        names=("Auto-pass Hive Mind tests",),
        claims=(aura(passes_tests("hive-node")),),
        moments=("morale",),
    ),
    instinct("Instinct: Hunt", "hunt", "Tyranids 4", "Instinctive Behaviour : Hunt"),
    instinct("Instinct: Nest", "nest", "Tyranids 4", "Instinctive Behaviour : Nest"),
    instinct("Instinct: Rampage", "rampage", "Tyranids 4", "Instinctive Behaviour : Rampage"),
    Rule(
        "Instinctive Behaviour",
        "A brood tests as it breaks, and again after each initiative",
        source="Tyranids 4",
        faction=TYRANIDS,
        in_the_numbers=True,
    ),
    Rule(
        "Multi-wound creatures, Regeneration & Superheavies",
        "Markers, collapse and regeneration follow the wound rules",
        faction=TYRANIDS,
        moments=("firing", "fight", "end"),
    ),
    Rule(
        "Mycetic Spores - Purchasing",
        "It joins a company, and adds its break point and VP",
        joins=Joins("brood"),
        moments=(),
    ),
    Rule(
        "Mycetic Spores : Deep Strike",
        "It is a Drop Pod, which opens on a 3+",
        gives=("deep strike", "drop pod"),
        moments=("targeted",),
    ),
    Rule(
        "Penetrating attacks vs Bio-Titans",
        "Penetrating gives no extra markers, and adds to critical hits",
        applied_if=Models(types=("bio-titan",)).include,
        moments=("firing",),
    ),
    Rule(
        "Tyranid Morale",
        "Broods take Hive Mind tests, and never fall back",
        faction=TYRANIDS,
        moments=("firing", "morale"),
    ),
    Rule(
        "Victory Points",
        "The army scores no objectives, and scores a card again when it is wiped out",
        faction=TYRANIDS,
        moments=("score",),
    ),
    Rule(
        "VP awarded per Bio-Titan",
        "Each model pays as it dies",
        pays=Terms("each"),
        moments=("score",),
    ),
    Rule(
        "Warp Blast",
        "A psychic weapon for each of three ranges, at -1 to hit on Advance. It is Anti-Aircraft "
        "only where that helps",
        source="Tyranids 8",
        names=("Zoanthrope Warp Blasts",),
        effect=Effect(
            modifiers=(
                Modifier("on Advance", "to hit", -1, when("advance")),
                # Its player chooses whether it is Anti-Aircraft, and never would at the ground.
                Modifier(_BY_CHOICE, "to hit", +2, unless("snap fire"), cancels=_AT_THE_GROUND),
                Modifier(_BY_CHOICE, "to hit", +1, when("snap fire"), cancels=_AT_THE_GROUND),
            ),
            facts=("psychic",),
            specials=(
                gun("Warp Blast (short)", 5, -6, "25cm"),
                gun("Warp Blast (medium)", 5, -4, "50cm"),
                gun("Warp Blast (long)", 5, -2, "75cm"),
            ),
        ),
        moments=("firing",),
    ),
    # Powers, which are used with `cast`.
    casts(
        "Dominatrix Power : Energy Pulse",
        "Tyranids 10",
        attack(
            Special(
                Weapon(
                    "Energy Pulse",
                    hit=4,
                    tsm=-4,
                    penetrating=1,
                    wound_die=6,
                    template=True,
                    range="100cm",
                ),
                aimed=True,
                psychic=True,
            ),
            "A template that hits on 4+ for D6 wounds, with -4 TSM and Penetrating +1",
        ),
    ),
    casts(
        "Dominatrix Power : Warp Field",
        "Tyranids 9",
        Power(
            "Warp Field",
            "A fixed 3+ save, in a fight too, until the next Combat Phase or it moves",
            (
                Lasts(
                    Lasting(
                        "Warp Field",
                        Effect(saves=(FixedSave("Warp Field", 3, ALWAYS),)),
                        "the next Combat Phase",
                        ends_on_moving=True,
                    )
                ),
            ),
            on="itself",
            times=COMBAT,
        ),
    ),
    casts(
        "Hive Queen Power : Psychic Scream",
        "Tyranids 9",
        Power(
            "Psychic Scream",
            "On 4+ each psyker loses its powers for the turn, and those that it has cast end",
            (
                Hits(4),
                "psychic save",
                lasts("Stunned", Effect(forbids=("casting",))),
                "shut down its powers",
            ),
            size="area",
            reach="40cm",
            affects=when("against a psyker"),
            times=COMBAT,
        ),
    ),
    casts(
        "Hive Queen Power : The Horror",
        "Tyranids 9",
        Power(
            "The Horror",
            "Each detachment tests, or goes on Fall Back",
            ("psychic save", *PANIC),
            size="area",
            reach="20cm",
            times=COMBAT,
        ),
    ),
    # These change a die or the score, and are not applied yet.
    Rule(
        "Ripper Tentacles : vs Knights / Superheavy",
        against=Models(types=("knight", "superheavy")),
        moments=("fight",),
    ),
    # The players see to these at the table.
    at_the_table("Command Points"),
    at_the_table("Genestealer Cults"),
    at_the_table("Instinct: Independent"),
    at_the_table("Instinctive Behaviour : Independent"),
    at_the_table("Mycetic Spores : Unit Deployment"),
    at_the_table("Tyranid Movement"),
    *list_building("Must take 1+ Dominatrix", "No Allies"),
)
