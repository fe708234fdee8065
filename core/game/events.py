"""What the journal records. Events are outcomes, so replay never rolls and never judges."""

from typing import Annotated, Literal

from msgspec import Meta

from core.army.model import Army, Card, Count, Face, Profile, Value, Vp
from core.rules.options import Options
from core.rules.orders import Order
from core.rules.phases import Phase
from core.rules.wounds import Condition

SideIndex = Literal[0, 1]
DiceMode = Literal["table", "program"]
Cause = Literal["attack", "combat", "regeneration", "shields", "rout", "declared", "correction"]
Pip = Annotated[int, Meta(ge=1, le=10)]


class Settings(Value, frozen=True):
    options: Options = ()
    dice: DiceMode = "table"
    target: Vp | None = None  # None follows the size of the armies


class Setup(Value, frozen=True):
    armies: tuple[Army, Army]
    settings: Settings = Settings()
    seed: int | None = None


class Note(Value, frozen=True):
    text: str
    repair: Face | None = None


class Tagged(Value, frozen=True, tag_field="event", tag=str.lower):
    pass


class Rolled(Tagged, frozen=True):
    side: SideIndex
    purpose: str
    faces: tuple[Pip, ...]
    typed: bool
    sides: Pip = 6
    need: Pip | None = None


class TurnBegan(Tagged, frozen=True):
    turn: Annotated[int, Meta(ge=1)]


class PhaseBegan(Tagged, frozen=True):
    phase: Phase


class ModelChanged(Tagged, frozen=True):
    model: str
    cause: Cause
    condition: Condition


class Noted(Tagged, frozen=True):
    model: str
    notes: tuple[Note, ...]


class Fought(Tagged, frozen=True):
    models: tuple[str, str]


class CardSettled(Tagged, frozen=True):
    """A card broke, was wiped out, or was brought back from either."""

    card: str
    broken: bool
    wiped_out: bool
    paid: Vp


class Scored(Tagged, frozen=True):
    side: SideIndex
    vp: Vp
    reason: str


class ObjectivesHeld(Tagged, frozen=True):
    held: tuple[Count, Count]


class Ordered(Tagged, frozen=True):
    detachments: tuple[str, ...]
    order: Order


class Ticked(Tagged, frozen=True):
    """Something that holds for this turn alone: a detachment has fired, a test is due."""

    what: Literal["fired", "morale due", "tested", "shields", "repair", "objectives"]
    subject: str = ""
    on: bool = True


class InitiativeWon(Tagged, frozen=True):
    side: SideIndex


class Won(Tagged, frozen=True):
    side: SideIndex | None


class ProfileChanged(Tagged, frozen=True):
    models: tuple[str, ...]
    profile: Profile


class CardChanged(Tagged, frozen=True):
    card: str
    details: Card  # without its models


class CardAdded(Tagged, frozen=True):
    side: SideIndex
    card: Card


class ArmyChanged(Tagged, frozen=True):
    side: SideIndex
    name: str
    faction: str


class DetachmentRenamed(Tagged, frozen=True):
    detachment: str
    name: str


class SettingsChanged(Tagged, frozen=True):
    settings: Settings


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
    | Won
    | ProfileChanged
    | CardChanged
    | CardAdded
    | ArmyChanged
    | DetachmentRenamed
    | SettingsChanged
)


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
