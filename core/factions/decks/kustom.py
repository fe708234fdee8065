"""The Mekboys' Kustom Repair cards, which are given out before the battle [Orks 4, 32-33]."""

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
from core.factions.vocabulary.powers import GIANTS, Deck, OnAD6, Power, Says, lasts

_VEHICLES = Models(types=("vehicle", "skimmer", "superheavy", "walker", "cavalry", "flyer"))
_SIX_UP = (FixedSave("Kustom armour", 6, unless("close combat")),)


def _fitted(name: str, summary: str, effect: Effect, to: Models, left: str = "") -> Power:
    step = lasts(name, effect, "the end of the game")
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


def _more_dice(name: str, holds: When = ALWAYS) -> Effect:
    return Effect(dice=(Modifier(name, "caf", +1, holds),))


_BIONIK_BITZ = lasts(
    "Bionik Bitz", _more_dice("Bionik Bitz")._replace(saves=_SIX_UP), "the end of the game"
)

_CARDS = (
    _fitted(
        "Aftaburnas",
        "Fighta-Bommas are -1 to be hit",
        Effect(modifiers=harder_to_hit("Aftaburnas", ALWAYS)),
        _VEHICLES,
        "Each craft crashes on a 1 as it strafes",
    ),
    _fitted(
        "Armour Plating", "Vehicles have +1 to save", plus("Armour Plating", +1, "save"), _VEHICLES
    ),
    _fitted(
        "Big Guns",
        "The shots of vehicles or Boyz have a further -1 TSM",
        Effect(inflicts=(Modifier("Big Guns", "save", -1, unless("close combat")),)),
        EVERY_MODEL,
        "A model that rolls a 1 to hit must save at -1",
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
        "Fighta-Bommas have D3 more CAF",
        Effect(),
        _VEHICLES,
        "Roll the D3 in each Combat Phase, and give it to the fight as 'mods'",
    ),
    _fitted(
        "Glyph Inscriptions",
        "Vehicles have +1 to their tests",
        plus("Glyphs", +1, "morale"),
        _VEHICLES,
    ),
    _fitted(
        "Krooz Missul",
        "A vehicle has one more shot in the game: 50cm, 5+ to hit, -2 TSM",
        Effect(),
        _VEHICLES,
        "Fire it with 'shoot'. On a 1 it hits its own vehicle",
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
        "Each Nob has one more attack die",
        Effect(more_shots=1),
        INFANTRY,
        "A stand that rolls a 1 to hit is destroyed on a further 5+",
    ),
    _fitted("Ooge Xhausts", "Warbikes are Fearless", Effect(fearless=True), _VEHICLES),
    _fitted("Red Paint Job", "Red vehicles move D6cm more", Effect(), _VEHICLES),
    _fitted(
        "Rocket Packs",
        "Freebooterz or Madboyz jump 10cm more, and scatter D6cm",
        Effect(),
        INFANTRY,
        "A stand that lands in bad terrain, or scatters with a hit and a 6, is destroyed",
    ),
    _fitted(
        "Soundz",
        "Vehicles have +1 to their tests, as have Orks within 10cm",
        plus("Soundz", +1, "morale"),
        _VEHICLES,
        "Say 'inspired' in the tests of those near them",
    ),
    _fitted(
        "Squig Fuel Injector",
        "Vehicles or bikes may go 5D6cm straight on after their move",
        Effect(),
        _VEHICLES,
        "One that rolls 21 or more is destroyed",
    ),
    _fitted("Supapowa-Armour", "Nobz have a fixed 6+ save", Effect(saves=_SIX_UP), INFANTRY),
    _fitted(
        "Super Stikkbomz",
        "Boyz fight with one more D6",
        _more_dice("Super Stikkbomz"),
        INFANTRY,
        "A stand that rolls a double is destroyed, and its opponent lives",
    ),
    _fitted(
        "Teleskopik Lenz",
        "A Gargant has +1 to hit with one die in each turn",
        Effect(),
        GIANTS,
        "Fire that die by itself, with 'mod 1'",
    ),
    _fitted(
        "Xtra-Big Wheels",
        "Wheeled vehicles may move triple on Charge",
        Effect(),
        _VEHICLES,
        "Each that does so is destroyed on a 1",
    ),
    _fitted(
        "Xtra-Spiky Bitz",
        "Vehicles have +2 CAF on Charge",
        Effect(modifiers=(Modifier("Xtra-Spiky Bitz", "caf", +2, when("charge")),)),
        _VEHICLES,
    ),
)

DECK = Deck("kustom", "Kustom Repair card", "Orks 32", _CARDS)
