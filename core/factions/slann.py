"""The rules of the Slann."""

from core.army.model import Profile, Weapon
from core.factions.guns import slann as guns
from core.factions.vocabulary.attacks import AUTOMATIC, Special, physical_power, strike
from core.factions.vocabulary.claims import Claim
from core.factions.vocabulary.conditions import ALWAYS, EVERY_MODEL, When, unless, when
from core.factions.vocabulary.effects import NO_FIELD, Effect, FixedSave, Modifier
from core.factions.vocabulary.lasting import EndRoll, Lasting
from core.factions.vocabulary.powers import COMBAT, HELD, Hits, Lasts, Power, attack, lasts
from core.factions.vocabulary.rule import Restated, Rule, Terms, at_the_table, casts, list_building


def _is_displaced_on_3(model: Profile) -> bool:
    return "displacement field 3" in model.abilities


_ENERGY_SHIELD = Effect(saves=(FixedSave("Energy Shield", 3, ALWAYS),))
_OLD_ONES = Effect(immune_to=("ethereal", "psychic"))
_TZUNKI = Effect(
    modifiers=(
        Modifier("Tzunki", "caf", +1),
        Modifier("Tzunki", "to hit", +1),
        Modifier("Quickdraw", "to hit", +1, cancels="snap fire"),
    )
)
_GAZE = Special(
    Weapon("Gaze of Sotek", hit=AUTOMATIC, slay=True),
    when("against infantry"),
    save="6+ if none",
    psychic=True,
)
_WARP_HOLE = physical_power("Warp Hole", tsm=-4, hit=3)
_WINGS = Special(
    Weapon("Wings in the Jungle", hit=4, tsm=-2, slay=True), when("against a flyer"), psychic=True
)

