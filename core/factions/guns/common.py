"""Titans' weapons, off-board barrages, and rules that any weapon may have."""

from core.army.model import Weapon
from core.factions.vocabulary.attacks import AUTOMATIC, Special
from core.factions.vocabulary.claims import Claim
from core.factions.vocabulary.conditions import ALWAYS, Models, when
from core.factions.vocabulary.effects import AgainstStructures, Effect, Modifier, Reroll, plus
from core.factions.vocabulary.gunnery import (
    SCATTERS,
    UNHARMED,
    WEB,
    Case,
    Gunnery,
    Setting,
    Store,
    Throw,
    firing_as,
)
from core.factions.vocabulary.powers import OnAD6, Power
from core.factions.vocabulary.rule import Rule

_TERMINATORS = Models(types=("infantry",), named="terminator")
_WRECKER = Weapon("Wrecker", hit=AUTOMATIC, tsm=-6, ignores_shields=True, range="5cm")

RULES = (
    Rule("D3 Hits", "Each of the weapon's hits is D3 hits", gunnery=Gunnery((Case(hits="D3"),))),
    Rule("D6 Hits", "Each of the weapon's hits is D6 hits", gunnery=Gunnery((Case(hits="D6"),))),
    Rule("Slow Loading", "It fires in every other turn", gunnery=Gunnery(reloads=True)),
    Rule(
        "One Weapon of Several",
        "A volley fires it only if it is named, since it takes another weapon's place",
        gunnery=Gunnery(is_spare=True),
    ),
    Rule(
        "Combines Barrages",
        "Its firers pool their barrage points",
        source="Core 25",
        gunnery=Gunnery(pools=True),
    ),
    Rule("Physical Psychic Attack", "Its hits are psychic", gunnery=Gunnery(facts=("psychic",))),
    Rule(
        "Barrage Missiles",
        "Its template scatters, and D6 more join it",
        source="Mechanicus 8",
        gunnery=Gunnery(placing=(SCATTERS, Throw("D6", "add {} more templates"))),
    ),
    Rule(
        "Custodian Blast",
        "It slays with no armour save, and hits a template's head",
        source="Mechanicus 12",
        gunnery=Gunnery((Case(slay=True, where="head"),)),
        effect=Effect(weak_head=True),
    ),
    Rule(
        "Harpoon",
        "A failed save destroys a model, or lodges in a template",
        source="Mechanicus 9",
        gunnery=Gunnery((Case(shields="loses one", slay=True, finish="lodges"),)),
    ),
    Rule(
        "Plasma Reserve",
        "It holds two dice, and regains one in a turn, or two on First Fire",
        source="Mechanicus 10",
        gunnery=Gunnery(
            setting=Setting("", 2, dice=1),
            store=Store("charges", most=2, gain=1, more_on_first_fire=1, of_one_weapon=True),
        ),
    ),
    Rule(
        "Trident",
        "It destroys a vehicle or a Superheavy, and tugs at a template's part",
        source="Mechanicus 10",
        gunnery=Gunnery(
            (
                Case(when("against a vehicle or more"), save="none", slay=True, finish="tug"),
                UNHARMED,
            )
        ),
    ),
    Rule(
        "Vortex",
        "It scatters, and slays ethereally. A template loses its shields and takes D6 hits",
        source="Mechanicus 11",
        gunnery=Gunnery(
            (
                Case(
                    when("against a template"),
                    hits="D6",
                    shields="loses all",
                    save="none",
                    where="chosen",
                    finish="apart",
                ),
                Case(slay=True),
            ),
            placing=(SCATTERS,),
            for_the_players="No square takes two of its hits, and a titan's own Psychic Save is "
            "not rolled. A model that saves is moved to its edge. In each End Phase the vortex "
            "goes on 1-2, stays on 3-4, and else moves 2D6 cm.",
        ),
        against_structures=AgainstStructures("destroys", no_save=True),
    ),
    Rule(
        "Warp Missile",
        "It slays on 3+. A template is always hit, with two scatters and two dice on its table",
        source="Mechanicus 11",
        gunnery=Gunnery(
            (
                Case(when("against a template"), hit=AUTOMATIC, strays=2, finish="two dice"),
                Case(slay=True),
            )
        ),
        against_structures=AgainstStructures("destroys", no_save=True),
    ),
    Rule(
        "Plasma Drain",
        "A volley fires it only if it is named, since no other gun may fire in that turn",
        source="Mechanicus 10",
        gunnery=Gunnery(is_spare=True),
    ),
    Rule(
        "Plasma Destructor",
        "It fires only if named. In the next turn its titan has no 2D6, and repels on 5+",
        source="Mechanicus 10",
        gunnery=Gunnery(is_spare=True, drains=True),
    ),
    Rule(
        "Psycannon",
        "Its TSM is -2 against Daemons",
        source="Astartes 22",
        gunnery=Gunnery((Case(when("against daemons"), tsm=-2),)),
    ),
    Rule(
        "Fire Control Center",
        "+1 to hit, with barrages too. The part that carries it saves on 3+",
        source="Mechanicus 9",
        mount="any carapace",
        effect=plus("Fire Control Center", +1, "to hit")._replace(save_of_its_mount=3),
    ),
    Rule(
        "Command Head",
        "Its head's save is one worse",
        effect=Effect(weak_head=True),
        left_to_players="It is a CHQ for the Guard within 35 cm, until its head is damaged",
        changes_dice=False,
    ),
    Rule(
        "Weapon Head",
        "Its head's save is one worse",
        source="Mechanicus 12",
        effect=Effect(weak_head=True),
        gunnery=Gunnery(),
    ),
    Rule(
        "Corvus Assault Pod",
        "Terminators that charge from it have one more D6 in that turn. Each that is dropped as "
        "it moves is lost on a 1",
        source="Mechanicus 8",
        claims=(
            Claim(
                "corvus",
                ("fight",),
                Effect(dice=(Modifier("Corvus", "caf", +1),)),
                covers=_TERMINATORS,
            ),
        ),
        powers=(
            Power(
                "Drop",
                "Each Terminator stand is lost on a 1",
                (OnAD6({1: ("slay",), 2: ()}),),
                on="friend",
                size="area",
                covers=_TERMINATORS,
                times=("movement",),
                limit="",
            ),
        ),
        left_to_players="Add its four Terminator stands to the army. They die with the pod",
        moments=(),
    ),
    Rule(
        "Corvus Assault Head",
        "It is a Corvus Assault Pod, and its head's save is one worse",
        source="Mechanicus 12",
        gives=("corvus assault pod",),
        effect=Effect(weak_head=True),
    ),
    # These are for close combat.
    Rule(
        "Chain Fist",
        "One more D6 in a fight, and +2 on a template's table",
        source="Mechanicus 8",
        mount="any arm",
        names=("Penetrating +2, of the Chain Fist",),
        effect=Effect(dice=(Modifier("Chain Fist", "caf", +1),), combat_penetrating=2),
    ),
    Rule(
        "Close Combat Head",
        "+3 CAF, and its head's save is one worse",
        source="Mechanicus 12",
        effect=plus("Close Combat Head", +3, "caf")._replace(weak_head=True),
    ),
    Rule(
        "Doomfist",
        "Unless it has fired, one more D6 in a fight, and a grab at +1",
        gunnery=Gunnery(
            in_combat=Effect(
                dice=(Modifier("its fist", "caf", +1),), combat_finish="grab", grab_bonus=1
            ),
            fires_or_fights=True,
        ),
        against_structures=AgainstStructures("destroys", tsm=-4),
    ),
    Rule(
        "Laser Burner",
        "When it wins a fight, a template takes D6 hits",
        source="Mechanicus 9",
        mount="any arm",
        effect=Effect(combat_finish="apart"),
    ),
    Rule(
        "Power Claw",
        "Unless it has fired, it may grab a template at +1 when it wins a fight",
        names=("Tomb Warden - Gauss Blaster / Power Claw",),
        gunnery=Gunnery(in_combat=Effect(combat_finish="grab", grab_bonus=1), fires_or_fights=True),
        against_structures=AgainstStructures("destroys", tsm=-4),
    ),
    Rule(
        "Power Fist",
        "It re-rolls close-combat dice of 3 or less, and may grab a template at +1 when it wins",
        source="Mechanicus 10",
        mount="any arm",
        effect=Effect(
            rerolls=(Reroll("Power Fist", 3, ALWAYS),), combat_finish="grab", grab_bonus=1
        ),
    ),
    Rule(
        "Power Ram",
        "A titan that it beats by more than 6 is knocked back D6 cm, and falls on 4+",
        source="Mechanicus 10",
        mount="any arm",
        effect=Effect(topples_by=7),
    ),
    Rule(
        "Wrecker",
        "Before a fight, 'strike' destroys a model, or hits a template at -6 after two scatters",
        source="Mechanicus 11",
        mount="any arm",
        effect=Effect(specials=(Special(firing_as("Wrecker", _WRECKER), strikes="always"),)),
        gunnery=Gunnery((Case(when("against a template"), strays=2), Case(save="none", slay=True))),
    ),
    # These are cards.
    Rule(
        "Heavy Orbital Barrage",
        "'volley' fires the card: 10BP at -2",
        fires=(Weapon("Heavy Orbital Barrage", barrage=10, hit=2, tsm=-2),),
    ),
    Rule(
        "Light Orbital Barrage",
        "'volley' fires the card: 6BP at -1",
        fires=(Weapon("Light Orbital Barrage", barrage=6, hit=4, tsm=-1),),
    ),
    Rule(
        "Off Board / Orbital Barrages",
        "'call' rolls for the call and the scatter, and 'volley' fires the card",
        source="Core 26",
        in_the_numbers=True,
    ),
    Rule(
        "Orbital Web Bomb",
        "'volley' fires the card, as a Doomweaver's web",
        names=("Web Bomb",),
        gunnery=Gunnery(WEB),
        fires=(
            firing_as(
                "Orbital Web Bomb", Weapon("Web Bomb", hit=AUTOMATIC, auto_hit=True, template=True)
            ),
        ),
    ),
)
