"""One row, which is all that the program knows of one rule."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from core.army.model import Profile, Weapon
from core.factions import Faction
from core.factions.vocabulary.claims import Claim
from core.factions.vocabulary.conditions import EVERY_MODEL, Models
from core.factions.vocabulary.effects import AgainstStructures, Effect
from core.factions.vocabulary.gunnery import Gunnery
from core.factions.vocabulary.lasting import Lasting
from core.factions.vocabulary.powers import Power

NUMBER = -1  # In `sets` and `sets_on_weapon`, this stands for the number in the rule's name.

# 'medic' and 'mechanic' are when a friend might be saved in that way.
Moment = Literal["firing", "targeted", "fight", "morale", "end", "score", "medic", "mechanic"]
Instinct = Literal["", "nest", "hunt", "rampage"]
Way = Literal[
    # These are a card's rules.
    "each",
    "used",
    "leader",
    "leader-or-followers",
    "apart",
    "praetorians apart",
    "nothing",
    # These are rules of one of its models.
    "controller",
    "without transports",
]


class Terms(NamedTuple):
    """How a card pays, where that is not simply as it breaks."""

    way: Way
    models: str = ""  # This pattern finds the names of the leader, or of those who pay apart.
    vp: float | None = None  # Each of those pays this, unless the rule's own text has a figure.


class Joins(NamedTuple):
    """A card that breaks and pays with another. With no host, its faction's list says which."""

    host: Literal["", "infantry", "infantry company", "brood"] = ""
    replaces: Models | None = None  # These leave the company that it joins.
    break_point: int = 0  # It adds so much, if its card gives no number.


class Award(NamedTuple):
    """VP that a force's rule gives as each turn ends."""

    for_each: Literal["turn after the second", "Fall Back", "wipe-out", "VP of its giants"]
    vp: float
    to: Literal["itself", "the enemy"] = "the enemy"


class Restated(NamedTuple):
    """Words of a profile's prose or of a template that only repeat what the program does.

    Told that they are not applied, the players would apply them a second time. They are sought
    in the common rows, and in the rows of the model's own abilities.
    """

    words: str
    holds: Callable[[Profile], bool] | None = None  # With none, the model must have the ability.
    done: str = ""  # This is said where the prose has more in it.
    rest: str = ""  # This much of a template's sentence is still the players'.


