"""The rules of the Orks."""

from core.army.blast import Blast
from core.army.model import TYPES, Weapon
from core.factions.guns import orks as guns
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.claims import Claim, aura
from core.factions.vocabulary.conditions import ALWAYS, INFANTRY, Models, When, unless, when
from core.factions.vocabulary.effects import (
    NO_FIELD,
    Effect,
    FixedSave,
    Modifier,
    harder_to_hit,
    plus,
)
from core.factions.vocabulary.powers import (
    COMBAT,
    GIANTS,
    Attacks,
    Lifts,
    OnAD6,
    Power,
    Says,
    Step,
    Tests,
    for_good,
    lasts,
)
from core.factions.vocabulary.rule import (
    Joins,
    Restated,
    Rule,
    Terms,
    at_the_table,
    casts,
    instinct,
    list_building,
    unapplied,
)


def _bolt(reach: str, dice: int, hit: int, tsm: int) -> Special:
    return Special(
        Weapon("Psychic Bolt", dice, hit=hit, tsm=tsm, range=reach), aimed=True, psychic=True
    )


# Each takes at least so many power points [Orks 8].
_BOLTS = {
    1: _bolt("25cm", 1, 6, -1),
    6: _bolt("50cm", 2, 5, -2),
    11: _bolt("75cm", 3, 4, -3),
    16: _bolt("100cm", 4, 3, -4),
    21: _bolt("150cm", 6, 2, -5),
    26: _bolt("200cm", 8, 2, -5),
}


def _frenzy(name: str) -> Effect:
    return Effect(modifiers=(Modifier(name, "to hit", -1),), dice=(Modifier(name, "caf", +1),))


_KRUNCH = Power(
    "Da Krunch",
    "For 4 power points, on 5+: a template that hits on 3+, with -4 TSM",
    (Attacks(Special(Weapon("Da Krunch", hit=3, tsm=-4, template=True), psychic=True)),),
    on="anybody",
    size="template",
    reach="50cm",
    works_on=5,
    costs=4,
    limit="",
)
_WAAAARGH = Power(
    "Waaaargh",
    "For 4 power points, on 4+: infantry rally, are Fearless and -1 to hit, and fight "
    "with one more D6",
    ("rally", lasts("Waaaargh", _frenzy("Waaaargh")._replace(fearless=True))),
    on="friend",
    size="area",
    reach="15cm",
    covers=INFANTRY,
    works_on=4,
    costs=4,
    limit="",
)

_IDLE = Effect(forbids=("moving", "firing"))
_INVINCIBLE = Effect(armour=(3,))
_MOODS = "Distracted", "Playing Dead", "Invincible", "Frenzied", "Tank Hunting"
# [Orks 9].
_MAD_CHART: dict[int, tuple[Step, ...]] = {
    2: ("slay",),
    3: (for_good("Distracted", _IDLE),),
    4: (for_good("Playing Dead", Effect(forbids=(*_IDLE.forbids, "being attacked"))),),
    5: (Says("one stand throws a barrage of {} points, 3+D6 cm in a random direction", "D6"),),
    6: (Says("it charges for the nearest terrain until it rolls again"),),
    7: (lasts("Brawling", _IDLE), Says("neither it nor its opponents fight in this turn")),
    8: (Says("it fires at the nearest enemy now, even if it has fired"),),
    9: (for_good("Invincible", _INVINCIBLE),),
    10: (for_good("Frenzied", Effect(base_caf=8, hits_on=2)),),
    11: (
        for_good("Tank Hunting", _INVINCIBLE._replace(forbids=("firing",), doubles_its_dice=True)),
    ),
    12: (Says("a Weirdboy within 25cm gains {} points, or else the Mob explodes", "4D6"),),
}

