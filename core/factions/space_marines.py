"""The rules of the Space Marines."""

from msgspec.structs import replace

from core.army.model import Weapon
from core.factions.vocabulary.attacks import AUTOMATIC, MIND_BLAST, Special
from core.factions.vocabulary.claims import Claim, aura, passes_tests, rerolls_one, unnerves
from core.factions.vocabulary.conditions import (
    ALWAYS,
    EVERY_MODEL,
    INFANTRY,
    Models,
    When,
    has_a_fixed_save,
    regenerates,
    unless,
    when,
)
from core.factions.vocabulary.effects import Effect, Modifier, Reroll, harder_to_hit, plus
from core.factions.vocabulary.powers import (
    COMBAT,
    PANIC,
    Attacks,
    Fights,
    OnAD6,
    Power,
    Tests,
    attack,
    lasts,
)
from core.factions.vocabulary.rule import (
    Award,
    Joins,
    Rule,
    Terms,
    at_the_table,
    casts,
    list_building,
    of_a_force,
    unapplied,
)

_FURY = Special(
    Weapon("Fury of the Salamander", hit=4),
    psychic=True,
    remark="its detachment must now test, with 'morale UNIT'",
)
_PURGE = Special(
    replace(MIND_BLAST, name="Purge Psyker", hit=AUTOMATIC, range="50cm"), duel="psyker"
)
_QUICKENING = plus("Quickening", +3, "caf")
_ON_LEGS = Models(types=("infantry", "cavalry", "walker"))

_RHINOS = Models(named="rhino")

