"""What the journal records. Events are outcomes, so replay never rolls and never judges."""

from typing import Annotated, Literal

from msgspec import Meta

from core.army.blast import Blast
from core.army.model import Army, Card, Profile
from core.army.template import Facing, Template
from core.army.value import Count, Face, Value, Vp
from core.game.log import Line, Who
from core.rules.options import Options
from core.rules.orders import Order, Phase
from core.rules.scenario import BATTLE, Scenario, Turns
from core.rules.structures import Structure
from core.rules.wounds import Attack, Condition

SideIndex = Literal[0, 1]
Names = tuple[str, ...]
DiceMode = Literal["table", "program"]
Cause = Literal[
    "attack",
    "combat",
    "regeneration",
    "shields",
    "rout",
    "declared",
    "correction",
    "phase out",
    "repair",
    "fire",
    "damage",
    "time",
]
MOST_FACES = 100
Pip = Annotated[int, Meta(ge=1, le=MOST_FACES)]


class Settings(Value, frozen=True):
    options: Options = ()
    dice: DiceMode = "table"
    target: Vp | None = None  # Without one, the usual target holds.
    objectives: Count | None = None  # Without a number, a game takes as many as the book allows.
    turns: Turns | None = None
    scenario: Scenario = BATTLE
    closing: Annotated[int, Meta(ge=0, lt=24 * 60)] | None = None  # Minutes after midnight.


class Setup(Value, frozen=True):
    """All that a game began with. `core.controller.set_up.prepare` adds what the rules decide."""

    armies: tuple[Army, Army]
    settings: Settings = Settings()
    seed: int | None = None
    usual_target: Vp = 0
    rolls: tuple[str, ...] = ()  # The players are told of these when the game opens.
    players: tuple[Names, Names] = ((), ())
    host: str = ""  # This member made the game, in a club.
    in_reserve: tuple[str, ...] = ()  # These cards start off the table.
    seals_once_seated: bool = False  # Orders are sealed as soon as each side has a member.
    owners: tuple[tuple[str, str], ...] = ()  # Each of these players brought the army of that name.


class Waiting(Value, frozen=True):
    """Hits on a template that have yet to be given a square."""

    # A hit has its aim dice and its save still to come, and an unsaved one only its aim dice.
    stage: Literal["hit", "unsaved", "failed", "combat"]
    count: Count = 1
    attack: Attack = Attack()
    tsm: int = 0
    facing: Facing = "front"
    by: str = ""  # This card made them, if that is known.


class Note(Value, frozen=True):
    text: str
    repair: Face | None = None
    waiting: Waiting | None = None


class Tagged(Value, frozen=True, tag_field="event"):
    """A tag is written into saves and CSV reports, so it stays when its class is renamed."""

    @property
    def tag(self) -> str:
        return str(self.__struct_config__.tag)


class Rolled(Tagged, frozen=True, tag="rolled"):
    side: SideIndex
    purpose: str
    faces: tuple[Pip, ...]
    typed: bool
    sides: Pip = 6
    need: Pip | None = None


class TurnBegan(Tagged, frozen=True, tag="turnbegan"):
    turn: Annotated[int, Meta(ge=1)]


class PhaseBegan(Tagged, frozen=True, tag="phasebegan"):
    phase: Phase


class ModelChanged(Tagged, frozen=True, tag="modelchanged"):
    model: str
    cause: Cause
    condition: Condition
    by: str = ""  # This card did it, if that is known.


class Noted(Tagged, frozen=True, tag="noted"):
    model: str
    notes: tuple[Note, ...]


class Fought(Tagged, frozen=True, tag="fought"):
    models: tuple[str, str]


class CardSettled(Tagged, frozen=True, tag="cardsettled"):
    """A card broke, was wiped out, or was brought back from either."""

    card: str
    broken: bool
    wiped_out: bool
    paid: Vp


FOR_FORTIFICATIONS = "fortifications"
FOR_OBJECTIVES = "objectives"  # Only VP for objectives that are held have this reason.


class Scored(Tagged, frozen=True, tag="scored"):
    side: SideIndex
    vp: Vp
    reason: str


class ObjectivesHeld(Tagged, frozen=True, tag="objectivesheld"):
    held: tuple[Count, Count]


class Ordered(Tagged, frozen=True, tag="ordered"):
    detachments: tuple[str, ...]
    order: Order
    break_test: bool = False  # The order comes of failing the test for a broken card.
    transports: Order | None = None  # Their transports have this order of their own.