RULES = (
    *guns.RULES,
    Rule(
        "Backfiring Barrage",
        "A misfire of its barrage points is a hit on itself, with -2 TSM",
        effect=Effect(backfires=("barrage points",)),
    ),
    Rule(
        "Backfiring Gun",
        "A misfire of its number of shots is a hit on itself, with -2 TSM",
        effect=Effect(backfires=("shots",)),
    ),
    Rule(
        "Gargant Power Fields",
        "Its power fields are rolled at set-up, and then counted down",
        applied_if=lambda model: bool(model.power_fields or model.power_field_die),
        moments=("targeted",),
    ),
    Rule(
        "Ghazghkull Thraka - Break Point",
        "The card pays when its leader dies",
        pays=Terms("leader", "ghazghkull"),
        moments=("score",),
    ),
    Rule(
        "Landas",
        "It lands twice the artillery die away, and a misfire is a crash. It is Independent, and "
        "routs if it fails a test",
        source="Orks 14",
        effect=Effect(arrives_by="rough landing"),
        gives=("deep strike", "independent", "static artillery"),
    ),
    Rule(
        "Magna-Kannon",
        "An extra weapon, which hits a small aerial model on 5+. It saves at -2, or is slain",
        source="Orks 10",
        effect=Effect(
            specials=(
                Special(
                    Weapon("Magna-Kannon", hit=5, tsm=-2, slay=True),
                    When(("against the aerial",), unless=("against a Knight or more",)),
                    aimed=True,
                    is_its_shot=True,
                ),
            )
        ),
    ),
    Rule(
        "Orks - Clan Break Points",
        "Support cards join a company, and add their break points and VP",
        joins=Joins(),
        moments=(),
    ),
    Rule(
        "Orks - Mob Rule",
        "A clan's models of one type are one Mob, which takes orders and tests as one",
        source="Orks 4",
        joins=Joins(),
        moments=(),
    ),
    instinct("Natural Instinct : Bad Moons", "nest", "Orks 5"),
    instinct("Natural Instinct : Blood Axes", "hunt", "Orks 5"),
    instinct("Natural Instinct : Deathskulls", "hunt", "Orks 5"),
    instinct("Natural Instinct : Evil Sunz", "rampage", "Orks 5"),
    instinct("Natural Instinct : Goffs", "rampage", "Orks 5"),
    instinct("Natural Instinct : Kult Of Speed", "rampage", "Orks 5"),
    instinct("Natural Instinct : Snakebites", "rampage", "Orks 5"),
    instinct("Natural Instinct : Wildboyz", "rampage", "Orks 5"),
    Rule(
        "Variable Save",
        "A D6 for each hit gives its armour: 1+ on 1-2, 2+ on 3-4, 3+ on 5-6",
        names=("Mekboy Power Fields",),
        effect=Effect(variable_save=(1, 1, 2, 2, 3, 3)),
        moments=("targeted",),
    ),
    Rule(
        "Death Throes",
        "As it dies it runs 2D6 cm, and hits infantry in its way on 4+",
        effect=Effect(blasts=(Blast("lands", dice=2, hit=4, infantry=True),)),
        moments=("targeted",),
    ),
    # Powers, which are used with `cast`.
    Rule(
        "Mekboy Kustom Cards",
        "Its card draws N Kustom Repair cards, which 'draw' and 'play' keep",
        source="Orks 4",
        covers=Models(),
        numbers=range(1, 100),
        usual=2,
        effect=lambda number: Effect(kustom_cards=number),
        changes_dice=False,
    ),
    casts(
        "Power Of The WAAAAGH!!!",
        "Gold",
        Power(
            "Waaagh",
            "Once in a game, for a turn: he cannot be harmed, and all Orks are -1 to hit and "
            "fight with one more D6",
            (
                lasts("Waaagh", _frenzy("Waaagh")),
                "take its caster",
                lasts(
                    "Invulnerable",
                    Effect(saves=(FixedSave("Waaagh", 1, ALWAYS),), immune_to=("ethereal",)),
                ),
            ),
            on="army",
            limit="game",
        ),
    ),
    Rule(
        "Weirdboy Warphead : Casting Warphead powers",
        "Each of its powers costs 4 power points",
        powers=(_KRUNCH, _WAAAARGH),
    ),
    casts("Weirdboy Warphead : Da Krunch", "Gold", _KRUNCH),
    casts("Weirdboy Warphead : Waaaargh!", "Gold", _WAAAARGH),
    casts(
        "Weirdboyz : Gaining Power Points",
        "Orks 7",
        Power(
            "Soak Up Power",
            "It keeps the points from Orks within 25cm. Above 20, a 6 destroys it",
            (
                "soak up power",
                Says("each model within {}cm is hit: 'shoot MODEL hits 1 tsm -5'", "2D6"),
            ),
            on="itself",
            times=("end",),
            limit="turn",
        ),
    ),
    casts(
        "Weirdboyz Psychic Attacks",
        "Orks 8",
        Power(
            "Psychic Bolt",
            "Its power points set the range, dice, number to hit and TSM, and are all spent",
            (Attacks(_BOLTS[1], _BOLTS),),
            times=COMBAT,
        ),
    ),
    Rule(
        "Unwilling Weirdboy",
        "While he holds power, a test falls due as each turn begins",
        source="Orks 7",
        effect=Effect(fears_its_power=True),
    ),
    Rule("See Weirdboyz", "Its powers are a Weirdboy's", in_the_numbers=True, changes_dice=False),
    Rule(
        "Botched Repairs",
        "A Mechanic's roll of 1 blows the vehicle up",
        source="Orks 7",
        effect=Effect(mishap="explodes"),
    ),
    Rule(
        "Botched Surgery",
        "A Medic's roll of 1 makes the stand a Madboy, which its Mob has lost",
        source="Orks 7",
        effect=Effect(mishap="goes mad"),
    ),
    Rule(
        "Clouds Of Steam",
        "It is -1 to be hit, and Hard to Hit as well on Charge",
        effect=Effect(
            modifiers=(
                *harder_to_hit("steam", ALWAYS),
                *harder_to_hit("Hard To Hit", When(("charge",), ("template",))),
            )
        ),
    ),
    Rule(
        "Da Powah Ov Rok",
        "Orks within 6cm have +1 CAF, -1 to hit and a 4+ psychic save, and pass their tests",
        effect=Effect(on_death=("Its Bouncerz, and Orks within 6cm, must test or else charge",)),
        claims=(
            Claim(
                "rok",
                ("firing", "targeted", "fight", "morale"),
                Effect(
                    modifiers=(Modifier("Rok", "caf", +1), Modifier("Rok", "to hit", -1)),
                    psychic_save=4,
                    fearless=True,
                ),
            ),
        ),
    ),
    Rule(
        "Deflektor Field",
        "A hit that comes through its field is turned aside on 3+, which stands for a scatter "
        "die's arrow",
        claims=(
            Claim(
                "deflektor",
                ("targeted",),
                Effect(
                    saves=(FixedSave("Deflektor field", 3, unless(*NO_FIELD), comes_first=True),)
                ),
                covers=Models(types=tuple(each for each in TYPES if each not in GIANTS.types)),
            ),
        ),
    ),
    Rule(
        "Erratic Repairs",
        "He is a Mechanic whose roll of 1 costs another vehicle",
        names=("Enjuneer Bignailz : Erratic Repairs",),
        effect=Effect(heals=("mechanic",), mishap="costs another"),
    ),
    Rule(
        "Erratic Surgery",
        "He is a Medic whose roll of 1 costs another stand",
        effect=Effect(heals=("medic",), mishap="costs another"),
    ),
    Rule(
        "Freebooterz",
        "With their Kaptin dead, they roll for another in each End Phase",
        covers=Models(named="freebooter"),
        effect=Effect(),
        powers=(
            Power(
                "Elect a Kaptin",
                "A D6: 1 costs a stand, and 5 or 6 finds a new Kaptin",
                (
                    OnAD6(
                        {
                            1: ("take one model", "slay"),
                            2: (),
                            5: (Says("one stand is its Kaptin now"),),
                        },
                        each_detachment=True,
                    ),
                ),
                on="nearby friends",
                size="detachment",
                times=("end",),
                limit="",
            ),
        ),
    ),
    Rule(
        "Ghazghkull's Presence",
        "Orks within 25cm have +1 to their tests",
        claims=(aura(Claim("ghazghkull", ("morale",), plus("Ghazghkull", +1, "morale"))),),
    ),
    Rule(
        "Kustom Force Field",
        "It stops every hit that does not slip through on a 6, until it overloads",
        source="Orks 25",
        effect=Effect(sustained_field=True),
        powers=(
            Power(
                "Overload",
                "A D6 for each turn so far: at 10 or more the field fails",
                ("overload",),
                on="itself",
                times=("end",),
                limit="turn",
                due_in="end",
            ),
        ),
        restated=(
            Restated("Kustom Force Fields.", done="Its field already stops hits."),
            Restated("Its force field stops every hit, but for those that flicker through on a 6."),
            Restated(
                "In each End Phase with the field up, roll a D6 for each turn so far. At 10 or "
                "more the field shuts down for good: roll damage for it."
            ),
        ),
    ),
    Rule(
        "Madboyz",
        "They roll for their order, and roll on their chart in place of a test",
        source="Orks 8",
        innate=Models(named="mad mob|madboy|grotsnik"),
        effect=Effect(
            in_place_of_tests="Mad Chart",
            on_death=("Its Mob rolls as this segment ends, with 'cast UNIT mad chart'",),
        ),
        powers=(
            Power(
                "Random Order",
                "A D6: First Fire on 1-2, Advance on 3-4, Charge on 5-6",
                (
                    OnAD6(
                        {1: ("first fire",), 3: ("advance",), 5: ("charge",)}, each_detachment=True
                    ),
                ),
                on="nearby friends",
                size="detachment",
                limit="",
                due_in="movement",
            ),
            Power(
                "Mad Chart",
                "2D6 for what the Mob does until it rolls again",
                (Lifts(_MOODS), OnAD6(_MAD_CHART, each_detachment=True, dice=2)),
                on="nearby friends",
                size="detachment",
                limit="",
            ),
        ),
    ),
    Rule(
        "Minderz", "Each stand that lives adds 1 to its Weirdboy's tests", effect=Effect(minds=True)
    ),
    Rule(
        "Runtherd",
        "Gretchin that he has joined have +1 CAF, and a Shokk Attack Gun's Snotlings +D3",
        source="Orks 7",
        claims=(
            Claim(
                "runtherd", ("fight",), plus("Runtherd", +1, "caf"), covers=Models(named="gretchin")
            ),
            Claim(
                "snotlings", ("firing",), Effect(die_for_its_shots=3), covers=Models(named="shokk")
            ),
        ),
    ),
    Rule(
        "Steam Boiler",
        "An extra weapon: a template that hits infantry and cavalry on 3+",
        effect=Effect(
            specials=(
                Special(Weapon("Steam", hit=3, template=True), when("against infantry or cavalry")),
            )
        ),
    ),
    Rule(
        "Takes Orders and Tests",
        "He is no Command unit, and tests as any other Ork does",
        in_the_numbers=True,
    ),
    casts(
        "Rampages When Wounded",
        "Gold",
        Power(
            "Rampage",
            "After a wound it must pass a test, or charge in a random direction",
            (Tests(), Says("it charges as far as it can in a random direction")),
            on="itself",
            limit="",
        ),
    ),
    # These change a die or the score, and are not applied yet.
    unapplied("Mega Gargant"),
    # The players see to these at the table.
    at_the_table("Blood Axe Nobz"),
    at_the_table("Copy Da Boyz"),
    at_the_table("Da Dreadmob"),
    at_the_table("Evil Sunz - Extra Battlewagon"),
    at_the_table("Evil Sunz Clan - Extra Transports (Optional Rule)"),
    at_the_table("Ork Rokkit Barrages"),
    at_the_table("Orks - Gargants"),
    at_the_table("Orks - Hordes (Optional Rule)"),
    at_the_table("Orks - Leadership"),
    at_the_table("Orky Robotikz"),
    at_the_table("Runs Wild"),
    at_the_table("Supa Rokkit Trans'orts"),
    at_the_table("Warphead - Replaces existing Weirdboy"),
    at_the_table("Wildboyz Horde"),
    *list_building(
        "Deathskull Clan Support",
        "Independent Mob : Kaptin Restriction",
        "Killa Kan & Dreadnought Limitation",
        "Kult Of Speed Clan Support",
        "No Mekboy Cards Allowed",
        "Only One",
        "Only One Per Same Clan",
        "Orks - Mekboy Support Cards",
        "Orks - No Duplicate Clans",
        "Orks Force Composition",
    ),
)
