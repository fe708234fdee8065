"""The rules of the core book, and those that several factions share."""

from collections.abc import Callable

from msgspec.structs import replace

from core.army.blast import Blast
from core.army.model import MOST_PENETRATING, Profile, Weapon
from core.factions.guns import common as guns
from core.factions.vocabulary.attacks import (
    AUTOMATIC,
    MIND_BLAST,
    Special,
    at_the_head,
    physical_power,
)
from core.factions.vocabulary.claims import Claim, aura, emboldens, passes_tests
from core.factions.vocabulary.conditions import (
    Models,
    When,
    has_a_fixed_save,
    regenerates,
    unless,
    when,
)
from core.factions.vocabulary.effects import (
    NO_FIELD,
    AgainstStructures,
    Effect,
    FixedSave,
    Modifier,
    harder_to_hit,
    plus,
)
from core.factions.vocabulary.gunnery import Case, Gunnery
from core.factions.vocabulary.powers import EMBOLDEN, OnAD6, Power, Says, attack, lasts
from core.factions.vocabulary.rule import NUMBER, Joins, Restated, Rule, Terms, at_the_table, casts

# 'Eldrad himself has a' introduces a model's own number. An aura's sentence is longer.
_OWN = r"(?:(?:\w+ )?(?:(?:him|her|it)self )?has (?:an? )?)?"
SAVES_ON_2D6 = ("dragonking", "imperator", "komodo-dragon")


def _saves_on_2d6(model: Profile) -> bool:
    return model.template in SAVES_ON_2D6


def _has_rolled_over(least: int) -> Callable[[Profile], bool]:
    return lambda model: bool(model.power_field_die) or model.power_fields > least


def _pools_its_barrage(model: Profile) -> bool:
    return any(weapon.barrage and weapon.hit is None for weapon in model.weapons)


def _fires_barrages_apart(model: Profile) -> bool:
    return any(weapon.barrage for weapon in model.weapons) and not _pools_its_barrage(model)


_DESTROY_DAEMON = Special(replace(MIND_BLAST, name="Destroy Daemon", hit=AUTOMATIC), duel="daemon")
_MIND_BLAST = Special(at_the_head(MIND_BLAST), unless("against the mindless"))
_RIGHTEOUS_FIRE = physical_power("Righteous Fire", tsm=-2, hit=4)

