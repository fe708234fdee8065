"""The rules of Chaos."""

from msgspec.structs import replace

from core.army.model import TYPES, Profile, Weapon
from core.factions import CHAOS
from core.factions.guns import chaos as guns
from core.factions.vocabulary.attacks import AUTOMATIC, Special, at_the_head, physical_power, strike
from core.factions.vocabulary.claims import Claim, aura, passes_tests
from core.factions.vocabulary.conditions import (
    ALWAYS,
    EVERY_MODEL,
    INFANTRY,
    Models,
    When,
    regenerates,
    unless,
    when,
)
from core.factions.vocabulary.effects import Effect, FixedSave, Modifier, harder_to_hit, plus
from core.factions.vocabulary.lasting import EndRoll, Lasting
from core.factions.vocabulary.powers import (
    COMBAT,
    GIANTS,
    HELD,
    PANIC,
    Attacks,
    Fights,
    Hits,
    If,
    Lasts,
    OnAD6,
    Power,
    Says,
    Step,
    Tests,
    attack,
    for_good,
    head_hit,
    lasts,
    one_of,
    save_or_die,
    sure_hit,
)
from core.factions.vocabulary.rule import (
    Award,
    Restated,
    Rule,
    at_the_table,
    casts,
    list_building,
    unapplied,
)

_AURA = Special(
    at_the_head(Weapon("Aura of Slaanesh", hit=4, slay=True, ethereal=True, template=True))
)
_BOLT = Special(
    Weapon("Bolt of Change", hit=3, ethereal=True, no_regeneration=True, range="35cm"), aimed=True
)
_ROT = Lasting(
    "Nurgle's Rot",
    until="the end of the game",
    roll=EndRoll(4, "dies", if_it_lasts="it lives, so cast 'Spread the Rot' from it", waits=True),
)
_SPREAD_THE_ROT = Power(
    "Spread the Rot",
    "Each other stand of infantry within 15cm is infected on 5+",
    (Hits(5), Lasts(_ROT)),
    on="anybody",
    size="template",
    reach="15cm",
    covers=INFANTRY,
    times=("end",),
    limit="",
)
_BLOOD_RAGE = Effect(dice=(Modifier("Blood Rage", "caf", +1, when("charge")),))
_BEGUILED = lasts("Beguiled", plus("Beguiled", -2, "caf")._replace(forbids=("moving", "firing")))
_STREAM = Weapon("Stream of Corruption", hit=3, template=True)
_SMALL = Models(types=tuple(kind for kind in TYPES if kind not in (*GIANTS.types, "knight")))
_WAVE = Attacks(sure_hit("Terror Wave", -1, template=True))


def _legion(name: str, reward: Power) -> Rule:
    left = reward.left_to_players
    return Rule(
        name,
        f"Its card brings this reward, for 'play': {reward.summary}",
        "Chaos 37",
        reward=reward,
        left_to_players=left,
        moments=(),
        changes_dice=not left,
    )


def _litany(name: str, summary: str, *does: Step) -> Power:
    return Power(name, summary, does, on="anybody", size="template", times=COMBAT)


_SPIT = Power(
    "Spit",
    "Two dice that hit on 4+",
    (Attacks(Special(Weapon("Spit", 2, hit=4, range="50cm"), aimed=True)),),
    reach="50cm",
    times=COMBAT,
    limit="turn",
)
_GIFTS: dict[int, tuple[Step, ...]] = {
    1: (),
    2: (for_good("Gift of Speed", Effect()), Says("it moves 20cm")),
    3: (for_good("Gift of Hide", Effect(saves=(FixedSave("gift", 3, unless("close combat")),))),),
    4: (for_good("Gift of Claws", Effect(dice=(Modifier("gift", "caf", +1),))),),
    5: (for_good("Gift of the Warp", Effect(strikes_as=(("ethereal", ALWAYS),))),),
    6: (for_good("Gift of Spit", Effect())._replace(grants=(_SPIT,)),),
}