class Sealed(Tagged, frozen=True, tag="sealed"):
    """An order lies face down, until an `Ordered` turns it over."""

    detachments: tuple[str, ...]
    order: Order  # In a copy of the save that is not for this side, it is 'none'.
    transports: Order | None = None


class Ticked(Tagged, frozen=True, tag="ticked"):
    """Something that holds for this turn alone: a detachment has fired, a test is due."""

    what: Literal[
        "fired",
        "struck",
        "morale due",
        "at once",
        "tested",
        "shields",
        "repair",
        "objectives",
        "mend",
        "may rout",
        "re-rolled",
        "repelled",
        "faced",
        "afraid",
        "entranced",
        "stopped",
        "burn",
        "legs",
        "bleed",
        "reinforce",
        "activated",
        "passed",
        "held",
        "no way out",
        "collapse",
        "escape",
        "powered",
    ]
    subject: str = ""
    on: bool = True


class InitiativeWon(Tagged, frozen=True, tag="initiativewon"):
    side: SideIndex


class ToAct(Tagged, frozen=True, tag="toact"):
    """It is that side's go in that phase of this turn."""

    phase: Phase
    side: SideIndex


class Won(Tagged, frozen=True, tag="won"):
    side: SideIndex | None
    draw: bool = False
    restored: bool = False  # A correction has given back the result that another took away.
    final: bool = False  # It goes by how the game stood as it ended, and not by the target.


Ending = Literal["concession", "turn limit", "time"]


class Ended(Tagged, frozen=True, tag="ended"):
    """Play stops. A `Won` gives the result."""

    how: Ending


class PlayersNamed(Tagged, frozen=True, tag="playersnamed"):
    side: SideIndex
    players: Names
    left: Names = ()  # These members had joined the side, and are no longer on it.


SITS_DOWN = "sit"
ORGANISER = "organiser"  # A club's desk writes entries with this verb.


class Ruling(Value, frozen=True):
    """A result as a club's organiser has set it."""

    winner: SideIndex | None  # None is a draw.
    scores: tuple[float, float]
    players: tuple[Names, Names] = ((), ())  # These replace the game's own, where they are given.


class Ruled(Tagged, frozen=True, tag="ruled"):
    ruling: Ruling | None  # Without one, the game is again what its players made it.


class SatDown(Tagged, frozen=True, tag="satdown"):
    """A club's member has joined a side."""

    side: SideIndex
    player: str


class Asked(Tagged, frozen=True, tag="asked"):
    """A club's member has given a command that waits for the other side to agree."""

    player: str
    command: str
    wish: str  # These words follow "asks to".
    answerers: Names


class ProfileChanged(Tagged, frozen=True, tag="profilechanged"):
    models: tuple[str, ...]
    profile: Profile


class CardChanged(Tagged, frozen=True, tag="cardchanged"):
    card: str
    details: Card  # Its models are not in it.


class CardAdded(Tagged, frozen=True, tag="cardadded"):
    side: SideIndex
    card: Card
    number: Count = 0  # Without one, it takes the next.


class ArmyChanged(Tagged, frozen=True, tag="armychanged"):
    side: SideIndex
    name: str
    faction: str


class DetachmentRenamed(Tagged, frozen=True, tag="detachmentrenamed"):
    detachment: str
    name: str


class SettingsChanged(Tagged, frozen=True, tag="settingschanged"):
    settings: Settings


class UsualTargetMoved(Tagged, frozen=True, tag="usualtargetmoved"):
    """The armies' points have changed, and with them the target that suits their size."""

    target: Vp


class Counted(Tagged, frozen=True, tag="counted"):
    """A count has a new value. Healers' and Point Defence's begin again in each turn."""

    what: Literal[
        "medic",
        "mechanic",
        "point defence",
        "ammunition",
        "re-rolls",
        "hive mind cards",
        "rewards",
        "initiative bonus",
        "lanced",
        "scarabs",
        "awarded",
        "counter",
        "dice fired",
        "cover",
        "powers",
        "used once",
        "power points",
    ]
    subject: str
    count: Count


class Boarded(Tagged, frozen=True, tag="boarded"):
    models: tuple[str, ...]
    transport: str | None  # Without one, they are on foot.


class Wrecked(Tagged, frozen=True, tag="wrecked"):
    """A transport was lost with stands aboard."""

    model: str
    tsm: int | None  # Without one it exploded, and nobody can bail out.


class DueBlast(Value, frozen=True):
    """A blast that waits for the players to say who is caught."""

    source: Who
    what: str
    blast: Blast
    by: str = ""  # This card set it off, if that is known.
    where: str = ""  # Once its dice are rolled, this says where to look.


