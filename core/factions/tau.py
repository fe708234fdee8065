"""The rules of the Tau."""

from core.factions.guns import tau as guns
from core.factions.vocabulary.attacks import MIND_BLAST, Special, at_the_head, strike
from core.factions.vocabulary.claims import Claim, aura, emboldens, passes_tests
from core.factions.vocabulary.conditions import Models, unless, when
from core.factions.vocabulary.effects import Effect, FixedSave, Modifier, plus
from core.factions.vocabulary.powers import EMBOLDEN, Power, attack, for_good, lasts, one_of
from core.factions.vocabulary.rule import (
    Joins,
    Restated,
    Rule,
    Terms,
    at_the_table,
    list_building,
    of_a_force,
)

_KROOT = Models(named="kroot|knarloc")

_CAMOUFLAGE = Effect(saves=(FixedSave("Camouflage", 5, unless("close combat")),))
_MIND_BLAST = Special(at_the_head(MIND_BLAST), unless("against shields"))


def _adaptation(name: str, summary: str, effect: Effect) -> Power:
    kindred = Models(named="kroot", but_not="krootox|hound|knarloc")
    return Power(name, summary, (for_good(name, effect),), on="army", size="area", covers=kindred)


def _shield_drones(word: str, cards: int) -> Claim:
    effect = Effect(
        modifiers=(Modifier("Shield Drones", "save", cards),),
        saves=(FixedSave("Shield Drones", 6, unless("close combat")),),
        armour=(7,),
    )
    return Claim(
        word, ("targeted",), effect, covers=Models(types=("infantry", "cavalry", "walker"))
    )