RULES = (
    *guns.RULES,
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
        effect=Effect(specials=(_AURA,)),
        powers=(attack(_AURA, "A template that slays on 4+"),),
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
                _BLOOD_RAGE,
            ),
        ),
        reward=Power(
            "Blood Rage of Khorne",
            "A detachment may charge, and on Charge it moves triple and fights with one more D6",
            (lasts("Blood Rage of Khorne", _BLOOD_RAGE),),
            on="friend",
            size="detachment",
            times=("movement",),
        ),
    ),
    Rule(
        "Chaos Reward Cards",
        "Its card draws N Chaos Rewards, which 'draw' and 'play' keep",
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
        powers=(
            Power(
                "Fearsome Roar",
                "Each detachment tests, or goes on Fall Back",
                ("psychic save", *PANIC),
                on="anybody",
                size="area",
                reach="15cm",
            ),
        ),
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
        "If its side had more VP as the last turn ended: +1 to hit and to save, and one more D6 "
        "in a fight. A claim gives that whatever the score",
        source="Chaos 23",
        names=("Banelord Titan - Special Rules",),
        effect=Effect(
            modifiers=(
                Modifier("winning", "to hit", +1, when("winning")),
                Modifier("winning", "save", +1, when("winning")),
            ),
            dice=(Modifier("winning", "caf", +1, when("winning")),),
        ),
        claims=(
            Claim("winning", ("firing", "targeted", "fight"), Effect(facts=("winning",)), "itself"),
        ),
        restated=(Restated("While Chaos is winning it has +D6 CAF, and +1 to saves and to hit."),),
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
    # Powers, which are used with `cast`.
    Rule(
        "Bolt of Change",
        "An extra weapon: ethereal, hits on 3+, and allows no regeneration",
        source="Chaos 14",
        effect=Effect(specials=(_BOLT,)),
        powers=(
            Power(
                "Bolt of Change",
                "An ethereal bolt that hits on 3+, and allows no regeneration",
                (
                    Attacks(
                        _BOLT, on_giants=_BOLT._replace(weapon=replace(_BOLT.weapon, penetrating=1))
                    ),
                    Says("a Chaos Spawn takes its place, and fights with 4D6"),
                ),
                reach="35cm",
                times=("advance-fire",),
            ),
        ),
    ),
    Rule(
        "Litany of Slaanesh",
        "One of its chants in each turn",
        source="Chaos 13",
        powers=(
            Power(
                "Weakened Resolve",
                "Each detachment tests, or goes on Fall Back",
                PANIC,
                size="area",
                reach="2D6+6cm",
                times=COMBAT,
            ),
            Power(
                "Sweeping Pleasure",
                "Friends are Fearless",
                (lasts("Sweeping Pleasure", Effect(fearless=True), "the End Phase"),),
                on="nearby friends",
                size="area",
                reach="2D6+6cm",
                times=COMBAT,
            ),
            Power(
                "Bloodlust",
                "Friends rush at the nearest enemy",
                (Says("friends within 2D6+6cm move {}cm at the nearest enemy", "D6"),),
                on="itself",
                times=COMBAT,
            ),
            _litany(
                "Rolling Vibrations",
                "Each model on a random line is hit on 4+, or on 6+ if it has a save",
                If(
                    when("against a save"),
                    (Attacks(Special(Weapon("Rolling Vibrations", hit=6, template=True))),),
                    (Attacks(Special(Weapon("Rolling Vibrations", hit=4, template=True))),),
                ),
            ),
            _litany(
                "Waves of Destruction",
                "Each model within 3D6+6cm must save",
                Attacks(sure_hit("Waves of Destruction", template=True)),
            ),
        ),
    ),
    casts(
        "Magi Power : Corrupting Glare",
        "Chaos 11",
        attack(
            Special(
                Weapon("Corrupting Glare", hit=4, tsm=-2, dice_roll="D3", range="50cm"),
                aimed=True,
                psychic=True,
            ),
            "D3 shots that hit on 4+, with -2 TSM",
        ),
    ),
    casts(
        "Magi Power : Inferno Of Change",
        "Chaos 15",
        attack(
            Special(
                Weapon("Inferno of Change", hit=4, tsm=1, template=True, ignores_cover=True),
                aimed=True,
                psychic=True,
            ),
            "A template that hits on 4+ in any cover, with +1 TSM",
        ),
    ),
    casts(
        "Magi Power : Mind Warp",
        "Chaos 15",
        Power(
            "Mind Warp",
            "Each detachment rolls 5+ or goes on Fall Back, and a 1 slays a model. A titan is "
            "hit on the head",
            (
                "psychic save",
                If(
                    GIANTS,
                    (OnAD6({1: (head_hit("Mind Warp"),), 5: ()}),),
                    (
                        OnAD6(
                            {1: ("fall back", "take one model", "slay"), 2: ("fall back",), 5: ()},
                            each_detachment=True,
                            psykers_reroll_below=5,
                        ),
                    ),
                ),
            ),
            size="area",
            reach="25cm",
        ),
    ),
    casts(
        "Magi Power : Nurgle's Stench",
        "Chaos 11",
        Power(
            "Nurgle's Stench",
            "Each model saves with +1, or on 6+ with no armour, or is destroyed",
            save_or_die("Nurgle's Stench", 1),
            on="anybody",
            size="template",
            reach="15cm",
        ),
    ),
    casts(
        "Magi Power : Promise of Slaanesh",
        "Chaos 13",
        Power(
            "Promise of Slaanesh",
            "Each model under a template passes a test, or is destroyed",
            ("psychic save", Tests(each_model=True), "slay"),
            on="anybody",
            size="template",
            reach="50cm",
        ),
    ),
    casts(
        "Magi Power : Temptation of Daemons",
        "Chaos 13",
        Power(
            "Temptation of Daemons",
            "Each model under a template must beat 3D6 in a fight",
            ("psychic save", Fights(3, wins_ties=True)),
            on="anybody",
            size="template",
            reach="50cm",
        ),
    ),
    casts(
        "Magi Power : Terror Wave",
        "Chaos 15",
        Power(
            "Terror Wave",
            "Each model in its path that fails a test is destroyed on 1-2, or else cannot move. "
            "It takes a shield",
            (
                If(
                    when("against shields"),
                    (_WAVE, Says("the wave is spent")),
                    (
                        "psychic save",
                        If(
                            GIANTS,
                            (
                                Attacks(
                                    Special(
                                        at_the_head(
                                            Weapon("Terror Wave", hit=AUTOMATIC, template=True)
                                        )
                                    )
                                ),
                            ),
                            (
                                Tests(each_model=True),
                                OnAD6(
                                    {
                                        1: ("slay",),
                                        3: (
                                            lasts(
                                                "Terror Wave",
                                                Effect(facts=("immobile",), forbids=("moving",)),
                                            ),
                                        ),
                                    }
                                ),
                            ),
                        ),
                    ),
                ),
            ),
            size="template",
            reach="D6x10cm",
            left_to_players="The wave moves 2D6x5cm in each later turn, until a double. Cast it "
            "again at those that it meets, and use no other power",
        ),
    ),
    casts(
        "Nurgle's Rot",
        "Chaos 11",
        Power(
            "Nurgle's Rot",
            "On 4+ a stand is infected, and dies on 4+ in each End Phase",
            (Hits(4), Lasts(_ROT, grants=(_SPREAD_THE_ROT,))),
            reach="15cm",
            covers=INFANTRY,
            times=COMBAT,
        ),
    ),
    casts(
        "Plague Wind",
        "Chaos 10",
        Power(
            "Plague Wind",
            "A model saves, on 6+ with no armour, or is destroyed and the wind goes on to another",
            (
                *save_or_die("Plague Wind"),
                Says("the wind may go on to a model within 15cm: cast it again"),
            ),
            reach="15cm",
            times=("first-fire",),
            limit="",
        ),
    ),
    casts(
        "Soporific Musk",
        "Chaos 12",
        Power(
            "Soporific Musk",
            "A detachment that fails a test at -2 obeys the Chaos player for the turn",
            ("psychic save", Tests(-2), lasts("Soporific Musk")),
            size="area",
            reach="15cm",
            times=("orders",),
        ),
    ),
    casts(
        "Stream Of Corruption",
        "Chaos 10",
        Power(
            "Stream of Corruption",
            "A template that destroys on 3+ with no save. A titan is hit with -2 TSM",
            (
                Attacks(
                    Special(replace(_STREAM, slay=True), save="none", psychic=True),
                    on_giants=Special(replace(_STREAM, tsm=-2), psychic=True),
                ),
            ),
            on="anybody",
            size="template",
            times=("first-fire",),
        ),
    ),
    casts(
        "Warp Palace : Generating Power Points",
        "Chaos 16",
        Power(
            "Generate Power",
            "The artillery die gives its power points for the turn",
            ("generate power",),
            on="itself",
            limit="turn",
        ),
    ),
    casts(
        "Warp Palace Power : Blue Fire of Tzeentch",
        "Chaos 16",
        attack(
            physical_power("Blue Fire of Tzeentch", -2, 4),
            "For 2 power points, it hits on 4+ with -2 TSM",
        )._replace(reach="35cm", costs=2, limit=""),
    ),
    casts(
        "Warp Palace Power : Fortune of Tzeentch",
        "Chaos 16",
        Power(
            "Fortune of Tzeentch",
            "For 2 power points, a detachment has a fixed 4+ save as well as its own",
            (
                lasts(
                    "Fortune of Tzeentch",
                    Effect(saves=(FixedSave("Fortune of Tzeentch", 4, unless("close combat")),)),
                    "the End Phase",
                ),
            ),
            on="friend",
            size="detachment",
            reach="75cm",
            covers=_SMALL,
            times=("orders",),
            costs=2,
            limit="",
        ),
    ),
    casts(
        "Warp Palace Power : Pink Fire of Tzeentch",
        "Chaos 16",
        attack(
            physical_power("Pink Fire of Tzeentch", -4, 3),
            "For 4 power points, it hits on 3+ with -4 TSM",
        )._replace(reach="50cm", costs=4, limit=""),
    ),
    casts(
        "Warp Palace Power : Psychic Shield",
        "Chaos 16",
        Power(
            "Psychic Shield",
            "For 1 power point, a detachment has a 3+ armour save",
            (lasts("Shield of Tzeentch", Effect(armour=(3,))),),
            on="friend",
            size="detachment",
            reach="75cm",
            covers=_SMALL,
            times=("orders",),
            costs=1,
            limit="",
        ),
    ),
    casts(
        "Warp Palace Power : Tzeentch's Firestorm",
        "Chaos 16",
        Power(
            "Tzeentch's Firestorm",
            "For 3 power points, an ethereal template that hits on 4+",
            (
                Attacks(
                    Special(Weapon("Tzeentch's Firestorm", hit=4, ethereal=True, template=True))
                ),
                OnAD6({1: (), 6: (Says("a Pink Horror takes its place"),)}),
            ),
            on="anybody",
            size="template",
            reach="35cm",
            times=COMBAT,
            costs=3,
            limit="",
        ),
    ),
    _legion(
        "Alpha Legion Chaos Reward : Tactical Genius",
        Power(
            "Tactical Genius",
            "A detachment moves and fires as a Command unit",
            (lasts("Tactical Genius", Effect(fires_first=True), "the End Phase"),),
            on="friend",
            size="detachment",
        ),
    ),
    _legion(
        "Black Legion Chaos Reward : Power of Chaos",
        Power(
            "Black Legion's Power of Chaos",
            "A detachment may be activated a second time in this phase",
            (lasts("Second activation", until="the end of the phase"),),
            on="friend",
            size="detachment",
        ),
    ),
    _legion(
        "Death Guard Chaos Reward : Nurgle's Rot",
        Power(
            "Nurgle's Rot",
            "Each model within 15cm saves, on 6+ with no armour, or is destroyed",
            save_or_die("Nurgle's Rot")[1:],
            on="anybody",
            size="template",
            reach="15cm",
            times=("end",),
        ),
    ),
    _legion(
        "Emperor's Children Chaos Reward : Lure of Slaanesh",
        Power(
            "Lure of Slaanesh",
            "An enemy model obeys the Chaos player for the turn",
            (lasts("Lure of Slaanesh"),),
            reach="25cm",
            times=("movement",),
        ),
    ),
    _legion(
        "Iron Warriors Chaos Reward : Siege Breaker",
        Power(
            "Siege Breaker",
            "A detachment has three times the CAF that a structure gives it",
            (
                lasts(
                    "Siege Breaker",
                    Effect(
                        modifiers=(Modifier("Siege Breaker", "caf", 0, repeats="structure"),) * 2
                    ),
                ),
            ),
            on="friend",
            size="detachment",
            times=("close-combat",),
        ),
    ),
    _legion(
        "Night Lords Chaos Reward : Fearsome Reputation",
        Power(
            "Fearsome Reputation",
            "Enemies go on Fall Back with no test, and may rally in this turn",
            ("fall back",),
            size="area",
            reach="10cm",
        ),
    )._replace(
        summary="Its card brings a reward, for 'play': enemies go on Fall Back with no test. As "
        "the turn ends its army has 2 VP for each enemy detachment that has been wiped out",
        source="Chaos 18, 37",
        award=Award("wipe-out", 2, "itself"),
    ),
    _legion(
        "Thousand Sons Chaos Reward : Magic of Tzeentch",
        Power(
            "Magic of Tzeentch",
            "A vortex opens within 25cm",
            on="nobody",
            times=COMBAT,
            left_to_players="Play it as a Vortex Missile's",
        ),
    ),
    _legion(
        "Word Bearers Chaos Reward : Religious Fervour",
        Power(
            "Religious Fervour",
            "A detachment fights with one more D6, unless it has doubled its move in place of that",
            (lasts("Religious Fervour", Effect(dice=(Modifier("Religious Fervour", "caf", +1),))),),
            on="friend",
            size="detachment",
        ),
    ),
    casts(
        "Sensory Cloud",
        "Chaos 12",
        Power(
            "Sensory Cloud",
            "Infantry that fail a test do nothing in this turn but defend themselves, at -2 CAF",
            (
                Tests(),
                lasts(
                    "Sensory Cloud", plus("Sensory Cloud", -2, "caf")._replace(forbids=HELD.forbids)
                ),
            ),
            size="detachment",
            reach="25cm",
            covers=INFANTRY,
            times=COMBAT,
        ),
    ),
    Rule(
        "Allure",
        "An organic enemy that meets it tests, and rolls no dice if it fails",
        effect=Effect(dread=("Allure",)),
    ),
    Rule(
        "Boarding Action",
        "It carries walkers too. Troops that board from it have one more D6 in their first round",
        effect=Effect(carries_anything=True),
        claims=(
            Claim(
                "boarding",
                ("fight",),
                Effect(dice=(Modifier("boarding", "caf", +1),)),
                covers=Models(types=("infantry", "walker")),
            ),
        ),
    ),
    Rule(
        "Caustic Slime",
        "Before a fight, 'strike' hits on 4+ with -1 TSM, in place of a titan's usual defences. "
        "Its trail is an extra weapon",
        effect=Effect(
            has_no_defences=True,
            specials=(
                strike("Caustic Slime", 4, -1, strikes="always"),
                sure_hit("Slime trail", -2, template=True),
            ),
        ),
        restated=(
            Restated(
                "In place of the usual defences, its slime hits close combat attackers on 4+, at "
                "-1 TSM."
            ),
            Restated("Its trail hits any model that is not Nurgle's, at -2 TSM."),
        ),
    ),
    Rule(
        "Chaos Spawn Gifts",
        "A D6 before the battle gives its unit a gift",
        powers=(
            Power(
                "Gift",
                "3 is a fixed 3+ save, 4 one more D6 in a fight, 5 ethereal blows, and 6 a gun",
                (OnAD6(_GIFTS, each_detachment=True),),
                on="nearby friends",
                size="detachment",
                times=("orders",),
                limit="game",
            ),
        ),
    ),
    Rule(
        "Completes Close Combat If Slain",
        "Slain by the unit that it charges, it may still be named in one fight",
        effect=Effect(fights_when_slain=True),
    ),
    casts(
        "Death Swoop",
        "Gold",
        Power(
            "Death Swoop",
            "On a 2+ it picks up a vehicle, and drops it to its end",
            (
                Hits(2),
                "slay",
                Says("a model that it is dropped on is destroyed, if its save is worse"),
            ),
            covers=Models(types=("vehicle",)),
            times=("movement",),
            limit="turn",
        ),
    ),
    Rule(
        "Melee or Ranged",
        "It chooses between its gun and a CAF of +5 in each Orders Phase",
        powers=one_of(
            Power(
                "Melee Profile",
                "Its CAF is +5, and it cannot fire",
                (for_good("Melee Profile", Effect(base_caf=5, forbids=("firing",))),),
                on="nearby friends",
                size="detachment",
            ),
            Power(
                "Ranged Profile",
                "It has its gun, and its own CAF",
                on="nearby friends",
                size="detachment",
            ),
        ),
    ),
    Rule(
        "Musk",
        "An opponent that lives through a fight with it must pass a test, or die",
        effect=Effect(musk=True),
    ),
    Rule(
        "Rot",
        "An enemy that meets it tests. Failing gives Fall Back, and any other is -1 CAF",
        effect=Effect(
            dread=("Rot",),
            inflicts=(
                Modifier(
                    "the rot",
                    "caf",
                    -1,
                    unless("against the fleeing", "against the immune to chaos"),
                ),
            ),
        ),
    ),
    Rule(
        "Splits in Two",
        "As it dies, two Blue Horrors join its card, unless it was slain outright or by an "
        "ethereal attack",
        source="Chaos 16",
        effect=Effect(splits_into=(Profile("Blue Horrors", 2, caf=1, morale=1, move="10cm"),)),
    ),
    Rule(
        "Tower Field",
        "A shot through the field between two Towers is -1 to hit, at them too",
        source="Chaos 16",
        names=("Silver Towers of Tzeentch - Energy Field",),
        claims=(Claim("tower-field", ("targeted",), plus("the Towers' field", -1, "to be hit")),),
    ),
    Rule(
        "Foul Attendants",
        "Its opponent is -1 CAF. Give any other model within 3cm that -1 with 'mod'",
        source="Chaos 11",
        effect=Effect(inflicts=(Modifier("Nurglings", "caf", -1),)),
    ),
    casts(
        "Beguiling Presence",
        "Chaos 13",
        Power(
            "Beguile",
            "Each model within 15cm that is not Slaanesh's rolls: on a 1 it cannot move or fire, "
            "and is -2 CAF",
            (OnAD6({1: (_BEGUILED,), 2: ()}),),
            on="anybody",
            size="template",
            reach="15cm",
            affects=when("against morale"),
            times=("orders",),
            limit="",
            due_in="orders",
        ),
    ),
    # These change a die or the score, and are not applied yet.
    unapplied("Mark of Khorne : Blood for the Blood God!", "fight"),
    unapplied("Mark of Nurgle : Plague Touch", "fight"),
    unapplied("Mark of Slaanesh : Lewd Enchantments", "firing", "fight", "morale"),
    unapplied("Mark of Tzeentch", "firing", "fight", "score"),
    # The players see to these at the table.
    at_the_table("Automatons"),
    at_the_table("Blood Slaughterers"),
    at_the_table("Chaos Androids"),
    at_the_table("Khornate Chaos Tail"),
    at_the_table("Khornate Titan Weapons"),
    at_the_table("Second Close Combat"),
    at_the_table("Slaves"),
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
