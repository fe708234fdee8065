"""The Mekboys' Kustom Repair cards, which are given out before the battle [Orks 4, 32-33]."""

from core.army.model import Weapon
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.conditions import (
    ALWAYS,
    EVERY_MODEL,
    INFANTRY,
    Models,
    When,
    unless,
    when,
)
from core.factions.vocabulary.effects import (
    NO_FIELD,
    Effect,
    FixedSave,
    Modifier,
    harder_to_hit,
    plus,
)
from core.factions.vocabulary.lasting import Lasting
from core.factions.vocabulary.powers import (
    GIANTS,
    Deck,
    Lasts,
    OnAD6,
    Power,
    Says,
    attack,
    lasts,
    sure_hit,
)

_VEHICLES = Models(types=("vehicle", "skimmer", "superheavy", "walker", "cavalry", "flyer"))
_SIX_UP = (FixedSave("Kustom armour", 6, unless("close combat")),)


def _fitted(
    name: str, summary: str, effect: Effect, to: Models, *grants: Power, left: str = ""
) -> Power:
    step = Lasts(Lasting(name, effect, "the end of the game"), grants=grants)
    return Power(
        name,
        summary,
        (step,),
        on="friend",
        size="squadron",
        covers=to,
        times=("orders",),
        left_to_players=left,
    )


def _risk(name: str, summary: str) -> Power:
    return Power(name, summary, (OnAD6({1: ("slay",), 2: ()}),), on="its bearers", limit="")


def _more_dice(name: str, holds: When = ALWAYS) -> Effect:
    return Effect(dice=(Modifier(name, "caf", +1, holds),))


_BIONIK_BITZ = lasts(
    "Bionik Bitz", _more_dice("Bionik Bitz")._replace(saves=_SIX_UP), "the end of the game"
)

_CARDS = (
    _fitted(
        "Aftaburnas",
        "Fighta-Bommas are -1 to be hit. As they strafe, cast 'Strafe'",
        Effect(modifiers=harder_to_hit("Aftaburnas", ALWAYS)),
        _VEHICLES,
        _risk("Strafe", "Each craft crashes on a 1"),
    ),
    _fitted(
        "Armour Plating", "Vehicles have +1 to save", plus("Armour Plating", +1, "save"), _VEHICLES
    ),
    _fitted(
        "Big Guns",
        "The shots of vehicles or Boyz have a further -1 TSM. One that rolls a 1 must save at -1",
        Effect(
            inflicts=(Modifier("Big Guns", "save", -1, unless("close combat")),),
            misfires=(sure_hit("a misfire", -1),),
        ),
        EVERY_MODEL,
    ),
    Power(
        "Bionik Bitz",
        "Each Nob goes mad on a 6. The others fight with one more D6, and have a fixed 6+",
        (OnAD6({1: (_BIONIK_BITZ,), 6: (Says("it becomes a stand of Madboyz"),)}),),
        on="friend",
        size="squadron",
        covers=INFANTRY,
        times=("orders",),
    ),
    _fitted(
        "Cyboars",
        "Boarboyz move 2D6cm more, and on Charge fight with one more D6",
        _more_dice("Cyboars", when("charge")),
        Models(types=("cavalry",)),
    ),
    _fitted(
        "Flite Soots",
        "Fighta-Bommas have D3 more CAF. In each Combat Phase, cast 'Dogfight'",
        Effect(),
        _VEHICLES,
        Power(
            "Dogfight",
            "They have D3 more CAF",
            (Lasts(Lasting("Dogfight", lambda rolled: plus("Flite Soots", rolled, "caf")), "D3"),),
            on="its bearers",
            limit="turn",
        ),
    ),
    _fitted(
        "Glyph Inscriptions",
        "Vehicles have +1 to their tests",
        plus("Glyphs", +1, "morale"),
        _VEHICLES,
    ),
    _fitted(
        "Krooz Missul",
        "A vehicle has one more shot in the game, which it casts",
        Effect(),
        _VEHICLES,
        attack(
            Special(Weapon("Krooz Missul", hit=5, tsm=-2, range="50cm"), aimed=True),
            "It hits on 5+, with -2 TSM",
        )._replace(limit="game", left_to_players="On a 1 it hits its own vehicle"),
    )._replace(size="model"),
    _fitted(
        "Kustom Force Field",
        "Vehicles have a 2+ save before their armour, which is then at -1",
        plus("Kustom Force Field", -1, "save")._replace(
            saves=(FixedSave("Kustom Force Field", 2, unless(*NO_FIELD), comes_first=True),)
        ),
        _VEHICLES,
    ),
    _fitted(
        "Kustom Weapons",
        "Each Nob has one more attack die. One that rolls a 1 is destroyed on 5+",
        Effect(more_shots=1, misfires=(Special(Weapon("a misfire", hit=5), save="none"),)),
        INFANTRY,
    ),
    _fitted("Ooge Xhausts", "Warbikes are Fearless", Effect(fearless=True), _VEHICLES),
    _fitted("Red Paint Job", "Red vehicles move D6cm more", Effect(), _VEHICLES),
    _fitted(
        "Rocket Packs",
        "Freebooterz or Madboyz jump 10cm more, and scatter D6cm",
        Effect(),
        INFANTRY,
        left="A stand that lands in bad terrain, or scatters with a hit and a 6, is destroyed",
    ),
    _fitted(
        "Soundz",
        "Vehicles have +1 to their tests, as have Orks within 10cm",
        plus("Soundz", +1, "morale"),
        _VEHICLES,
        left="Say 'inspired' in the tests of those near them",
    ),
    _fitted(
        "Squig Fuel Injector",
        "Vehicles or bikes may go 5D6cm straight on after their move: cast 'Boost'",
        Effect(),
        _VEHICLES,
        Power(
            "Boost",
            "Each goes 5D6cm, and is destroyed on 21 or more",
            (OnAD6({5: (Says("it goes that far"),), 21: ("slay",)}, dice=5),),
            on="its bearers",
            limit="",
        ),
    ),
    _fitted("Supapowa-Armour", "Nobz have a fixed 6+ save", Effect(saves=_SIX_UP), INFANTRY),
    _fitted(
        "Super Stikkbomz",
        "Boyz fight with one more D6",
        _more_dice("Super Stikkbomz"),
        INFANTRY,
        left="A stand that rolls a double is destroyed, and its opponent lives",
    ),
    _fitted(
        "Teleskopik Lenz",
        "A Gargant has +1 to hit with one die in each turn",
        Effect(),
        GIANTS,
        left="Fire that die by itself, with 'mod 1'",
    ),
    _fitted(
        "Xtra-Big Wheels",
        "Wheeled vehicles may move triple on Charge: cast 'Triple Move'",
        Effect(),
        _VEHICLES,
        _risk("Triple Move", "Each is destroyed on a 1"),
    ),
    _fitted(
        "Xtra-Spiky Bitz",
        "Vehicles have +2 CAF on Charge",
        Effect(modifiers=(Modifier("Xtra-Spiky Bitz", "caf", +2, when("charge")),)),
        _VEHICLES,
    ),
)

DECK = Deck("kustom", "Kustom Repair card", "Orks 32", _CARDS)
