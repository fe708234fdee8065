"""Psychic powers and the cards of a deck, each as the steps that its targets go through.

A step takes some models and hands on those that it has caught: those that were hit, that failed
their test or that were destroyed.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.army.model import Weapon
from core.factions.vocabulary.attacks import AUTOMATIC, Special, at_the_head
from core.factions.vocabulary.claims import emboldens
from core.factions.vocabulary.conditions import ALWAYS, EVERY_MODEL, Models, When
from core.factions.vocabulary.effects import Effect
from core.factions.vocabulary.lasting import Lasting, Until

Time = Literal["orders", "movement", "first-fire", "close-combat", "advance-fire", "end"]
COMBAT: tuple[Time, ...] = ("first-fire", "close-combat", "advance-fire")
GIANTS = Models(types=("titan", "bio-titan", "praetorian"))


class Hits(NamedTuple):
    """A D6 for each model."""

    need: int


class Attacks(NamedTuple):
    special: Special
    # With these, it spends all of its caster's points, and is the last whose number they reach.
    by_points: Mapping[int, Special] = {}
    on_giants: Special | None = None  # A model with a template suffers this in its place.


class Tests(NamedTuple):
    """A morale test for each detachment, or for each model."""

    change: int = 0
    each_model: bool = False
    fails_on_a_one: bool = False  # Any test that Chaos causes does [Chaos 4].


class Fights(NamedTuple):
    """Each model fights something that is not on the table."""

    dice: int
    caf: int = 0
    wins_ties: bool = False


class Lasts(NamedTuple):
    row: Lasting
    rolled: str = ""  # This roll, such as 'D6', is its strength.
    grants: tuple[Power, ...] = ()  # A model can cast these while it lasts.


class Says(NamedTuple):
    """What the players do at the table. A roll, such as '2D6', is made and fills its braces."""

    words: str
    rolled: str = ""


class OnAD6(NamedTuple):
    """Each row starts at its face. It is rolled for each model, or for each detachment."""

    rows: Mapping[int, tuple[Step, ...]]
    dice: int = 1
    each_detachment: bool = False
    adds_morale: bool = False
    psykers_reroll_below: int = 0


class Lifts(NamedTuple):
    """What lasts under any of these names ends."""

    names: tuple[str, ...]


class If(NamedTuple):
    who: Models | When
    then: tuple[Step, ...]
    otherwise: tuple[Step, ...] = ()


Deed = Literal[
    "psychic save",
    "armour save",
    "take one model",
    "take its caster",
    "slay",
    "fall back",
    "rally",
    "test to rally",
    "charge",
    "advance",
    "first fire",
    "spend a scarab",
    "make a scarab",
    "overload",
    "give an order",
    "shift its order",
    "shut down its powers",
    "heal",
    "bring back",
    "soak up power",
    "generate power",
    "summon the warp",
    "win the initiative",
    "cancel fate",
    "borrow one card",
    "borrow cards",
]
Step = Hits | Attacks | Tests | Fights | Lasts | Lifts | Says | OnAD6 | If | Deed


class Power(NamedTuple):
    name: str
    summary: str
    does: tuple[Step, ...] = ()
    # With no target named, 'nearby friends' are the caster's detachment, as they must be in range.
    # 'its bearers' are those of that detachment to whom the same card has granted it.
    on: Literal[
        "itself", "friend", "nearby friends", "its bearers", "army", "enemy", "anybody", "nobody"
    ] = "enemy"
    # It is for one model or casualty, those under a template, one detachment, or any number.
    size: Literal["model", "casualty", "template", "squadron", "detachment", "area"] = "model"
    reach: str = ""
    covers: Models = EVERY_MODEL
    affects: When = ALWAYS
    times: tuple[Time, ...] = ()  # The book allows it in these phases. With none, in any.
    works_on: int = 0  # One D6 must reach this, or nothing happens.
    costs: int = 0  # It takes so many of its caster's power points.
    # It is the caster's one power of the turn, or has a limit of its own, or has none.
    limit: Literal["power", "turn", "game", ""] = "power"
    due_in: Time | None = None  # As this phase begins, the log says that it is to be rolled.
    copies: int = 1  # A deck has so many of this card.
    left_to_players: str = ""

    @property
    def attack(self) -> Attacks | None:
        """The attack that it is, if it begins with one."""
        first = self.does[0] if self.does else None
        return first if isinstance(first, Attacks) else None

    @property
    def takes_a_target(self) -> bool:
        return self.on not in ("itself", "its bearers", "army", "nobody")

    @property
    def lasting(self) -> Iterator[Lasts]:
        return _lasting_in(self.does)


def _lasting_in(steps: tuple[Step, ...]) -> Iterator[Lasts]:
    for step in steps:
        match step:
            case Lasts():
                yield step
                yield from (each for power in step.grants for each in power.lasting)
            case If():
                yield from _lasting_in((*step.then, *step.otherwise))
            case OnAD6():
                yield from _lasting_in(sum(step.rows.values(), ()))


class Deck(NamedTuple):
    word: str  # Commands and saves call it this.
    card: str  # One of its cards is called this.
    source: str
    cards: tuple[Power, ...]


def attack(special: Special, summary: str) -> Power:
    """A power that is one attack, and has its name."""
    weapon = special.weapon
    size: Literal["model", "template"] = "template" if weapon.is_a_template else "model"
    step = Attacks(special)
    return Power(weapon.name, summary, (step,), size=size, reach=weapon.range, times=COMBAT)


def lasts(name: str, effect: Effect = Effect(), until: Until = "the end of the turn") -> Lasts:  # noqa: B008
    return Lasts(Lasting(name, effect, until))


def sure_hit(name: str, tsm: int = 0, template: bool = False) -> Special:
    return Special(Weapon(name, hit=AUTOMATIC, tsm=tsm, template=template))


def save_or_die(name: str, tsm: int = 0) -> tuple[Step, ...]:
    """An ethereal plague, which armour keeps out all the same. With no armour, 6+ does."""
    weapon = Weapon(name, hit=AUTOMATIC, tsm=tsm, template=True, ignores_shields=True)
    slaying = replace(weapon, slay=True, no_regeneration=True)
    hit = Attacks(Special(slaying, save="6+ if none"), on_giants=Special(weapon))
    return "psychic save", hit


def head_hit(name: str) -> Attacks:
    weapon = Weapon(name, hit=AUTOMATIC, ethereal=True, template=True)
    return Attacks(Special(at_the_head(weapon), save="none"))


# It may not move, fire or cast.
HELD = Effect(forbids=("moving", "firing", "casting"))
PANIC: tuple[Step, ...] = (Tests(), "fall back")
EMBOLDEN = Power(
    "Embolden",
    "Friends have +1 CAF and are Fearless",
    (lasts("Embolden", emboldens("", "Embolden").effect, "the End Phase"),),
    on="nearby friends",
    size="area",
    reach="15cm",
)


def one_of(*choices: Power) -> tuple[Power, ...]:
    """Each of these ends what the others have left."""
    others = Lifts(tuple(step.row.name for each in choices for step in each.lasting))
    return tuple(each._replace(does=(others, *each.does), limit="") for each in choices)


def for_good(name: str, effect: Effect) -> Lasts:
    return lasts(name, effect, "the end of the game")
