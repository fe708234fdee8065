"""An army as it is written down: cards, the profiles of their models, and weapons."""

from typing import Annotated, Literal

from msgspec import Meta

from core.army.template import Template
from core.army.value import Count, Face, Value, Vp
from core.errors import Refused

MOST_MODELS = 5000
MOST_CARDS = 2000
MOST_WOUNDS = 99
MOST_VP = 10_000
MOST_PENETRATING = 9
LONGEST_RULE = 10_000
WORST_TSM = -9
USUAL_REGENERATION = 4
# Prose that is no named rule is kept as a rule of this name.
PROSE = "Special Rules"
NO_TEMPLATE = "none"

TYPES = (
    "infantry",
    "cavalry",
    "walker",
    "vehicle",
    "superheavy",
    "knight",
    "praetorian",
    "titan",
    "bio-titan",
    "light artillery",
    "heavy artillery",
    "artillery",
    "skimmer",
    "flyer",
    "floater",
    "special",
)

Kind = Literal["", "company", "support", "special"]
Pays = Literal["broken", "each", "leader", "leader-or-followers", "used"]
Roll = Literal["to hit", "to be hit", "save", "caf", "morale"]
# The orders are those of the model that has the house rule.
Situation = Literal[
    "snap fire", "cover", "template", "front", "side", "rear", "first-fire", "advance", "charge"
]


class Save(Value, frozen=True):
    armour: int | None = None
    fixed: int | None = None
    close_combat: int | None = None  # This fixed save works in close combat.
    side: int | None = None
    rear: int | None = None


class Rule(Value, frozen=True):
    """A named rule as its source spells it. What the program applies is in the other fields."""

    name: str
    text: str = ""


class HouseRule(Value, frozen=True):
    """A player's own modifier. A positive change adds to the die."""

    name: str
    roll: Roll
    change: Annotated[int, Meta(ge=-20, le=20)]
    when: Situation | None = None


class Weapon(Value, frozen=True):
    name: str
    dice: Annotated[int, Meta(ge=1, le=99)] = 1
    barrage: Count = 0
    hit: int | None = None  # None leaves it to the barrage points.
    tsm: int = 0
    penetrating: Annotated[int, Meta(ge=0, le=MOST_PENETRATING)] = 0
    wound_die: Annotated[int, Meta(ge=0, le=10)] = 0  # This is its number of faces (rule 23).
    slay: bool = False
    ethereal: bool = False
    no_regeneration: bool = False
    ignores_cover: bool = False
    template: bool = False
    notes: str = ""
    range: str = ""
    ignores_shields: bool = False
    anti_aircraft: bool = False
    warp: bool = False  # It leaves nothing to heal, and reaches a displaced target.
    ammunition: Count = 0  # How often it can fire in a game: 1 for One Shot, 0 for no limit.
    rules: tuple[Rule, ...] = ()
    mount: str = ""  # This part of its model's template carries it.
    # Each is a roll, such as 'D6+3', that stands for its field. The field then holds its least.
    dice_roll: str = ""
    barrage_roll: str = ""
    tsm_roll: str = ""
    auto_hit: bool = False

    @property
    def is_a_template(self) -> bool:
        """Such a weapon rolls its dice against each model under its template."""
        return bool(self.barrage or self.template)

    @property
    def has_a_roll(self) -> bool:
        return bool(self.dice_roll or self.barrage_roll or self.tsm_roll)


class Fitting(Value, frozen=True):
    """What a titan carries in place of a gun, such as a Chain Fist. It is lost with its part."""

    name: str
    mount: str = ""


class Unread(Value, frozen=True):
    """Text of an army file that was not understood, kept until a player mends it."""

    field: str
    text: str


class Correction(Value, frozen=True):
    """A slip in a catalogue that was mended as its card was read."""

    field: str
    was: str | int
    now: str | int
    source: str
    of: str = ""  # This is the model, weapon or part of the card that had it.


class Profile(Value, frozen=True):
    """One line of a card: `count` like models."""

    name: str
    count: Annotated[int, Meta(ge=1, le=MOST_MODELS)] = 1
    detachment: str = ""
    type: str = "infantry"
    save: Save | None = None
    caf: int = 0
    wounds: Annotated[int, Meta(ge=1, le=MOST_WOUNDS)] = 1
    regeneration: Face | None = None
    morale: Face | None = None  # For a Tyranid this is the Hive Mind number.
    psychic_save: Face | None = None
    void_shields: Count = 0
    power_fields: Count = 0
    abilities: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    notes: str = ""
    unread: tuple[Unread, ...] = ()
    move: str = ""
    rules: tuple[Rule, ...] = ()
    house_rules: tuple[HouseRule, ...] = ()
    power_field_die: Annotated[int, Meta(ge=0, le=10)] = 0  # Set-up adds one such die of fields.
    own_vp: Vp | None = None  # What each of these models pays when it dies.
    leader: bool = False
    template: str = ""  # This is the name of one of its army's templates, or NO_TEMPLATE.
    spellings: tuple[str, ...] = ()  # Its file writes some of its abilities in these ways.
    counts_as: str = ""  # Rules know it by this name, if its player has given it another.
    fittings: tuple[Fitting, ...] = ()


class Card(Value, frozen=True):
    name: str
    points: Vp = 0
    vp: Vp = 0
    break_point: Count | None = None
    models: tuple[Profile, ...] = ()
    unread: tuple[Unread, ...] = ()
    kind: Kind = ""
    pays: Pays = "broken"
    joins: Count | None = None  # The number of its company's card. 0 says that it stands alone.
    ally: str = ""  # Its faction, where that is not the army's.
    rules: tuple[Rule, ...] = ()
    army: str = ""  # In a game, this names the allied army that brought it.
    counts_as: str = ""
    corrections: tuple[Correction, ...] = ()
    in_mobs: bool = False  # In a game, its detachments merge with its company's of the same type.

    @property
    def size(self) -> int:
        return sum(profile.count for profile in self.models)


class Army(Value, frozen=True):
    name: str
    faction: str = ""
    cards: tuple[Card, ...] = ()
    unread: tuple[Unread, ...] = ()
    rules: tuple[Rule, ...] = ()
    templates: tuple[Template, ...] = ()
    limit: Vp | None = None  # It was built to so many points.
    figures: str = ""  # Its numbers come from this game system. Empty, they are its file's own.

    @property
    def points(self) -> float:
        return sum(card.points for card in self.cards)

    @property
    def size(self) -> int:
        return sum(card.size for card in self.cards)


def known_as(holder: Card | Profile) -> str:
    return holder.counts_as or holder.name


def check_size(models: int, cards: int = 0) -> None:
    if models > MOST_MODELS:
        raise Refused(f"too many models: the limit for an army is {MOST_MODELS:,}")
    if cards > MOST_CARDS:
        raise Refused(f"too many cards: the limit for an army is {MOST_CARDS:,}")
