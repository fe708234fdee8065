"""The weapons of Chaos."""

from core.factions.vocabulary.attacks import strike
from core.factions.vocabulary.conditions import Models, unless, when
from core.factions.vocabulary.effects import Effect, Modifier, plus
from core.factions.vocabulary.gunnery import (
    SCATTERS,
    Case,
    Gunnery,
    Splash,
    Throw,
)
from core.factions.vocabulary.rule import Rule

RULES = (
    Rule(
        "Breath of Nurgle",
        "It is psychic. A template loses a shield, or is hit at -1",
        gunnery=Gunnery(
            (Case(when("against a template"), shields="loses one", tsm=-1),), facts=("psychic",)
        ),
    ),
    Rule("Chaos Tail", "+2 CAF", mount="any tail", effect=plus("Chaos Tail", +2, "caf")),
    Rule(
        "Tail Blade",
        "+2 CAF, unless it has fired",
        gunnery=Gunnery(in_combat=plus("its tail", +2, "caf"), fires_or_fights=True),
    ),
    Rule(
        "Chaos Energy Whip",
        "Before a fight, 'strike' hits a model that has no shields on 4+, at -1",
        mount="any arm",
        effect=Effect(
            specials=(
                strike("Energy Whip", 4, -1, affects=unless("against shields"), strikes="always"),
            )
        ),
        left_to_players="On 4+ it takes D6 shields, and any that are not there add to its CAF",
        against=Models(types=("titan", "praetorian", "superheavy")),
        moments=("fight",),
    ),
    Rule(
        "Hellblade",
        "+3 CAF. When it wins a fight, the aim dice may give a template a second hit",
        effect=Effect(modifiers=(Modifier("Hellblade", "caf", +3),), combat_finish="slash"),
        mount="any arm",
    ),
    Rule(
        "Makes Spawn",
        "The log says that its victims become Spawn",
        gunnery=Gunnery(for_the_players="Each model that it destroys becomes a Chaos Spawn."),
    ),
    Rule(
        "Plague Counters",
        "'splash' rolls for those round a plague counter: hit on 4+, with a save of 6+ if they "
        "have none",
        source="Chaos 30",
        names=("Plague Cannon",),
        gunnery=Gunnery(
            splash=Splash("never", 4, cases=(Case(save="6+ if none"),)),
            for_the_players="Each model that it destroys leaves a plague counter. In the End "
            "Phase, enter those round it with 'splash'.",
        ),
    ),
    Rule(
        "Warp Cannons",
        "Each template scatters, and a misfire destroys its cannon",
        source="Chaos 9",
        gunnery=Gunnery(placing=(SCATTERS,), misfire_destroys=True),
    ),
    Rule(
        "Warp Vortex",
        "It moves 4D6 cm, and slays all that fail a 3+. A template is hit on its lowest square",
        gunnery=Gunnery((Case(save="3+", slay=True, where="lowest"),), placing=(Throw("4D6"),)),
    ),
    Rule(
        "Ancient Plague Cannon",
        "Unless it has fired, it may grab at +1. 'splash' hits those at its template",
        source="Chaos 28",
        gunnery=Gunnery(
            splash=Splash("never", 4, tsm=-1),
            in_combat=Effect(combat_finish="grab", grab_bonus=1),
            fires_or_fights=True,
        ),
        left_to_players="Roll for its template in each End Phase",
        moments=("end",),
    ),
)