RULES = (
    Rule(
        "Champion",
        "In a challenge: its lowest close-combat die is re-rolled, if that is 3 or less",
        claims=(rerolls_one("challenge", "challenge"),),
    ),
    Rule(
        "Fury of the Salamander",
        "An extra weapon: psychic, hits on 4+, and a kill calls for a test",
        names=("Psychic Power : Fury Of The Salamander",),
        effect=Effect(specials=(_FURY,)),
        powers=(
            Power(
                "Fury of the Salamander",
                "Each model in its path is hit on 4+, and a detachment that loses one tests",
                (Attacks(Special(replace(_FURY.weapon, template=True), psychic=True)), *PANIC),
                on="anybody",
                size="template",
                reach="3D6cm",
                times=COMBAT,
            ),
        ),
    ),
    Rule(
        "Iron Hands - Bionics",
        "Its Elites and characters regenerate on 5+",
        covers=Models(types=("infantry",), having=("elite", "command")),
        regenerates_on=5,
        applied_if=regenerates,
        moments=("end",),
    ),
    Rule(
        "Jink",
        "It has a fixed 6+ save, and is Elite",
        gives=("elite",),
        applied_if=has_a_fixed_save,
        moments=("targeted",),
    ),
    Rule(
        "Lightning Claw",
        "Its lowest close-combat die is re-rolled, if that is 3 or less",
        claims=(rerolls_one("claw", "Lightning Claw"),),
    ),
    Rule(
        "Lurks on First Fire",
        "On First Fire its cover is one deeper",
        effect=Effect(
            modifiers=harder_to_hit(
                "lurking", When(("cover", "first-fire"), unless=("ignores cover",))
            )
        ),
    ),
    Rule("Master of Initiative", "+1 to every initiative roll", effect=Effect(initiative=1)),
    Rule(
        "Never Give Up",
        "Fall Back does not lower its CAF",
        effect=Effect(modifiers=(Modifier("Never Give Up", "caf", +2, cancels="Fall Back"),)),
    ),
    Rule(
        "Purge Psyker",
        "An extra weapon: a duel of dice that slays a psyker",
        names=("Psychic Power : Purge Psyker",),
        effect=Effect(specials=(_PURGE,)),
        powers=(attack(_PURGE, "A duel of dice that slays a psyker"),),
    ),
    Rule(
        "Quickening",
        "Friendly infantry, cavalry or walkers have +3 CAF",
        names=("Psychic Power : Quickening",),
        moments=("fight",),
        claims=(Claim("quickening", ("fight",), _QUICKENING, covers=_ON_LEGS),),
        powers=(
            Power(
                "Quickening",
                "One model has +3 CAF",
                (lasts("Quickening", _QUICKENING, "the End Phase"),),
                on="friend",
                reach="25cm",
                covers=_ON_LEGS,
            ),
        ),
    ),
    Rule(
        "Replaces Rhinos (Drop Pods)",
        "It replaces a company's Rhinos, and adds its break point and VP",
        source="Astartes 22",
        joins=Joins("infantry company", replaces=_RHINOS, break_point=3),
        moments=(),
    ),
    Rule(
        "Replaces Rhinos (Razorbacks)",
        "It replaces the Rhinos of the card that it joins, and adds its break point and VP",
        joins=Joins("infantry", replaces=_RHINOS),
        moments=(),
    ),
    Rule(
        "Salamanders - Never Give Up",
        covers=EVERY_MODEL,
        forces=("salamanders",),
        gives=("never give up",),
    ),
    Rule(
        "Sanguinary Priest",
        "Friendly infantry re-roll close-combat dice of 3 or less, once a turn",
        claims=(
            Claim(
                "priest",
                ("fight",),
                Effect(rerolls=(Reroll("Sanguinary Priest", 3, ALWAYS, once_a_turn=True),)),
                covers=INFANTRY,
            ),
        ),
    ),
    Rule(
        "Transports Do Not Count",
        "Its card's transports pay nothing, and do not count towards the break point",
        pays=Terms("without transports"),
        in_the_numbers=True,
        moments=("score",),
    ),
    Rule(
        "Weaken Resolve",
        "An enemy's test is at -1",
        names=("Psychic Power : Weaken Resolve",),
        claims=(unnerves("weaken-resolve", "Weaken Resolve"),),
        powers=(
            Power(
                "Weaken Resolve",
                "A detachment tests at -1, or goes on Fall Back",
                ("psychic save", Tests(-1), "fall back"),
                size="detachment",
                reach="25cm",
            ),
        ),
    ),
    Rule(
        "Wolf Helm",
        "A friend's test is passed, or a failed one is re-rolled",
        claims=(
            Claim("helm-again", ("morale",), Effect(tests_again=True), is_an_aura=True),
            aura(passes_tests("helm-seen")),
        ),
        moments=("morale",),
    ),
    # Powers, which are used with `cast`.
    Rule(
        "See Its Powers",
        "Its one power of each turn is counted",
        in_the_numbers=True,
        changes_dice=False,
    ),
    casts(
        "Psychic Power : Courage Of Russ",
        "Astartes 18",
        Power(
            "Courage of Russ",
            "A detachment is Fearless",
            (lasts("Courage of Russ", Effect(fearless=True), "the End Phase"),),
            on="friend",
            size="detachment",
            reach="15cm",
        ),
    ),
    casts(
        "Psychic Power : Fangs Of Fenris",
        "Astartes 18",
        Power(
            "Fangs of Fenris",
            "A model fights wolves with CAF +5",
            ("psychic save", Fights(2, 5)),
            reach="25cm",
            times=COMBAT,
        ),
    ),
    casts(
        "Psychic Power : Wind Blast",
        "Gold",
        Power(
            "Wind Blast",
            "Those under a template who have no save cannot move or fire, and are -2 CAF",
            (
                lasts(
                    "Wind Blast",
                    plus("Wind Blast", -2, "caf")._replace(forbids=("moving", "firing")),
                    "the next Combat Phase",
                ),
            ),
            on="anybody",
            size="template",
            reach="25cm",
            affects=unless("against a save"),
        ),
    ),
    casts(
        "Psychic Power : Wolf Howl",
        "Astartes 18",
        Power(
            "Wolf Howl",
            "It causes Terror",
            (lasts("Wolf Howl", Effect(dread=("Terror",)), "the End Phase"),),
            on="itself",
        ),
    ),
    Rule(
        "Siege Specialists",
        "Its opponent gains no CAF from a structure",
        names=("Iron Hands - Siege Specialists",),
        covers=EVERY_MODEL,
        effect=Effect(breaches=True),
        moments=("fight",),
    ),
    Rule(
        "Black Rage",
        "Its infantry have +1 CAF as they charge on Charge orders. Each turn a 1 sends a "
        "detachment on Charge",
        names=("Blood Angels - Black Rage",),
        covers=INFANTRY,
        effect=Effect(modifiers=(Modifier("Black Rage", "caf", +1, when("charge", "charging")),)),
        powers=(
            Power(
                "Black Rage",
                "A D6 for each infantry detachment: a 1 puts it on Charge",
                (OnAD6({1: ("charge",), 2: ()}, each_detachment=True),),
                on="army",
                size="area",
                covers=Models(having=("black rage",)),
                limit="",
                due_in="movement",
            ),
        ),
        moments=("fight",),
    ),
    of_a_force(
        "Crimson Suns - Death Before Dishonour",
        "One test in a turn is re-rolled. The enemy has 2 VP for each detachment on Fall Back as "
        "the turn ends",
        Claim("honour", ("morale",), Effect(tests_again=True)),
    )._replace(award=Award("Fall Back", 2)),
    Rule(
        "Iron Hands - Pride",
        "With any allies it is -1 to initiative",
        shuns=".",
        in_the_numbers=True,
    ),
    Rule(
        "Iron Hands - Victory Point Bonus",
        "As the turn ends it has 1 VP for each enemy detachment that has been wiped out",
        award=Award("wipe-out", 1, "itself"),
        in_the_numbers=True,
    ),
    Rule(
        "Careful Reconnaissance",
        "Its Scouts add 1 to the first initiative roll",
        names=("Raven Guard - Careful Reconnaissance",),
        covers=Models(types=("infantry",), named="scout"),
        effect=Effect(first_initiative=1),
        moments=(),
    ),
    Rule(
        "Raven Guard - Pin-Point Accuracy",
        "As Drop Pods arrive, the log says that their point's scatter may be re-rolled",
        source="Astartes 15",
        on_arrival=(
            "drop pod",
            "The point's scatter may be rolled again, with 'roll scatter' for each. The pods' own "
            "scatters stand.",
        ),
        in_the_numbers=True,
        left_to_players="Choose whether to re-roll",
        changes_dice=False,
    ),
    # These change a die or the score, and are not applied yet.
    unapplied("Black Templars - Zeal", "morale"),
    unapplied("Blood Angels - Death Company", "score"),
    unapplied("Crimson Suns - Honour Quest", "score"),
    # The players see to these at the table.
    at_the_table("Battle Cry"),
    at_the_table("Black Templars - Emperor's Champion"),
    at_the_table("Black Templars - Vow (Optional)"),
    at_the_table("Challenge"),
    at_the_table("Crimson Fists - First Company"),
    at_the_table("Death Company Chaplain Orders"),
    at_the_table("Death Company Orders"),
    at_the_table("Forced March"),
    at_the_table("Iron Hands - Well-Rounded"),
    at_the_table("Legion Of The Damned Deployment"),
    at_the_table("Psyber Raven"),
    at_the_table("Raptor Legion - Hatred"),
    at_the_table("Raptor Legion Company Transport"),
    at_the_table("Raven Guard - Commander Jump Packs"),
    at_the_table("Raven Guard - Limited Heavy Support"),
    at_the_table("Ravenwing Command - Tactical Genius"),
    at_the_table("Salamanders - Optional Weapons"),
    at_the_table("Salamanders - Weapon Preference"),
    at_the_table("Space Wolves - Organization"),
    at_the_table("Teleport From Orbit"),
    *list_building(
        "Black Templars - Prohibited Units",
        "Blood Angels - Prohibited Units",
        "Codex Chapter - Allies",
        "Codex Chapter Force Composition",
        "Crimson Fists - Prohibited Units",
        "Crimson Suns - Prohibited Units",
        "Dark Angels - Prohibited Units",
        "Deathwing Company Support Cards",
        "Iron Hands - Prohibited Units",
        "Iron Hands - Unwilling Allies",
        "Mentor Legion - Mutually Exclusive",
        "Mentor Legion - Prohibited Units",
        "Raptor Legion - 4th Company Heavy Support",
        "Raptor Legion - 4th Company Techmarine",
        "Ravenwing Company Special Cards",
        "Ravenwing Company Support Cards",
        "Salamanders - Prohibited Units",
        "Salamanders - Support Card Restriction",
        "Silver Skulls - 2nd Company Support Cards",
        "Space Wolves - Prohibited Units",
        "Standard Space Marines Force Composition",
    ),
)
