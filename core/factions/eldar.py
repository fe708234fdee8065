"""The rules of the Eldar."""

from core.factions.vocabulary.attacks import AUTOMATIC, gun, nerve_gun, strike
from core.factions.vocabulary.claims import Claim
from core.factions.vocabulary.conditions import ALWAYS, INFANTRY, unless, when
from core.factions.vocabulary.effects import (
    Effect,
    FixedSave,
    Modifier,
    Reroll,
    harder_to_hit,
    holofield_saves,
    plus,
)
from core.factions.vocabulary.rule import Rule, Terms, at_the_table, list_building, unapplied

RULES = (
    Rule(
        "Banshee Mask",
        "On a charge, 'strike' slays light troops unless they roll 5+",
        effect=Effect(
            specials=(
                strike(
                    "Banshee charge",
                    AUTOMATIC,
                    slay=True,
                    affects=when("against light troops"),
                    save="5+",
                ),
            )
        ),
    ),
    Rule(
        "Blessed",
        "As infantry, it re-rolls close-combat dice of 3 or less",
        names=("Harlequins : Blessed",),
        covers=INFANTRY,
        effect=Effect(rerolls=(Reroll("Blessed", 3, when("infantry")),)),
        moments=("fight",),
    ),
    Rule(
        "Guide",
        "Friendly infantry have +1 to hit",
        names=("Psychic Power : Guide",),
        claims=(Claim("guide", ("firing",), plus("Guide", +1, "to hit"), covers=INFANTRY),),
    ),
    Rule("Harlequins : Daemon Hunters", gives=("immune to chaos",)),
    Rule("Harlequins : HoloSuits", gives=("holosuit",)),
    Rule(
        "Holofields",
        "A save before armour: 4+, 3+ on Advance, 2+ on Charge. Not against templates",
        effect=Effect(saves=holofield_saves("Holofields"), psychic_field=True),
    ),
    Rule(
        "Holosuit",
        "In the open it is -1 to be hit, except by templates and what ignores cover",
        effect=Effect(
            modifiers=harder_to_hit(
                "HoloSuit", unless("template", "cover", "ignores cover", "ethereal")
            )
        ),
    ),
    Rule(
        "Laser Lance",
        "On a charge, 'strike' slays a model with no save on 5+",
        effect=Effect(
            specials=(
                strike(
                    "Laser Lance charge",
                    5,
                    slay=True,
                    affects=unless("against a save"),
                    save="none",
                ),
            )
        ),
        moments=("fight",),
    ),
    Rule("Master Mime", "The card pays when it is used", pays=Terms("used"), moments=("score",)),
    Rule("Master of the Scorpions", gives=("extra combat die", "shadow hunter")),
    Rule(
        "Neuro-Disruptor",
        "An extra weapon: a template that slays those with Morale who fail a test",
        effect=Effect(specials=(nerve_gun("Neuro-Disruptor"),)),
    ),
    Rule(
        "Psychic Blaster",
        "An extra weapon: a template that slays those with Morale who fail a test",
        effect=Effect(specials=(nerve_gun("Psychic Blaster"),)),
    ),
    Rule(
        "Psychic Lance",
        "Before a fight, 'strike' rolls for what it does to the opponent",
        names=("Psychic Lance (Eldar Knights)",),
        effect=Effect(psychic_lance=True),
        moments=("fight",),
    ),
    Rule(
        "Revenant Titan VP",
        "Each model pays as it dies",
        pays=Terms("each", vp=3),
        moments=("score",),
    ),
    Rule(
        "Scorpion Strike",
        "One more D6 in a fight against light troops with no fixed save",
        effect=Effect(
            dice=(Modifier("against light troops", "caf", +1, when("against light troops")),)
        ),
    ),
    Rule(
        "Shadow Hunter",
        "Friends re-roll close-combat dice of 1",
        claims=(
            Claim(
                "karandras",
                ("fight",),
                Effect(rerolls=(Reroll("Karandras", 1, ALWAYS),)),
                is_an_aura=True,
            ),
        ),
    ),
    Rule(
        "Spear Charge",
        "On a charge, 'strike' hits on 5+",
        effect=Effect(specials=(strike("Spear charge", 5),)),
    ),
    Rule(
        "Spirit Host Break Point",
        "The card pays when its Warlock dies, or all of his followers",
        pays=Terms("leader-or-followers", "warlock"),
        moments=("score",),
    ),
    Rule(
        "Triple Volley",
        "Three extra weapons, which hit on 4+, 5+ and 6+",
        effect=Effect(
            specials=(
                gun("First shot", 4, 0, "50cm"),
                gun("Second shot", 5, 0, "50cm"),
                gun("Third shot", 6, 0, "50cm"),
            )
        ),
    ),
    Rule(
        "VP awarded when Phoenix Lord is killed",
        "The card pays when its leader dies",
        pays=Terms("leader", "karandras|jain zar|phoenix lord"),
        moments=("score",),
    ),
    Rule("Waystone Spirit", gives=("fearless",)),
    Rule(
        "Wraithbone Shield",
        "A fixed 6+ against shots. A save of 6 reflects a laser on its firer",
        effect=Effect(
            saves=(FixedSave("Wraithbone Shield", 6, unless("close combat")),), reflects_lasers=True
        ),
        claims=(Claim("laser", ("targeted",), Effect(hit_by_a_laser=True), "itself"),),
        moments=("targeted",),
    ),
    # These change a die or the score, and are not applied yet.
    unapplied("Bio-Explosive Ammo", "firing"),
    unapplied("D-Cannons", "firing"),
    unapplied("Distortion Cannon", "firing"),
    unapplied("Doomweavers", "firing", "targeted", "end"),
    unapplied("Great Harlequin : Mask", "firing", "morale"),
    unapplied("Penetrating (+3), of the Distortion Cannon", "firing"),
    unapplied("Psychic Power : Doom", "firing", "fight"),
    unapplied("Psychic Power : Eldritch Storm", "firing", "end"),
    unapplied("Psychic Power : Executioner", "firing", "fight"),
    unapplied("Psychic Power : Fortune", "firing", "fight"),
    unapplied("Psychic Power : Mind Shout", "firing", "morale"),
    unapplied("Psychic Power : Power Of The Warp (Eldrad Ulthran)", "firing", "fight"),
    unapplied("Psychic Power : Psychic Lock", "firing", "fight", "end"),
    unapplied("Psychic Power : Turmoil", "firing"),
    unapplied("Psychic Power : Veil of Tears", "firing", "targeted"),
    unapplied("Psychic Power : Witch Sight", "firing", "targeted", "fight"),
    unapplied("Pulse Laser Barrage", "firing"),
    unapplied("Warp Hunter - Warp Attacks", "firing"),
    unapplied("Wave Serpents - Warp Wave", "firing", "targeted"),
    # The players see to these at the table.
    at_the_table("Deploy Anywhere"),
    at_the_table("Exodite Scouts"),
    at_the_table("Jump Jets"),
    at_the_table("Must Seek Close Combat or Fire", "firing", "fight"),
    at_the_table("One Mode at a Time", "firing"),
    at_the_table("One Power a Turn"),
    at_the_table("Orderless"),
    at_the_table("Peregrine Option"),
    at_the_table("Psychic Power : Coercion"),
    at_the_table("Psychic Power : Misdirection"),
    at_the_table("Psychic Power : Precognitive Direction"),
    at_the_table("Psychic Power : Psychic Node"),
    at_the_table("Warlock Precognition"),
    at_the_table("Wraithgate"),
    *list_building(
        "Alaitoc Craftworld Force Composition",
        "Biel-Tan Craftworld Force Composition",
        "Eldar Craftworld Force Composition",
        "Eldar Craftworld Force Composition (Standard)",
        "Eldar Knights - Ally only - Force Composition",
        "Eldar Knights Force Composition",
        "Exodites Force Composition",
        "Harlequin Masque Force Composition",
        "Iyanden Craftworld - No Guardian Hosts",
        "Iyanden Craftworld Force Composition",
        "Saim-Hann Craftworld - No Phantom Titan Hosts",
        "Saim-Hann Craftworld - No Tempest Hosts",
        "Saim-Hann Craftworld Force Composition",
        "Ulthwe Craftworld Force Composition",
    ),
)