class Rule(NamedTuple):
    """A row with an effect or a claim is an *ability*.

    Saves and army files hold an ability by its `name` in small letters, so never change that.
    """

    name: str
    summary: str = ""  # What the program does. A row that only `gives` abilities needs none.
    source: str = "Gold"
    names: tuple[str, ...] = ()  # Case, punctuation and a final number never matter.
    written: str = ""  # This pattern fits names with a number in them, which is its group.

    # Whom it is for. With none of these, it is for each model that names it.
    covers: Models | None = None  # As a force's or a card's rule, it is for these.
    innate: Models | None = None  # These have it though no file says so.
    forces: tuple[str, ...] = ()  # Forces of these names have it, though a roster leaves it out.
    faction: Faction | None = None  # It holds only there. With no effect, `Faction` plays it.
    against: Models = EVERY_MODEL  # It is a reminder only against these.
    with_weapons: str = ""  # It is one only for a weapon whose name has this pattern in it.

    # What it does in play.
    numbers: range = range(0)  # It takes one of these, as 'transport 2' does.
    usual: int = 0  # This is its number where none is written.
    effect: Effect | Callable[[int], Effect] | None = None
    claims: tuple[Claim, ...] = ()
    against_structures: AgainstStructures | None = None  # It is a weapon's rule, or a model's.
    instinct: Instinct = ""  # This is how it acts on instinctive orders.
    powers: tuple[Power, ...] = ()  # Its model can cast these.
    reward: Power | None = None  # Its card brings this Chaos Reward, which is in no deck.
    lasting: tuple[Lasting, ...] = ()  # It can leave these on a model.
    gunnery: Gunnery | None = None  # A weapon that names this row fires so.
    fires: tuple[Weapon, ...] = ()  # A card with no models that names it has these, as modes.
    call_scatter: int | None = 1  # Called, it scatters so many D6. With None it needs no call.
    tunnels_true: bool = False  # Its force's tunnelers scatter as if each had a launcher.
    # The log says the words as a friend arrives that has the ability.
    on_arrival: tuple[str, str] = ("", "")
    mount: str = ""  # It is a titan's fitting, and goes here unless its file says where.
    helps: Models = EVERY_MODEL  # Only these gain from its aura.
    nature: Literal["", "robotic", "inorganic"] = ""  # Some attacks do not affect such a model.

    # What it does to an army as that is read.
    gives: tuple[str, ...] = ()  # These are abilities.
    by_patron: Mapping[str, str] = {}  # It gives an ability by the Chaos Power of its card.
    takes_away: tuple[str, ...] = ()
    sets: Mapping[str, str | int] = {}  # These are a model's fields, as players write them.
    sets_on_weapon: Mapping[str, int] = {}
    regenerates_on: int = 0  # Those that it `covers` do, unless they have a number of their own.
    pays: Terms | None = None
    joins: Joins | None = None
    award: Award | None = None
    shuns: str = ""  # With allies whose faction fits this pattern, its side is -1 to initiative.
    stands_alone: bool = False  # Its card joins no company.

    # Where it is played by a holder's own numbers, these say whether the holder has them.
    in_the_numbers: bool = False  # It always has.
    applied_if: Callable[[Profile], bool] | None = None
    applied_if_weapon: Callable[[Weapon], bool] | None = None
    restated: tuple[Restated, ...] = ()

    # What the players must do. With an effect, any text here makes it "partly applied".
    left_to_players: str = ""
    # Unless it is applied, it is a reminder at these. If they are unsaid, it is at every roll.
    moments: tuple[Moment, ...] | None = None
    changes_dice: bool = True  # The score counts too. If it is partly applied, this is of the rest.

    @property
    def ability(self) -> str:
        """The name that a model holds it by, if it is an ability."""
        is_one = self.effect is not None or self.claims
        return self.name.casefold().replace("'", "") if is_one else ""

    def effect_with(self, number: int) -> Effect:
        if callable(self.effect):
            return self.effect(number or self.usual)
        return self.effect or Effect()

    @property
    def is_played(self) -> bool:
        """Whether the program does any of it."""
        in_play = self.effect not in (None, Effect()) or self.claims or self.faction
        is_used = self.powers or self.reward or self.against_structures
        on_reading = self.gives or self.takes_away or self.sets or self.sets_on_weapon
        by_numbers = self.in_the_numbers or self.applied_if or self.applied_if_weapon
        fires = self.gunnery or self.fires
        return bool(
            in_play or fires or is_used or on_reading or self.pays or self.joins or by_numbers
        )


def casts(name: str, source: str, power: Power) -> Rule:
    """A rule that is one power."""
    left = power.left_to_players
    return Rule(name, power.summary, source, powers=(power,), left_to_players=left, moments=())


def unapplied(name: str, *moments: Moment) -> Rule:
    """It changes a die or the score, and is shown in its file's own words at these moments."""
    return Rule(name, moments=moments)


def at_the_table(name: str, names: tuple[str, ...] = ()) -> Rule:
    """It is about movement, sight or orders, which the players judge. It is no reminder."""
    return Rule(name, names=names, changes_dice=False)


def list_building(*names: str) -> tuple[Rule, ...]:
    return tuple(map(at_the_table, names))


def instinct(name: str, way: Instinct, source: str, *names: str) -> Rule:
    fires = {"nest": "in First Fire, with no snap fire", "hunt": "in Advance Fire"}
    summary = f"On instinctive orders it fires {fires.get(way, 'nothing, and may fight')}"
    return Rule(name, summary, source, names, instinct=way, in_the_numbers=True)


def of_a_force(name: str, summary: str, *claims: Claim, names: tuple[str, ...] = ()) -> Rule:
    """Its claims are the whole side's, so no model holds it."""
    return Rule(name, summary, names=names, claims=claims, in_the_numbers=True)
