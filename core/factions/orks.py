"""The rules of the Orks."""

from core.army.blast import Blast
from core.army.model import Weapon
from core.factions.vocabulary.attacks import AUTOMATIC, Special
from core.factions.vocabulary.conditions import When
from core.factions.vocabulary.effects import Effect
from core.factions.vocabulary.rule import (
    Joins,
    Rule,
    Terms,
    at_the_table,
    instinct,
    list_building,
    unapplied,
)

RULES = (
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
    # These change a die or the score, and are not applied yet.
    unapplied("Clouds Of Steam", "targeted"),
    unapplied("Da Powah Ov Rok", "firing", "targeted", "fight", "morale"),
    unapplied("Enjuneer Bignailz : Erratic Repairs", "mechanic"),
    unapplied("Enjuneer Bignailz : Kombi-Weapon", "firing"),
    unapplied("Freebooterz", "end"),
    unapplied("Heavy Orbital Rokkit Barrage", "firing"),
    unapplied("Kustom Force Field", "targeted", "end"),
    unapplied("Madboyz!", "morale"),
    unapplied("Mega Gargant", "firing", "targeted", "fight", "end"),
    unapplied("Observation Turret", "firing"),
    unapplied("Power Of The WAAAAGH!!!", "firing", "targeted", "fight"),
    unapplied("Pulsa Rokkits", "firing"),
    unapplied("Steam Boiler", "firing"),
    unapplied("Weirdboy Warphead : Da Krunch", "firing", "targeted"),
    unapplied("Weirdboy Warphead : Waaaargh!", "firing", "morale"),
    unapplied("Weirdboyz : Gaining Power Points", "end"),
    unapplied("Weirdboyz Psychic Attacks", "firing"),
    # The players see to these at the table.
    at_the_table("Also Places a Barrage", "firing"),
    at_the_table("Blood Axe Nobz"),
    at_the_table("Copy Da Boyz"),
    at_the_table("Da Dreadmob", "morale"),
    at_the_table("Evil Sunz - Extra Battlewagon"),
    at_the_table("Evil Sunz Clan - Extra Transports (Optional Rule)"),
    at_the_table("Mekboy Kustom Cards"),
    at_the_table("Ork Rokkit Barrages", "firing"),
    at_the_table("Orks - Gargants"),
    at_the_table("Orks - Hordes (Optional Rule)"),
    at_the_table("Orks - Leadership"),
    at_the_table("Orky Robotikz"),
    at_the_table("Rampages When Wounded", "targeted"),
    at_the_table("Runs Wild", "morale"),
    at_the_table("Supa Rokkit Trans'orts"),
    at_the_table("Warphead - Replaces existing Weirdboy"),
    at_the_table("Weirdboy Warphead : Casting Warphead powers", "firing"),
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