RULES = (
    *guns.RULES,
    Rule(
        "Displacement Field",
        "A save before armour against shots: N+, or 4+ with no number",
        names=("Warp Displacement Field",),
        numbers=range(1, 7),
        usual=4,
        effect=lambda number: Effect(
            saves=(
                FixedSave(
                    "Displacement Field",
                    number,
                    unless(*NO_FIELD, "warp", "psychic"),
                    comes_first=True,
                ),
            )
        ),
        restated=(
            Restated(
                "Warp displacement gives a fixed 3+ save before the armour save.",
                _is_displaced_on_3,
            ),
            Restated(
                "Warp displacement gives a fixed 3+ save before the armour save, "
                "but not after a Warp Jump.",
                _is_displaced_on_3,
                rest="After a Warp Jump it has no displacement save.",
            ),
        ),
    ),
    Rule(
        "Energy Shield",
        "A fixed 3+ save, in a fight too",
        names=("Mage Power : Energy Shield",),
        claims=(
            Claim(
                "energy-shield",
                ("targeted", "fight"),
                _ENERGY_SHIELD,
                "itself",
            ),
        ),
        powers=(
            Power(
                "Energy Shield",
                "A fixed 3+ save, in a fight too",
                (lasts("Energy Shield", _ENERGY_SHIELD),),
                on="itself",
            ),
        ),
    ),
    Rule(
        "Flyer Hunter",
        "Its shots are a further -2 TSM against flyers",
        effect=Effect(inflicts=(Modifier("against a flyer", "save", -2, when("against a flyer")),)),
    ),
    Rule(
        "Gaze of Sotek",
        "An extra weapon, which slays infantry that fail to save (6+ with no armour)",
        names=("Shaman Power : The Gaze of Sotek",),
        effect=Effect(specials=(_GAZE,)),
        powers=(attack(_GAZE, "It slays infantry that fail to save, which is 6+ with no armour"),),
    ),
    Rule(
        "Glory of Tzunki",
        "A friend has +1 to hit, +1 CAF and Quickdraw",
        names=("Mage Power : The Glory of Tzunki",),
        claims=(Claim("tzunki", ("firing", "fight"), _TZUNKI),),
        powers=(
            Power(
                "Glory of Tzunki",
                "A detachment has +1 to hit, +1 CAF and Quickdraw",
                (lasts("Glory of Tzunki", _TZUNKI, "the End Phase"),),
                on="friend",
                size="detachment",
                reach="25cm",
            ),
        ),
    ),
    Rule(
        "Lightning Tail",
        "Before a fight, 'strike' slays unarmoured infantry or cavalry on 5+",
        effect=Effect(
            specials=(
                strike(
                    "Lightning Tail",
                    5,
                    slay=True,
                    affects=When(("against infantry or cavalry",), unless=("against a save",)),
                    save="none",
                    strikes="always",
                ),
            )
        ),
        moments=("fight",),
    ),
    Rule(
        "Mage Power : The Glory of Tlaxcotl",
        source="Slann 9",
        gives=("steadies friends",),
        powers=(
            Power(
                "Glory of Tlaxcotl",
                "Friends rally, and pass their tests in this phase",
                (
                    "rally",
                    lasts("Glory of Tlaxcotl", Effect(fearless=True), "the end of the phase"),
                ),
                on="nearby friends",
                size="area",
                reach="25cm",
            ),
        ),
    ),
    Rule(
        "Megadon Herd Break Point / VP",
        "Each model pays as it dies",
        pays=Terms("each", vp=3),
        moments=("score",),
    ),
    Rule(
        "Shield of the Old Ones",
        "A friend is immune to psychic attacks",
        names=("Shaman Power : The Shield of the Old Ones",),
        claims=(Claim("old-ones", ("targeted",), _OLD_ONES),),
        powers=(
            Power(
                "Shield of the Old Ones",
                "A detachment is immune to psychic attacks",
                (lasts("Shield of the Old Ones", _OLD_ONES, "the End Phase"),),
                on="friend",
                size="detachment",
                reach="25cm",
            ),
        ),
    ),
    Rule("Slann Titan Warp Displacement Fields", gives=("displacement field 3",)),
    Rule(
        "True & Exodus Slann Morale",
        covers=EVERY_MODEL,
        forces=("true slann", "exodus slann"),
        gives=("immune to chaos", "old foes"),
        moments=("morale",),
    ),
    Rule(
        "Warp Hole",
        "An extra weapon: psychic, hits on 3+, with -4 TSM",
        names=("Mage Power : Warp Hole",),
        effect=Effect(specials=(_WARP_HOLE,)),
        powers=(attack(_WARP_HOLE, "It hits on 3+, with -4 TSM"),),
    ),
    Rule(
        "Wings in the Jungle",
        "An extra weapon: psychic, hits a flyer on 4+ with -2 TSM, and slays",
        names=("Shaman Power : Wings in the Jungle",),
        effect=Effect(specials=(_WINGS,)),
        powers=(attack(_WINGS, "It hits a flyer on 4+ with -2 TSM, and slays"),),
    ),
    # Powers, which are used with `cast`.
    casts(
        "Mage Power : See Warp Gate",
        "Slann 8",
        Power(
            "See Warp Gate",
            "A detachment may Warp Jump out of sight, with +2 if it is within 6cm",
            (lasts("See Warp Gate", until="the end of the phase"),),
            on="friend",
            size="detachment",
            reach="25cm",
            times=("movement",),
        ),
    ),
    casts(
        "Mage Power : The Glory of Huanchi",
        "Slann 9",
        Power(
            "Glory of Huanchi",
            "A gate for infantry stays open for D3 turns, and he may use no other power meanwhile",
            (
                Lasts(
                    Lasting("Glory of Huanchi", Effect(forbids=("casting",)), "its turns run out"),
                    "D3",
                ),
            ),
            on="itself",
            reach="30cm",
        ),
    ),
    casts(
        "Time Mages - Stasis",
        "Slann 8",
        Power(
            "Stasis Beam",
            "Each of two beams holds a model in stasis on 4+, until it rolls 4+ in an End Phase",
            (
                Hits(4),
                Lasts(Lasting("Stasis", HELD, "its End Phase roll ends it", roll=EndRoll(4))),
            ),
            reach="75cm",
            times=COMBAT,
            limit="",
            left_to_players="A titan takes both beams to hold, and anything else that both hold "
            "escapes on 5+. Hits on the mage or the held wait until the stasis "
            "ends",
        ),
    ),
    Rule(
        "Daemon Bane",
        "Against daemons it has +2 CAF and ethereal blows. No ethereal attack harms it",
        effect=Effect(
            modifiers=(Modifier("against daemons", "caf", +2, when("against daemons")),),
            strikes_as=(("ethereal", when("against daemons")),),
            immune_to=("ethereal",),
        ),
    ),
    Rule(
        "Old Foes",
        "It takes no test for meeting Chaos, Necrons or Tyranids",
        effect=Effect(unafraid_of=("chaos", "necrons", "tyranids")),
    ),
    # The players see to these at the table.
    at_the_table("Exodus Warchiefs"),
    at_the_table("Great Mages"),
    *list_building(
        "Dracon Army Composition",
        "Exodus Slann Army Composition",
        "Only one per 3000 points",
        "Only one per Company Card",
        "True Slann Army Composition",
    ),
)