class BlastsDue(Tagged, frozen=True, tag="blastsdue"):
    """These are all that now wait, of that model or structure."""

    source: str
    blasts: tuple[DueBlast, ...]


class StructureChanged(Tagged, frozen=True, tag="structurechanged"):
    id: str
    structure: Structure | None  # Without one, it is taken off the table.


class Entered(Tagged, frozen=True, tag="entered"):
    models: tuple[str, ...]
    structure: str  # Without one, they are in the open.


class Reserved(Tagged, frozen=True, tag="reserved"):
    models: tuple[str, ...]
    in_reserve: bool


class CardUsed(Tagged, frozen=True, tag="cardused"):
    card: str
    used: bool


class CardRemoved(Tagged, frozen=True, tag="cardremoved"):
    card: str


class TemplateGiven(Tagged, frozen=True, tag="templategiven"):
    """An army has a template that it did not begin with."""

    side: SideIndex
    template: Template


class Began(Tagged, frozen=True, tag="began"):
    """Something now lasts on these models."""

    name: str
    models: tuple[str, ...]
    until: str
    ends: tuple[int, Phase] | None = None  # It is over as this phase of this turn begins.
    by: str = ""  # This model cast it.
    number: int = 0  # This was rolled for its strength.


class Lapsed(Tagged, frozen=True, tag="lapsed"):
    name: str
    models: tuple[str, ...]


Lent = Literal["", "one", "all"]


class Drew(Tagged, frozen=True, tag="drew"):
    side: SideIndex
    deck: str
    card: str  # If it is secret, a copy of the save that is not for this side has none.
    is_secret: bool = False
    dice: Count = 0  # The program rolled so many for it. Their faces would tell the card.
    lent: Lent = (
        ""  # It is for this turn alone, and one or all of those lent with it may be played.
    )


class Parted(Tagged, frozen=True, tag="parted"):
    """A card leaves a hand. Only one that is played is shown."""

    number: Count  # So many cards were drawn before it.
    how: Literal["played", "spent", "put back"]
    card: str = ""


Event = (
    Rolled
    | TurnBegan
    | PhaseBegan
    | ModelChanged
    | Noted
    | Fought
    | CardSettled
    | Scored
    | ObjectivesHeld
    | Ordered
    | Ticked
    | InitiativeWon
    | ToAct
    | Won
    | ProfileChanged
    | CardChanged
    | CardAdded
    | ArmyChanged
    | DetachmentRenamed
    | SettingsChanged
    | UsualTargetMoved
    | Counted
    | Boarded
    | Wrecked
    | BlastsDue
    | StructureChanged
    | Entered
    | Reserved
    | CardUsed
    | CardRemoved
    | TemplateGiven
    | Sealed
    | Ended
    | PlayersNamed
    | SatDown
    | Asked
    | Ruled
    | Began
    | Lapsed
    | Drew
    | Parted
)


class Throw(Value, frozen=True):
    """One stage of an entry's dice, or what the players said in their place."""

    what: str  # This is the key of that kind of roll.
    who: str  # This is the id of the unit that it was about, if there was one.
    faces: tuple[int, ...] = ()
    typed: bool = True
    sides: int = 6
    said: int | None = None  # This count, total or margin was given for so many dice as `of`.
    of: int = 0
    loser: str = ""
    picked: str = ""  # Its face stood for this, such as a card of a deck.


class Entry(Value, frozen=True):
    """One command and all that came of it: one line of the journal, and one undo step."""

    number: int
    verb: str
    command: str
    turn: int
    phase: Phase
    log: Annotated[tuple[str, ...], Meta(min_length=1)]
    events: tuple[Event, ...] = ()
    correction: bool = False
    seat: str = ""
    time: float = 0
    lines: tuple[Line, ...] = ()  # `log` words these. Formats 1 to 3 have only the words.
    about: int = 0  # An undo or a redo is of the entry with this number.
    is_aside: bool = False
    # These three let it be judged again. Formats 1 to 3 have none of them.
    dice: tuple[Throw, ...] = ()
    jump: Phase | None = None  # It went forward to this phase first.
    secret: str = ""  # This is the command in full, where `command` leaves a secret out.
    release: str = ""  # The rules of this release judged it.
    # A mending takes these earlier entries out, and gives those another outcome.
    retracted: tuple[int, ...] = ()
    revised: "tuple[Entry, ...]" = ()

    @property
    def is_a_mending(self) -> bool:
        return bool(self.retracted or self.revised)

    @property
    def is_a_step(self) -> bool:
        """Who sits where, and what they ask of each other, is no step and is never undone."""
        return not (self.is_aside or self.verb == SITS_DOWN)
