"""The rules of the Eldar."""

from core.factions.guns import eldar as guns
from core.factions.vocabulary.attacks import AUTOMATIC, gun, nerve_gun, strike
from core.factions.vocabulary.claims import Claim, aura, unnerves
from core.factions.vocabulary.conditions import ALWAYS, INFANTRY, Models, unless, when
from core.factions.vocabulary.effects import (
    Effect,
    FixedSave,
    Modifier,
    Reroll,
    harder_to_hit,
    holofield_saves,
    plus,
)
from core.factions.vocabulary.lasting import EndRoll, Lasting
from core.factions.vocabulary.powers import (
    COMBAT,
    GIANTS,
    HELD,
    Attacks,
    Fights,
    Hits,
    If,
    Lasts,
    OnAD6,
    Power,
    Says,
    Tests,
    for_good,
    lasts,
    sure_hit,
)
from core.factions.vocabulary.rule import Rule, Terms, at_the_table, casts, list_building

_GUIDE = plus("Guide", +1, "to hit")
_DOOM = Effect(hit_on=3, modifiers=(Modifier("Doom", "caf", 0, halves=True),))
_STORM = Attacks(sure_hit("Eldritch Storm", -2, template=True))

RULES = (
    *guns.RULES,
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
        claims=(Claim("guide", ("firing",), _GUIDE, covers=INFANTRY),),
        powers=(
            Power(
                "Guide",
                "A detachment of infantry has +1 to hit",
                (lasts("Guide", _GUIDE),),
                on="friend",
                size="detachment",
                reach="25cm",
                covers=INFANTRY,
            ),
        ),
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
    # Powers, which are used with `cast`.
    Rule(
        "One Power a Turn",
        "Its one power of each turn is counted",
        in_the_numbers=True,
        changes_dice=False,
    ),
    casts(
        "Psychic Power : Coercion",
        "Gold",
        Power(
            "Coercion",
            "If D6 and its Morale make 6, its order is shifted one place",
            (OnAD6({1: (), 6: ("shift its order",)}, each_detachment=True, adds_morale=True),),
            size="detachment",
            reach="50cm",
            affects=when("against morale"),
            times=("orders", "movement"),
        ),
    ),
    casts(
        "Psychic Power : Doom",
        "Gold",
        Power(
            "Doom",
            "A model is hit on 3+, and its CAF is halved, until another power is used",
            (
                "psychic save",
                If(
                    when("against shields"),
                    (
                        Lasts(
                            Lasting(
                                "Doom on shields",
                                _DOOM,
                                "its End Phase roll ends it",
                                is_kept_up=True,
                                roll=EndRoll(4),
                            )
                        ),
                    ),
                    (
                        Lasts(
                            Lasting("Doom", _DOOM, "its caster uses another power", is_kept_up=True)
                        ),
                    ),
                ),
            ),
            reach="50cm",
        ),
    ),
    casts(
        "Psychic Power : Eldritch Storm",
        "Gold",
        Power(
            "Eldritch Storm",
            "Those under a template do nothing more this turn. A titan loses a shield, or is "
            "hit with -2 TSM",
            (
                If(
                    GIANTS,
                    (_STORM,),
                    (
                        If(
                            when("against shields"),
                            (_STORM,),
                            (
                                lasts("Eldritch Storm", HELD),
                                Says("each is thrown to a random edge of the storm"),
                            ),
                        ),
                    ),
                ),
            ),
            on="anybody",
            size="template",
            reach="50cm",
        ),
    ),
    casts(
        "Psychic Power : Executioner",
        "Gold",
        Power(
            "Executioner",
            "A model fights a spirit with CAF +4, which counts as an opponent",
            (
                "psychic save",
                Fights(2, 4),
                lasts("Fought a spirit", Effect(enemy_dice=(Modifier("Executioner", "caf", +1),))),
            ),
            reach="50cm",
            times=COMBAT,
        ),
    ),
    casts(
        "Psychic Power : Fortune",
        "Gold",
        Power(
            "Fortune",
            "A detachment re-rolls its misses and its failed saves",
            (lasts("Fortune", Effect(rerolls_misses=True, saves_again=(unless("close combat"),))),),
            on="friend",
            size="detachment",
            reach="10cm",
        ),
    ),
    casts(
        "Psychic Power : Mind Shout",
        "Gold",
        Power(
            "Mind Shout",
            "Enemies test or go on Fall Back, and a 1 fails. Friends on Fall Back may test to "
            "rally",
            ("test to rally", Tests(fails_on_a_one=True), "fall back"),
            on="anybody",
            size="area",
            reach="25cm",
        ),
    ),
    casts(
        "Psychic Power : Misdirection",
        "Gold",
        Power(
            "Misdirection",
            "If infantry or cavalry fail a test, the Eldar player moves them",
            ("psychic save", Tests(), Says("the Eldar player moves it, as its order allows")),
            size="detachment",
            reach="25cm",
            affects=when("against infantry or cavalry"),
            times=("movement",),
        ),
    ),
    casts(
        "Psychic Power : Power Of The Warp (Eldrad Ulthran)",
        "Gold",
        Power(
            "Power of the Warp",
            "The artillery die is his base CAF for the turn. A misfire destroys him",
            (
                "summon the warp",
                Lasts(Lasting("Power of the Warp", lambda caf: Effect(base_caf=caf))),
                Says(
                    "a vortex takes his place: each model under it is destroyed on 4+, and a "
                    "daemon at once"
                ),
            ),
            on="itself",
        ),
    ),
    casts(
        "Psychic Power : Precognitive Direction",
        "Gold",
        Power(
            "Precognitive Direction",
            "A detachment's order is shifted one place",
            ("shift its order",),
            on="friend",
            size="detachment",
            reach="10cm",
        ),
    ),
    casts(
        "Psychic Power : Psychic Lock",
        "Gold",
        Power(
            "Psychic Lock",
            "On 4+ a model cannot move or fire, and fights with no dice, until it rolls 4+ in "
            "an End Phase",
            (
                Hits(4),
                "psychic save",
                Lasts(
                    Lasting(
                        "Psychic Lock",
                        Effect(facts=("immobile",), forbids=("moving", "firing")),
                        "its End Phase roll ends it",
                        is_kept_up=True,
                        roll=EndRoll(4),
                    )
                ),
            ),
            reach="75cm",
        ),
    ),
    casts(
        "Psychic Power : Psychic Node",
        "Gold",
        Power(
            "Psychic Node",
            "Spirit units within 25cm take orders as usual",
            (lasts("Psychic Node"),),
            on="itself",
        ),
    ),
    casts(
        "Psychic Power : Turmoil",
        "Gold",
        Power(
            "Turmoil",
            "Infantry, cavalry and walkers in contact save, or do nothing more this turn",
            (
                "armour save",
                lasts("Turmoil", HELD),
                Says("each is thrown D6cm in a random direction"),
            ),
            size="template",
            reach="contact",
            covers=Models(types=("infantry", "cavalry", "walker")),
        ),
    ),
    casts(
        "Psychic Power : Veil of Tears",
        "Gold",
        Power(
            "Veil of Tears",
            "A detachment of Harlequin infantry has a fixed 4+ save against shots",
            (
                lasts(
                    "Veil of Tears",
                    Effect(saves=(FixedSave("Veil of Tears", 4, unless("close combat")),)),
                ),
            ),
            on="friend",
            size="detachment",
            reach="50cm",
            covers=INFANTRY,
        ),
    ),
    casts(
        "Psychic Power : Witch Sight",
        "Gold",
        Power(
            "Witch Sight",
            "It is -1 to be hit, and titans and vehicles fight it with one die fewer",
            (
                lasts(
                    "Witch Sight",
                    Effect(
                        modifiers=harder_to_hit("Witch Sight", ALWAYS),
                        enemy_dice=(
                            Modifier("Witch Sight", "caf", -1, when("against a vehicle or more")),
                        ),
                    ),
                ),
            ),
            on="itself",
        ),
    ),
    Rule(
        "Eldrad's Ward",
        "Eldar within 15cm have a 4+ psychic save",
        claims=(aura(Claim("eldrad", ("targeted",), Effect(psychic_save=4))),),
    ),
    Rule(
        "Harlequin Mask",
        "He wears one of three. The Dread Mask is -1 to the tests of enemies within 10cm",
        names=("Great Harlequin : Mask",),
        claims=(unnerves("dread-mask", "Dread Mask"),),
        powers=(
            Power(
                "Mask of Fear",
                "He causes Fear",
                (for_good("Mask of Fear", Effect(dread=("Fear",))),),
                on="itself",
                limit="game",
            ),
            Power(
                "Rictus Mask",
                "An enemy that fails a test has no order in this turn",
                (
                    Tests(),
                    lasts("Rictus", Effect(forbids=("moving",))),
                    Says("it may be given no order"),
                ),
                size="detachment",
                reach="10cm",
                times=("orders",),
                limit="turn",
            ),
        ),
    ),
    # The players see to these at the table.
    at_the_table("Deploy Anywhere"),
    at_the_table("Exodite Scouts"),
    at_the_table("Jump Jets"),
    at_the_table("Must Seek Close Combat or Fire"),
    at_the_table("One Mode at a Time"),
    at_the_table("Orderless"),
    at_the_table("Peregrine Option"),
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
