"""The rules of the Adeptus Mechanicus, its Knights and its Titan Legions."""

from core.army.blast import Blast
from core.factions.guns import mechanicus as guns
from core.factions.vocabulary.attacks import strike
from core.factions.vocabulary.conditions import ALWAYS, EVERY_MODEL, Models, When, when
from core.factions.vocabulary.effects import NO_FIELD, Effect, FixedSave, Modifier
from core.factions.vocabulary.rule import Rule, list_building

RULES = (
    *guns.RULES,
    Rule(
        "Knight Shield",
        "A fixed N+ save against shots from the front",
        names=("Imperial Knight Ion Shields",),
        numbers=range(1, 7),
        effect=lambda number: Effect(
            saves=(FixedSave("Knight shield", number, When(("front",), NO_FIELD)),)
        ),
        moments=("targeted",),
    ),
    Rule(
        "Power Lance",
        "On a charge, 'strike' hits on 3+, with -3 TSM",
        effect=Effect(specials=(strike("Power Lance charge", 3, -3),)),
        gives=("shock lance",),
        moments=("fight",),
    ),
    Rule(
        "Shock Lance",
        "Its CAF is doubled when it charges, unless it gangs up on a lesser model",
        effect=Effect(
            modifiers=(
                Modifier(
                    "Shock Lance", "caf", 0, When(("charging",), ("ganging up",)), doubles=True
                ),
                Modifier(
                    "Shock Lance",
                    "caf",
                    0,
                    when("charging", "ganging up", "against a giant"),
                    doubles=True,
                ),
            )
        ),
    ),
    Rule(
        "Ordinatus Explosion",
        "As it is destroyed, a blast hits all within 2D6 cm at TSM 0",
        names=("Ordinatus - explosion on destruction",),
        covers=EVERY_MODEL,
        effect=Effect(blasts=(Blast(dice=2),)),
        moments=("targeted",),
    ),
    Rule(
        "Psychic Explosion",
        "As it is destroyed, an ethereal blast hits all within 6 cm",
        effect=Effect(blasts=(Blast(cm=6, tsm=-4, ethereal=True),)),
        moments=("targeted",),
    ),
    Rule(
        "Psychic Resonators",
        "An enemy's power within 25cm, cast with the word 'contested', fails. A Farseer's, a "
        "Slann mage's or a Greater Daemon's works on 4+",
        effect=Effect(dampens_powers=4, dampens_all_but=(Models(named="farseer|eldrad|mage"),)),
        left_to_players="Play no Chaos Reward that near, unless its Resonators are damaged",
        moments=(),
    ),
    Rule(
        "Psychic Blows",
        "Its blows in a fight are psychic",
        effect=Effect(strikes_as=(("psychic", ALWAYS),)),
    ),
    Rule(
        "Psychic Dampeners",
        "Its psychic save is 2+ behind shields and 4+ without, until its head is damaged",
        effect=Effect(dampeners=2),
        moments=("targeted",),
    ),
    *list_building(
        "Adeptus Mechanicus / Knight Households Force Composition",
        "Titan Legions Force Composition",
    ),
)
