"""The rules of Chaos."""

from core.army.model import Weapon
from core.factions import CHAOS
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.claims import Claim, aura, passes_tests
from core.factions.vocabulary.conditions import EVERY_MODEL, Models, When, regenerates, unless, when
from core.factions.vocabulary.effects import Effect, Modifier, harder_to_hit
from core.factions.vocabulary.rule import Restated, Rule, at_the_table, list_building, unapplied

RULES = (
    Rule(
        "Aura of Dread",
        "An opponent that has Morale is -1 CAF",
        effect=Effect(
            inflicts=(
                Modifier(
                    "Androids",
                    "caf",
                    -1,
                    When(("against morale",), ("against the immune to chaos",)),
                ),
            )
        ),
    ),
    Rule(
        "Aura of Slaanesh",
        "An extra weapon: an ethereal template that slays on 4+",
        effect=Effect(
            specials=(
                Special(Weapon("Aura of Slaanesh", hit=4, slay=True, ethereal=True, template=True)),
            )
        ),
    ),
    Rule(
        "Blood Rage",
        "A friend on Charge has one more D6 in a fight",
        names=("World Eaters Chaos Reward : Blood Rage of Khorne",),
        covers=EVERY_MODEL,
        claims=(
            Claim(
                "blood-rage",
                ("fight",),
                Effect(dice=(Modifier("Blood Rage", "caf", +1, when("charge")),)),
            ),
        ),
    ),
    Rule(
        "Chaos Reward Cards",
        "Its card draws N Chaos Rewards, which 'spend' counts off",
        covers=EVERY_MODEL,
        numbers=range(1, 100),
        effect=lambda number: Effect(reward_cards=number),
        changes_dice=False,
    ),
    Rule(
        "Creates Fear",
        "An enemy that it charges must test first",
        names=("Create Fear",),
        effect=Effect(dread=("Creates Fear",)),
    ),
    Rule(
        "Daemon Engines",
        "It has the gift of its Chaos Power: see Never Outnumbered, Khorne Engine and Glamour of "
        "Slaanesh",
        by_patron={
            "nurgle": "never outnumbered",
            "khorne": "khorne engine",
            "slaanesh": "glamour of slaanesh",
        },
        applied_if=Models(
            having=(
                "never outnumbered",
                "glamour of slaanesh",
                "khorne engine",
                "chaos reward cards",
            )
        ).include,
        moments=("firing", "targeted", "fight"),
    ),
    Rule(
        "Doubles on First Fire",
        "On First Fire its first weapon has twice the shots",
        effect=Effect(doubles_on_first_fire=True),
    ),
    Rule(
        "Dread of Chaos",
        "A test that any Chaos model causes fails on a 1",
        source="Chaos 4",
        innate=Models(having=("fear", "terror")),
        faction=CHAOS,
        gives=("daemonic",),
    ),
    Rule(
        "Fearsome Roar",
        "An enemy takes a psychic save, and then a test that fails on a 1",
        names=("Angron : Fearsome Roar",),
        claims=(Claim("roar", ("morale",), Effect(), "enemies", ethereal=True),),
    ),
    Rule(
        "Glamour of Slaanesh",
        "It is -1 to be hit, except by templates",
        effect=Effect(modifiers=harder_to_hit("Glamour of Slaanesh", unless("template"))),
        sets={"psychic_save": "4+"},
        restated=(
            Restated(
                "Its glamour gives -1 to hit it and a 4+ psychic save.",
                lambda model: model.psychic_save == 4,
            ),
        ),
    ),
    Rule(
        "Greater Daemons / Princes : Fearless / Create Fear",
        gives=("creates fear", "daemonic", "fearless"),
    ),
    Rule("Hell Claws", gives=("combat penetrating 1", "extra combat die")),
    Rule(
        "Inspire Minions",
        "A friend's test is passed. Those near it must test when it dies",
        names=("Greater Daemons / Princes : Inspire Minions",),
        effect=Effect(on_death=("Units within 25cm must now test, with 'morale UNIT'",)),
        claims=(aura(passes_tests("inspire-minions")),),
        moments=("morale",),
    ),
    Rule(
        "Iron Warriors HQ & Elites - Regeneration",
        "Its HQ and Elites regenerate on 6+",
        covers=Models(types=("infantry",), having=("elite", "command")),
        regenerates_on=6,
        applied_if=regenerates,
        moments=("end",),
    ),
    Rule("Khorne Berserkers : Morale & Movement", gives=("fearless",)),
    Rule(
        "Khorne Engine",
        "While winning: +1 to hit and to save, and one more D6 in a fight",
        names=("Banelord Titan - Special Rules",),
        claims=(
            Claim(
                "winning",
                ("firing", "targeted", "fight"),
                Effect(
                    modifiers=(Modifier("winning", "to hit", +1), Modifier("winning", "save", +1)),
                    dice=(Modifier("winning", "caf", +1),),
                ),
                "itself",
            ),
        ),
        moments=("firing", "targeted", "fight"),
    ),
    Rule("Mindless Automatons", gives=("fearless", "immune to ethereal")),
    Rule(
        "That Didn't Hurt",
        "A Chaos Reward negates each failed save, while they last",
        names=(
            "Greater Daemons / Princes : Psychic Vulnerability",
            'Greater Daemons / Princes : "That Didnt Hurt"',
        ),
        claims=(Claim("reward", ("targeted",), Effect(spends_rewards=True), "itself"),),
        moments=("targeted", "fight"),
    ),
    Rule(
        "Titan Bane",
        "Its weapons have 1 more Penetrating against a titan",
        effect=Effect(penetrates_titans=1),
    ),
    # These change a die or the score, and are not applied yet.
    unapplied("Ancient Plague Cannon", "firing", "fight", "end"),
    unapplied(
        "Black Legion Chaos Reward : Power of Chaos", "firing", "targeted", "fight", "morale", "end"
    ),
    unapplied("Bolt of Change", "firing", "fight"),
    unapplied("Caustic Slime", "firing", "fight"),
    unapplied("Chaos Spawn Gifts", "firing", "targeted", "fight"),
    unapplied("Death Guard Chaos Reward : Nurgle's Rot", "end"),
    unapplied("Death Swoop", "firing"),
    unapplied("Hellblade", "firing", "fight"),
    unapplied("Iron Warriors Chaos Reward : Siege Breaker", "fight"),
    unapplied("Litany of Slaanesh", "morale", "end"),
    unapplied("Magi Power : Corrupting Glare", "firing"),
    unapplied("Magi Power : Inferno Of Change", "firing"),
    unapplied("Magi Power : Mind Warp", "firing", "morale"),
    unapplied("Magi Power : Nurgle's Stench", "firing"),
    unapplied("Magi Power : Promise of Slaanesh", "firing", "morale"),
    unapplied("Magi Power : Temptation of Daemons", "firing", "fight"),
    unapplied("Magi Power : Terror Wave", "firing", "targeted", "morale"),
    unapplied("Mark of Khorne : Blood for the Blood God!", "fight"),
    unapplied("Mark of Nurgle : Plague Touch", "fight"),
    unapplied("Mark of Slaanesh : Lewd Enchantments", "firing", "fight", "morale"),
    unapplied("Mark of Tzeentch", "firing", "fight", "score"),
    unapplied("Night Lords Chaos Reward : Fearsome Reputation", "morale"),
    unapplied("Nurgle's Rot", "end"),
    unapplied("Plague Cannon", "firing", "end"),
    unapplied("Plague Wind", "firing"),
    unapplied("Silver Towers of Tzeentch - Energy Field", "firing", "targeted"),
    unapplied("Soporific Musk", "firing", "morale"),
    unapplied("Stream Of Corruption", "firing", "targeted"),
    unapplied("Warp Cannons", "firing"),
    unapplied("Warp Palace : Generating Power Points", "firing"),
    unapplied("Warp Palace Power : Blue Fire of Tzeentch", "firing"),
    unapplied("Warp Palace Power : Fortune of Tzeentch", "firing", "targeted"),
    unapplied("Warp Palace Power : Pink Fire of Tzeentch", "firing", "fight"),
    unapplied("Warp Palace Power : Psychic Shield", "firing", "targeted"),
    unapplied("Warp Palace Power : Tzeentch's Firestorm", "firing"),
    unapplied("Warp Vortex", "firing"),
    unapplied("Word Bearers Chaos Reward : Religious Fervour", "fight"),
    # The players see to these at the table.
    at_the_table("Alpha Legion Chaos Reward : Tactical Genius", "firing"),
    at_the_table("Automatons"),
    at_the_table("Blood Slaughterers"),
    at_the_table("Chaos Androids"),
    at_the_table("Completes Close Combat If Slain", "targeted", "fight"),
    at_the_table("Emperor's Children Chaos Reward : Lure of Slaanesh"),
    at_the_table("Khornate Chaos Tail"),
    at_the_table("Khornate Titan Weapons"),
    at_the_table("Second Close Combat", "fight"),
    at_the_table("Slaves"),
    at_the_table("Thousand Sons Chaos Reward : Magic of Tzeentch", "firing"),
    *list_building(
        "Chaos Space Marines Force Composition",
        "Chaos Undivided Force Composition",
        "Greater Daemons : Support Cards",
        "Khorne Force Composition",
        "Nurgle Force Composition",
        "Slaanesh Force Composition",
        "Tzeentch Force Composition",
        "Word Bearers Devotional Century : Daemonic Support",
    ),
)