RULES = (
    *guns.RULES,
    Rule(
        "Additional Transports",
        "It joins a company, and adds its break point and VP",
        joins=Joins("infantry"),
        moments=(),
    ),
    Rule(
        "All-Around Armour",
        "Shots from the side or rear do not worsen its save",
        source="Core 39",
        names=("All-Round Armour",),
        effect=Effect(facts=("armoured all round",)),
    ),
    Rule("Always fires in First Fire phase", gives=("fires first",), changes_dice=False),
    Rule("Always on First Fire", gives=("fires first",), changes_dice=False),
    Rule(
        "Ammunition",
        "The weapon fires only so many times in a game",
        written=(
            r"(\d\d?) (?:shot|missile)s? per game|limited to (\d\d?) shots|(\d\d?)x one shot \w+"
        ),
        sets_on_weapon={"ammunition": NUMBER},
        moments=("firing",),
    ),
    Rule(
        "Anti-Aircraft",
        "Its snap fire has no -1, but it is -2 to hit small ground targets",
        source="Core 39",
        names=("AA", "Anti-Aircraft (AA)"),
        effect=Effect(facts=("anti-aircraft",)),
        sets_on_weapon={"anti_aircraft": True},
        moments=("firing",),
    ),
    Rule("Artificial Intelligence", source="Core 39", gives=("fearless",), nature="robotic"),
    Rule(
        "Bulky",
        "It takes two places in a transport",
        effect=Effect(bulky=True),
        restated=(
            Restated(
                "May transport Battlesuits - any Battlesuit carried counts as two infantry stands.",
                Models(having=("transport", "company transport")).include,
                done="A Battlesuit already takes two places.",
            ),
        ),
        changes_dice=False,
    ),
    Rule(
        "Combat Leader",
        "Its detachment has +1 CAF. For other friends near it, say 'leader' in the fight",
        source="Core 39",
        effect=Effect(auras=("leader near",)),
    ),
    Rule(
        "Combat Penetrating",
        "When it wins a fight, +N to the roll on a template's table",
        numbers=range(1, MOST_PENETRATING + 1),
        effect=lambda number: Effect(combat_penetrating=number),
    ),
    Rule(
        "Command",
        "It may fire in First Fire whatever its orders, and passes Hive Mind tests",
        source="Core 39",
        effect=Effect(fires_first=True, commands=True),
        changes_dice=False,
    ),
    Rule(
        "Company Transport",
        "It carries any number of models, of any kind",
        effect=Effect(capacity=1000, carries_anything=True),
        changes_dice=False,
    ),
    Rule(
        "Daemon Hunter",
        "It is immune to Chaos, and denies regeneration in a fight",
        source="Core 39",
        effect=Effect(immune_to_chaos=True, denies_regeneration=True),
    ),
    Rule(
        "Daemonic",
        "A test that it causes fails on a 1, whatever the Morale",
        source="Core 39",
        effect=Effect(daemonic=True),
    ),
    Rule(
        "Deathrolla",
        "An extra weapon, which hits infantry and cavalry in contact on 4+",
        names=("Deathroller",),
        effect=Effect(
            specials=(
                Special(
                    Weapon("Deathrolla", hit=4, range="contact"),
                    when("against infantry or cavalry"),
                ),
            )
        ),
    ),
    Rule(
        "Deathwind Pods",
        "A Deathwind pod fires as it lands, and never again",
        innate=Models(named="deathwind", having=("drop pod",)),
        gives=("one shot",),
    ),
    Rule(
        "Deep Strike",
        "It waits in reserve. As it arrives its point scatters twice, and each model once",
        source="Core 15",
        effect=Effect(arrives_by="deep strike"),
        changes_dice=False,
    ),
    Rule(
        "Denies Rewards",
        "No Chaos Reward can negate its shots",
        effect=Effect(facts=("no rewards",)),
    ),
    Rule(
        "Destroy Daemon",
        "An extra weapon: a duel of dice that slays a daemon",
        names=("Psychic Power : Destroy Daemon",),
        effect=Effect(specials=(_DESTROY_DAEMON,)),
        powers=(attack(_DESTROY_DAEMON, "A duel of dice that slays a daemon"),),
    ),
    Rule(
        "Dispersion Field",
        "A 2+ save before armour against shots, one worse in each later turn",
        effect=Effect(
            saves=(
                FixedSave("Dispersion Field", 2, unless(*NO_FIELD), comes_first=True, fades=True),
            )
        ),
        restated=(
            Restated(
                "Dispersion field: a fixed save of 2+ in turn 1, one worse each turn, "
                "and 6+ from turn 5."
            ),
        ),
    ),
    Rule(
        "Dodge",
        "A fixed 5+ save in close combat",
        effect=Effect(saves=(FixedSave("Dodge", 5, when("close combat")),)),
    ),
    Rule(
        "Drop Pod",
        "Nobody bails out, snap fire at it has no -1, its landing is a weapon, and it opens on 3+",
        effect=Effect(
            sealed=True,
            arrives_by="deep strike",
            specials=(Special(Weapon("Pod landing", hit=AUTOMATIC, tsm=-3, range="contact")),),
        ),
        powers=(
            Power(
                "Open",
                "It opens on a 3+",
                (Says("it opens"),),
                on="itself",
                works_on=3,
                limit="turn",
            ),
        ),
    ),
    Rule(
        "Drop Pods",
        "It replaces a company's transports, and adds its break point and VP",
        source="Astartes 22",
        covers=Models(named="pod"),
        gives=("drop pod",),
        joins=Joins("infantry company", replaces=Models(having=("transport",)), break_point=3),
        moments=(),
    ),
    Rule(
        "Dud Barrage",
        "A misfire of its barrage points loses the attack, and does no more",
        effect=Effect(duds=("barrage points",)),
    ),
    Rule(
        "Elite",
        "Its detachment gives the army a re-roll. A titan's defences hit it on 4+, not 3+",
        source="Core 39",
        effect=Effect(elite=True),
    ),
    Rule(
        "Embolden",
        "A friend has +1 CAF and passes its tests",
        names=("Psychic Power : Embolden",),
        claims=(emboldens("embolden", "Embolden"),),
        powers=(EMBOLDEN,),
    ),
    Rule(
        "Extra Combat Die",
        "One more D6 in a fight",
        effect=Effect(dice=(Modifier("extra die", "caf", +1),)),
    ),
    Rule(
        "Fear",
        "An enemy that meets it in a fight tests, and is -2 CAF if it fails",
        source="Core 39",
        effect=Effect(dread=("Fear",)),
    ),
    Rule(
        "Fearless",
        "It passes morale tests without a roll",
        source="Core 39",
        effect=Effect(fearless=True),
    ),
    Rule(
        "Fires First",
        "It may fire in First Fire whatever its orders",
        effect=Effect(fires_first=True),
        changes_dice=False,
    ),
    Rule(
        "Fires In Both Segments",
        "On First Fire it fires again in Advance Fire",
        source="Astartes 24",
        effect=Effect(fires_again=True),
    ),
    Rule(
        "Fires Twice",
        "Its barrage is two attacks",
        applied_if_weapon=lambda weapon: weapon.barrage > 0 and weapon.dice == 2,
        moments=("firing",),
    ),
    Rule(
        "Fixed Armour Save",
        "No TSM changes that save",
        source="Core 39",
        applied_if=has_a_fixed_save,
    ),
    Rule(
        "Floater",
        "No side or rear modifier against it, and its own shots have the side's -1 TSM",
        source="Core 17",
        effect=Effect(facts=("armoured all round",), airborne=True, fires_from_above=True),
    ),
    Rule(
        "Flyer",
        "No side or rear modifier against it, and its own shots have the side's -1 TSM. On First"
        " Fire it is -1 to be hit",
        source="Core 39",
        effect=Effect(
            facts=("armoured all round",),
            airborne=True,
            fires_from_above=True,
            modifiers=harder_to_hit("evading flyer", when("first-fire")),
            flies=True,
        ),
    ),
    Rule(
        "Frontal Armour",
        "A failed save against a shot from the front is rolled again",
        effect=Effect(saves_again=(When(("front",), unless=("close combat",)),)),
    ),
    Rule(
        "Hard to Hit",
        "It is -1 to be hit, except by templates",
        source="Core 39",
        effect=Effect(modifiers=harder_to_hit("Hard To Hit", unless("template"))),
    ),
    Rule(
        "Hard to Hit on Charge",
        "On Charge it is -1 to be hit, except by templates",
        written=(
            r"(?:gains )?hard to hit(?: rules?)?(?: only applies)? "
            r"when(?: \w+ is)? on charge orders"
        ),
        effect=Effect(
            modifiers=harder_to_hit("Hard To Hit", When(("charge",), unless=("template",)))
        ),
        restated=(
            Restated("It is Hard to Hit while on Charge orders."),
            Restated("It is also -1 to hit while on Charge orders."),
        ),
    ),
    Rule(
        "Ignores Cover",
        "Cover does not count against any of its weapons",
        source="Core 39",
        names=("Ignore Cover",),
        effect=Effect(facts=("ignores cover",)),
        sets_on_weapon={"ignores_cover": True},
        moments=("firing",),
    ),
    Rule(
        "Ignores Shields",
        "Shields and fields do not stop any of its weapons",
        effect=Effect(facts=("ignores shields",)),
        sets_on_weapon={"ignores_shields": True},
        restated=(
            Restated(
                "Sound Blaster ignores shields",
                lambda model: any(weapon.ignores_shields for weapon in model.weapons),
                done="Its shots already ignore shields.",
            ),
        ),
        moments=("firing",),
    ),
    Rule(
        "Immune to Chaos",
        "It takes no Fear or Terror test against Chaos or daemons",
        effect=Effect(immune_to_chaos=True),
    ),
    Rule(
        "Immune to Ethereal", "No ethereal attack harms it", effect=Effect(immune_to=("ethereal",))
    ),
    Rule(
        "Independent",
        "It passes Hive Mind tests. Failing morale out of command range is a rout",
        source="Core 39",
        effect=Effect(independent=True),
    ),
    Rule(
        "Inspirational",
        "Its detachment has +1 to its tests. For other friends near it, say 'inspired'",
        source="Core 39",
        effect=Effect(auras=("inspired",)),
    ),
    Rule(
        "Jump Packs",
        "It changes movement alone, so no roll is affected",
        source="Core 39",
        effect=Effect(),
        changes_dice=False,
    ),
    Rule(
        "Lurks in Cover",
        "Its cover is one deeper",
        effect=Effect(
            modifiers=harder_to_hit("lurking", When(("cover",), unless=("ignores cover",)))
        ),
    ),
    Rule(
        "Mechanic",
        "A further 5+ save for walkers and vehicles near it, five times in a turn",
        source="Core 39",
        effect=Effect(heals=("mechanic",)),
    ),
    Rule(
        "Medic",
        "A further 5+ save for infantry and cavalry near it, five times in a turn",
        source="Core 39",
        effect=Effect(heals=("medic",)),
    ),
    Rule(
        "Mind Blast",
        "An extra weapon: ethereal, and slays on 4+ anything with a mind",
        names=("Psychic Power : Mind Blast",),
        effect=Effect(specials=(_MIND_BLAST,)),
        powers=(attack(_MIND_BLAST, "It slays anything with a mind on 4+"),),
    ),
    Rule(
        "Multiple Wounds",
        "It takes a marker for each failed save, until it has as many as its wounds",
        source="Core 39",
        written=_OWN + r"(?:wounds (\d+)|(\d+) wounds?)",
        sets={"wounds": NUMBER},
        applied_if=lambda model: model.wounds > 1,
        moments=("targeted", "fight"),
    ),
    Rule(
        "Never Outnumbered",
        "Its later opponents in a turn get no extra dice",
        effect=Effect(never_outnumbered=True),
    ),
    Rule(
        "One Shot",
        "Each of its weapons fires once in the game",
        effect=Effect(one_shot=True),
        sets_on_weapon={"ammunition": 1},
        moments=("firing",),
    ),
    Rule(
        "Open-Top",
        "A hit on it also hits one passenger, and a template hits them all",
        source="Core 39",
        names=("Open-Top Vehicle", "Open-Top Vehicle (OTV)", "Open-Topped", "OTV"),
        effect=Effect(open_top=True),
    ),
    Rule(
        "Penetrating",
        "It adds to rolls on damage tables, and gives more markers to a multi-wound model",
        source="Core 39",
        written=rf"pen(?:etrating)? ?([1-{MOST_PENETRATING}])",
        sets_on_weapon={"penetrating": NUMBER},
        moments=("firing",),
    ),
    Rule(
        "Point Defence",
        "An extra weapon with N dice in each turn, which hit on 6+",
        source="Core 39",
        names=("PD", "Point Defence (X)"),
        numbers=range(1, 100),
        effect=lambda number: Effect(point_defence=number),
        moments=("firing",),
    ),
    Rule(
        "Pooled Barrages",
        "A unit's barrages with no to-hit number of their own pool their points. Others are fired"
        " one by one",
        source="Core 25",
        applied_if=_pools_its_barrage,
        restated=(
            Restated(
                "Combines fire into one template attack with other Dactylis in the unit.",
                _pools_its_barrage,
                done="Its barrage points are already pooled.",
            ),
            Restated(
                "Does not combine barrages with other stands in the unit.",
                _fires_barrages_apart,
                done="Each model already fires its own barrage.",
            ),
            Restated(
                "do not combine barrages",
                _fires_barrages_apart,
                done="Each model already fires its own barrage.",
            ),
        ),
        moments=("firing",),
    ),
    Rule(
        "Power Fields",
        "As void shields, but a hit slips through on a 6, and they are never raised again",
        source="Core 35",
        written=_OWN
        + r"(?:power fields? (\d+)|(\d+) power fields?|1?(d\d+(?: \d+)?) power fields?)",
        sets={"power_fields": NUMBER},
        restated=(
            Restated("It starts with 6+D6 power fields.", _has_rolled_over(6)),
            Restated("It starts with 3+D3 power fields.", _has_rolled_over(3)),
        ),
        moments=("targeted",),
    ),
    Rule(
        "Plasma Reactor",
        "As it is destroyed, a blast hits all within D6 cm on 4+",
        source="Militaris 13",
        effect=Effect(blasts=(Blast(dice=1, hit=4),)),
    ),
    Rule(
        "Psychic Attacks",
        "Its shots are psychic, and to negate one costs two Chaos Rewards",
        effect=Effect(facts=("psychic",)),
    ),
    Rule(
        "Psychic Save",
        "Its save against ethereal attacks",
        source="Core 39",
        written=_OWN + r"(?:psychic save (?:of )?(\d)|(\d) psychic save"
        r"|(?:fixed )?(\d) (?:fixed )?save vs psychic)",
        sets={"psychic_save": NUMBER},
        applied_if=lambda model: model.psychic_save is not None,
        moments=("targeted",),
    ),
    Rule(
        "Quickdraw",
        "Its snap fire has no -1",
        source="Core 39",
        effect=Effect(modifiers=(Modifier("Quickdraw", "to hit", +1, cancels="snap fire"),)),
    ),
    Rule(
        "Regeneration",
        "It collapses in place of dying, and rolls to heal each marker in the End Phase",
        source="Core 39",
        applied_if=regenerates,
        moments=("end",),
    ),
    Rule(
        "Righteous Fire",
        "An extra weapon: psychic, hits on 4+, with -2 TSM",
        names=("Psychic Power : Righteous Fire",),
        effect=Effect(specials=(_RIGHTEOUS_FIRE,)),
        powers=(attack(_RIGHTEOUS_FIRE, "It hits on 4+, with -2 TSM"),),
    ),
    Rule("Robot", source="Core 39", names=("Robotic",), gives=("fearless",), nature="robotic"),
    Rule(
        "Saves on Two Dice",
        "The save on each square of its template is the sum of two dice",
        applied_if=_saves_on_2d6,
        restated=(
            Restated(
                "Armour saves are taken on 2D6.",
                _saves_on_2d6,
                done="Its saves are already rolled on 2D6.",
            ),
            Restated("Saves on 2D6.", _saves_on_2d6, done="Its saves are already rolled on 2D6."),
            Restated(
                "Saves on 2D6 - not 1.", _saves_on_2d6, done="Its saves are already rolled on 2D6."
            ),
        ),
        moments=("targeted",),
    ),
    Rule(
        "Seizes the Initiative",
        "+1 to an initiative roll, once in the game",
        effect=Effect(seizes_initiative=True),
    ),
    Rule(
        "Skimmer",
        "Only what skims or flies can pin it",
        source="Core 39",
        effect=Effect(skims=True),
        takes_away=("flyer",),  # The catalogues file some skimmers under both [Squats 11].
        left_to_players="Its movement, and who may leave a fight",
        moments=("fight",),
        changes_dice=False,
    ),
    Rule(
        "Static Artillery",
        "Any test that it fails is a rout",
        source="Core 39",
        effect=Effect(static=True),
    ),
    Rule(
        "Steadies Friends", "A friend's test is passed", claims=(aura(passes_tests("steadfast")),)
    ),
    Rule(
        "Superheavy",
        "A failed save calls for a roll on the Superheavy table",
        applied_if=Models(types=("superheavy", "knight", "praetorian", "titan")).include,
        moments=("targeted",),
    ),
    Rule(
        "Teleport",
        "It waits in reserve, and scatters as it arrives",
        source="Core 15",
        effect=Effect(arrives_by="teleport"),
        changes_dice=False,
    ),
    Rule(
        "Terror",
        "An enemy that meets it tests. Failing stops a charge, or else gives Fall Back",
        source="Core 39",
        effect=Effect(dread=("Terror",)),
    ),
    Rule(
        "Titan Battlegroup VP Awards",
        "Each model pays as it dies",
        pays=Terms("each"),
        moments=("score",),
    ),
    Rule(
        "Transport",
        "It carries N stands",
        source="Core 39",
        numbers=range(1, 1000),
        effect=lambda number: Effect(capacity=number),
        changes_dice=False,
    ),
    Rule(
        "Tunneler",
        "It waits in reserve, surfaces on 2+, and scatters",
        source="Core 14",
        effect=Effect(arrives_by="tunnel", tunnels=True),
        changes_dice=False,
    ),
    Rule(
        "Fire on the Fly",
        "On Advance it may snap fire during its own move",
        source="Core 12",
        effect=Effect(fires_on_the_fly=True),
        changes_dice=False,
    ),
    Rule(
        "Void Shields",
        "Each stops one hit, falls to a TSM of -1 or better, and may be raised again",
        source="Core 34",
        written=_OWN + r"(?:void shields? (\d+)|(\d+) void shields?)",
        sets={"void_shields": NUMBER},
        moments=("targeted",),
    ),
    Rule("VP Cost", "The card pays when it is used", pays=Terms("used"), moments=("score",)),
    # Powers, which are used with `cast`.
    Rule(
        "Strikes the Head",
        "Against a template, its hit is on the head or bridge",
        source="Astartes 21",
        gunnery=Gunnery(cases=(Case(where="head"),)),
    ),
    Rule(
        "Psyker",
        "Its one power of each turn is counted",
        source="Core 33",
        in_the_numbers=True,
        changes_dice=False,
    ),
    casts(
        "Psychic Power : Beacon",
        "Militaris 7",
        Power(
            "Beacon",
            "Enemy psykers and Greater Daemons within 100cm may aim only at it",
            (lasts("Beacon", Effect(draws_powers=True), "the End Phase"),),
            on="itself",
        ),
    ),
    casts(
        "Psychic Power : Cancellation",
        "Militaris 7",
        Power(
            "Cancellation",
            "An enemy's power within 75cm, cast with the word 'contested', fails if D6+2 beats "
            "its D6",
            (lasts("Cancellation", Effect(cancels_powers=True), "the End Phase"),),
            on="itself",
        ),
    ),
    casts(
        "Psychic Power : Guidance",
        "Militaris 7",
        Power(
            "Guidance",
            "Artillery fires indirectly with no scatter, at what a friend near the caster can see",
            (lasts("Guidance", Effect(is_guided=True)),),
            on="friend",
            size="detachment",
            reach="75cm",
        ),
    ),
    casts(
        "Psychic Power : Heal",
        "Squats 8",
        Power(
            "Heal",
            "It is a Medic for this turn",
            (lasts("Heal", Effect(heals=("medic",))),),
            on="itself",
        ),
    ),
    casts(
        "Psychic Power : Telepathic Link",
        "Militaris 7",
        Power(
            "Telepathic Link",
            "It is a Forward Observer, and a barrage at a point that it sees is direct",
            (lasts("Telepathic Link", until="the End Phase"),),
            on="itself",
        ),
    ),
    Rule(
        "Damages Buildings",
        "A structure that it hits must save, or takes a point of damage",
        source="Core 20",
        against_structures=AgainstStructures("damages"),
        moments=(),
    ),
    Rule(
        "Destroys Buildings",
        "A structure that it hits must save, or falls",
        source="Core 20",
        against_structures=AgainstStructures("destroys"),
        moments=(),
    ),
    Rule(
        "Not Artillery",
        "It harms no structure, though it is a barrage",
        names=("Does not damage buildings",),
        against_structures=AgainstStructures("nothing"),
        moments=(),
    ),
    Rule(
        "Quake",
        "Its TSM is -4 against a structure",
        against_structures=AgainstStructures("destroys", tsm=-4),
        moments=(),
    ),
    Rule(
        "Siege Shells",
        "Its TSM is -6 against a structure",
        against_structures=AgainstStructures(tsm=-6),
    ),
    Rule(
        "Devotional Bell",
        "Against Chaos, friends within 25cm have +1 to their tests. Spend no Chaos Reward for a "
        "daemon that near",
        claims=(Claim("bell", ("morale",), plus("Devotional Bell", +1, "morale")),),
    ),
    Rule(
        "Imperial Dropship Entry",
        "It waits in reserve, and scatters as it comes down. Anybody may fire at it",
        covers=Models(named="dropship"),
        effect=Effect(arrives_by="orbit"),
        takes_away=("flyer",),
        moments=(),
    ),
    casts(
        "Bloodlust",
        "Gold",
        Power(
            "Bloodlust",
            "A 1 puts it on Charge",
            (OnAD6({1: ("charge",), 2: ()}, each_detachment=True),),
            on="nearby friends",
            size="detachment",
            limit="",
            due_in="movement",
        ),
    ),
    casts(
        "Warp Jumps",
        "Gold",
        Power(
            "Long Jump",
            "Each stand that has jumped over 15cm is lost on a 1",
            (OnAD6({1: ("slay",), 2: ()}),),
            on="friend",
            size="area",
            times=("movement",),
            limit="",
        ),
    ),
    Rule(
        "Imperator's Own Rules",
        "Its saves are on 2D6, and plasma sets its guns' dice",
        applied_if=_saves_on_2d6,
        left_to_players="Share out its plasma, and see to boarders, as its template says",
        moments=(),
    ),
    # The players see to these at the table.
    at_the_table("360° Firing - All Weapons"),
    at_the_table("360° Weapon"),
    at_the_table("90° Forward Arc"),
    at_the_table("Against Buildings"),
    at_the_table("Agile"),
    at_the_table("Combat Engineer"),
    at_the_table("Forward Observer", names=("Forward Observer (FO)",)),
    at_the_table("Free Support Card"),
    at_the_table("General Disclaimer"),
    at_the_table("Gorgons and Difficult Terrain"),
    at_the_table("Headquarters", names=("Headquarters (HQ)", "HQ")),
    at_the_table("Hit And Run", names=("Hit & Run",)),
    at_the_table("Imperial Dropship Transport Capacity"),
    at_the_table("Infiltration"),
    Rule("Inorganic", nature="inorganic", changes_dice=False),
    at_the_table("Instinct"),
    at_the_table("No Coherency Needed"),
    at_the_table("Pop-Up Attack"),
    at_the_table("Robot Squads"),
    at_the_table("Sniper"),
    at_the_table("Stealth"),
    at_the_table("Stupid"),
    at_the_table("Tactical Genius"),
    at_the_table("Titan Coherency"),
    at_the_table("Tow"),
    at_the_table("Traps Titans"),
    at_the_table("Turret"),
    at_the_table("Unique"),
)