RULES = (
    *guns.RULES,
    Rule(
        "Battlesuits",
        gives=("bulky", "quickdraw"),
        left_to_players="Check that the transport may carry them",
        changes_dice=False,
    ),
    Rule(
        "Controls Its Card",
        "Its death breaks its card, and takes the other models off the table",
        pays=Terms("controller"),
        applied_if=lambda model: model.leader,
        moments=("score",),
    ),
    Rule(
        "Deflector Shields",
        "A fixed 3+ save against each hit. Failing it lets the hit through, and one of the N "
        "shields falls for good. By our ruling it stays up against a TSM of 0",
        names=("Tau Deflector Shields",),
        written=r"(\d+) deflector shields?",
        numbers=range(1, 100),
        effect=lambda number: Effect(deflectors=number, deflector_save=3),
        restated=(
            Restated(
                "Its energy shields have a fixed 3+ save against each hit. A failed one drops a "
                "shield, and the hit goes on to the template. They are never repaired."
            ),
        ),
        moments=("targeted",),
    ),
    Rule(
        "Drones",
        gives=("fearless",),
        left_to_players="They neither hold nor contest objectives",
        moments=("end",),
        changes_dice=False,
    ),
    Rule(
        "Fieldcraft",
        "+2 CAF in woods",
        effect=Effect(modifiers=(Modifier("Fieldcraft", "caf", +2, when("woods")),)),
    ),
    Rule(
        "Headhunter",
        "On a charge, 'strike' slays a model with no save on 5+",
        names=("Kroot Headhunters",),
        effect=Effect(
            specials=(
                strike(
                    "Headhunter charge", 5, slay=True, affects=unless("against a save"), save="none"
                ),
            )
        ),
        moments=("fight",),
    ),
    Rule("Kroot - Fieldcraft", gives=("fieldcraft",)),
    Rule(
        "Kroot Camouflage",
        "Kroot have a fixed 5+ save against shots",
        names=("Kroot Shaman Power : Camouflage",),
        claims=(
            Claim(
                "camouflage",
                ("targeted",),
                _CAMOUFLAGE,
                covers=_KROOT,
            ),
        ),
        powers=(
            Power(
                "Camouflage",
                "Kroot have a fixed 5+ save against shots",
                (lasts("Camouflage", _CAMOUFLAGE),),
                on="nearby friends",
                size="area",
                reach="10cm",
                covers=_KROOT,
            ),
        ),
    ),
    Rule(
        "Kroot Embolden",
        "Kroot have +1 CAF and pass their tests",
        names=("Kroot Shaman Power : Embolden",),
        claims=(emboldens("kroot-embolden", "Embolden", _KROOT),),
        powers=(EMBOLDEN._replace(covers=_KROOT),),
    ),
    Rule(
        "Kroot Hordes",
        "Support cards join a company, and add their break points and VP",
        joins=Joins(),
        moments=(),
    ),
    Rule(
        "Kroot Mind Blast",
        "An extra weapon: ethereal, slays on 4+, and is stopped by shields",
        names=("Kroot Shaman Power : Mind Blast",),
        effect=Effect(specials=(_MIND_BLAST,)),
        powers=(attack(_MIND_BLAST, "It slays on 4+, unless shields stop it"),),
    ),
    Rule(
        "Manta Cadre - VP's",
        "That model pays apart, and does not count towards the break point",
        pays=Terms("apart", "manta", 8),
        moments=("score",),
    ),
    Rule(
        "Ta'lissera Ritual",
        "Its higher break points and VP are in its cards' numbers",
        in_the_numbers=True,
        moments=("score",),
    ),
    Rule(
        "Tau Ethereal",
        "Friends near it pass tests, and those that see it have +1, until it dies",
        names=("Tau Ethereals",),
        effect=Effect(on_death=("Tau detachments that saw it must now test, with 'morale UNIT'",)),
        claims=(
            aura(passes_tests("ethereal-near")),
            Claim("ethereal-seen", ("morale",), plus("Ethereal", +1, "morale")),
        ),
        moments=("morale",),
    ),
    Rule(
        "Kroot Master Shaper - Adaptions",
        "Before the battle he gives every Kroot one of four adaptations",
        powers=one_of(
            _adaptation("Bold", "+1 to their tests", plus("Bold", +1, "morale")),
            _adaptation(
                "Chameleon Hide",
                "A fixed 6+ save, but not against templates",
                Effect(saves=(FixedSave("Chameleon Hide", 6, unless("template", "close combat")),)),
            ),
            _adaptation("Fast Reflexes", "They win a fight that is tied", Effect(wins_ties=True)),
            _adaptation(
                "Sixth Sense",
                "A fixed 5+ save against templates",
                Effect(saves=(FixedSave("Sixth Sense", 5, when("template")),)),
            ),
        ),
    ),
    of_a_force(
        "Shield Drones",
        "The detachment that they are attached to has a save one better for each card, and a "
        "fixed 6+",
        _shield_drones("shield-drones", 1),
        _shield_drones("two-shield-drones", 2),
    ),
    of_a_force(
        "Defensive Fire",
        "Tau on First Fire re-roll their misses at a unit that charges them",
        Claim(
            "defensive-fire",
            ("firing",),
            Effect(rerolls_misses=True),
            covers=Models(but_not=_KROOT.named),
        ),
    )._replace(source="Tau 4", forces=("tau army",)),
    Rule(
        "Tau Support Craft - Airborne",
        "Anybody may fire at it, with none of the limits on shots at a flyer",
        in_the_numbers=True,
    ),
    # The players see to these at the table.
    at_the_table("12cm Template"),
    at_the_table("Drone Sentries - Deployment"),
    at_the_table("Great Knarlocs"),
    at_the_table("Guided Missiles"),
    at_the_table("Kroot - Default Orders"),
    at_the_table("Kroot - Eaters Of The Dead"),
    at_the_table("Smart Missiles"),
    at_the_table("Sniper Drones"),
    at_the_table("Tau Off-Table Artillery & Forward Observers"),
    at_the_table("Tau Support Craft - Objectives"),
    at_the_table("Tau Support Craft - Orbital Insertion"),
    at_the_table("Tau Support Craft - Pinning"),
    *list_building(
        "Kroot Mercenaries Army Composition",
        "Kroot Support",
        "Tau Army Composition",
        "Vespid Stingwing Support Cards",
    ),
)
