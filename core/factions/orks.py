"""The rules of the Orks."""

from core.army.blast import Blast
from core.army.model import Weapon
from core.factions.guns import orks as guns
from core.factions.vocabulary.attacks import AUTOMATIC, Special
from core.factions.vocabulary.conditions import ALWAYS, INFANTRY, Models, When
from core.factions.vocabulary.effects import Effect, FixedSave, Modifier
from core.factions.vocabulary.powers import COMBAT, Attacks, Power, Says, lasts
from core.factions.vocabulary.rule import (
    Joins,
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
    Rule("Landas", gives=("deep strike", "independent", "static artillery")),
    Rule(
        "Magna-Kannon",
        "An extra weapon, which slays a small aerial model that fails a save at -2",
        effect=Effect(
            specials=(
                Special(
                    Weapon("Magna-Kannon", hit=AUTOMATIC, tsm=-2, slay=True),
                    When(("against the aerial",), unless=("against a Knight or more",)),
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
    # These change a die or the score, and are not applied yet.
    unapplied("Clouds Of Steam", "targeted"),
    unapplied("Da Powah Ov Rok", "firing", "targeted", "fight", "morale"),
    unapplied("Enjuneer Bignailz : Erratic Repairs", "mechanic"),
    unapplied("Freebooterz", "end"),
    unapplied("Kustom Force Field", "targeted", "end"),
    unapplied("Madboyz!", "morale"),
    unapplied("Mega Gargant", "firing", "targeted", "fight", "end"),
    unapplied("Steam Boiler", "firing"),
    # The players see to these at the table.
    at_the_table("Blood Axe Nobz"),
    at_the_table("Copy Da Boyz"),
    at_the_table("Da Dreadmob", "morale"),
    at_the_table("Evil Sunz - Extra Battlewagon"),
    at_the_table("Evil Sunz Clan - Extra Transports (Optional Rule)"),
    at_the_table("Ork Rokkit Barrages", "firing"),
    at_the_table("Orks - Gargants"),
    at_the_table("Orks - Hordes (Optional Rule)"),
    at_the_table("Orks - Leadership"),
    at_the_table("Orky Robotikz"),
    at_the_table("Rampages When Wounded", "targeted"),
    at_the_table("Runs Wild", "morale"),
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
