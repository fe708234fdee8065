"""A typed command for each verb. Its fields are its grammar: see `words.py`."""

from functools import partial
from typing import Annotated, NamedTuple

from msgspec import Struct

from core.army.model import MOST_PENETRATING, Weapon
from core.controller.commands.words import (
    Clauses,
    Faces,
    Flag,
    GivenSave,
    MaybeNamed,
    Name,
    Named,
    Phrase,
    Text,
    Word,
    number,
)
from core.controller.limits import (
    FURTHEST,
    MOST_COVER,
    MOST_OBJECTIVES,
    MOST_PHASES,
    MOST_SHOTS,
    MOST_STRUCTURES,
)
from core.factions.vocabulary.attacks import Special
from core.factions.vocabulary.effects import Healer
from core.notation.fields import decimal, wound_die
from core.rules.orders import Phase, read_phase
from core.rules.structures import MOST_INTEGRITY
from core.text import choose

Shots = Annotated[int | None, Word(number(1, MOST_SHOTS))]
Results = Annotated[int | None, Word(number(0, MOST_SHOTS))]
WoundDie = Annotated[int | None, Word(wound_die, write="D{}".format)]
WHO = ("first", "second", "both")
Who = Annotated[str, Word(partial(choose, "model", choices=WHO))]
WhoOrBoth = Annotated[str, Word(partial(choose, "model", choices=WHO), alone="both")]
Tsm = Annotated[int | None, Word(number(-20, 0))]
Claims = Annotated[str, Word(str.casefold, spelled="with")]
Place = Annotated[str | None, Word(str)]
Total = Annotated[int | None, Word(number(1, 99))]
YesOrNo = Annotated[str, Name(partial(choose, "answer", choices=("yes", "no")))]


class Command(Struct, frozen=True, kw_only=True):
    text: str = ""  # The save keeps the command as the player typed it.


class Rolling(Command, frozen=True, kw_only=True):
    dice: Annotated[tuple[int, ...] | None, Faces()] = None
    answer: Annotated[tuple[int, ...], Faces()] = ()  # These answer its questions, in order.
    rolled: Annotated[tuple[int, ...], Faces()] = ()  # The program rolled these before it asked.


class Healable(Rolling, frozen=True, kw_only=True):
    medic: Flag = False
    mechanic: Flag = False

    @property
    def healer(self) -> Healer | None:
        if self.mechanic:
            return "mechanic"
        return "medic" if self.medic else None


class Attacking(Healable, frozen=True, kw_only=True):
    pen: Annotated[int | None, Word(number(0, MOST_PENETRATING))] = None
    slay: Flag = False
    ethereal: Flag = False
    noregen: Flag = False
    wounds: WoundDie = None
    save: GivenSave = None
    warp: Flag = False
    side: Flag = False
    rear: Flag = False
    left: Flag = False


class Wound(Attacking, frozen=True):
    model: Named
    firer: Annotated[str | None, Word(str, spelled="by")] = None
    at: Place = None
    result: Total = None
    markers: Annotated[int | None, Word(number(1, 999))] = None
    times: Annotated[int, Word(number(1, MOST_SHOTS))] = 1
    tsm: Tsm = None


class Declared(NamedTuple):
    """Who fires at whom, as it was settled before the first die of a whole volley."""

    firers: tuple[str, ...]
    targets: tuple[str, ...]  # The shots are dealt round these, in this order.
    standing: tuple[str, ...]  # These are hit as if they still stood (rule 10).


class Shoot(Attacking, frozen=True):
    model: Named
    firer: Annotated[str | None, Word(str, spelled="by")] = None
    weapon: Annotated[str | None, Word(str)] = None
    firing: Shots = None
    shots: Shots = None
    hit: Annotated[int | None, Word(number(1, 20))] = None
    bp: Annotated[int | None, Word(number(1, 999))] = None
    mod: Annotated[int, Word(number(-20, 20))] = 0
    tsm: Tsm = None
    spread: Annotated[int, Word(number(1, MOST_SHOTS))] = 1
    cover: Flag = False
    hardcover: Flag = False
    structure: Annotated[int, Word(number(0, MOST_COVER))] = 0
    road: Flag = False
    marked: Flag = False
    snap: Flag = False
    charged: Flag = False
    aim: Place = None
    noshields: Flag = False
    damages: Flag = False
    destroys: Flag = False
    over: Annotated[str | None, Word(str)] = None  # Its template also covers this structure.
    hits: Results = None
    failed: Results = None
    claims: Claims = ""
    splash: Flag = False
    declared: Declared | None = None  # No word gives this.
    template: bool = False  # Nor this, which is true of a blast's hit.
    special: Special | None = None  # Nor this, which a power or a card fires in place of a weapon.
    armed: Weapon | None = None  # Nor this: the weapon, once its questions have been answered.
    beneath: int = 0  # Nor this: the models that a volley's `count` has put beneath its splash.

    @property
    def depth_of_cover(self) -> int:
        return max(self.structure, 2 if self.hardcover else 0, 1 if self.cover else 0)


class AtTarget(Shoot, frozen=True):
    count: Shots = None
    killed: Results = None
    spread: Annotated[int, Word(number(1, MOST_SHOTS))] = 0


class OpenFire(Rolling, frozen=True):
    firer: Named
    targets: Annotated[tuple[AtTarget, ...], Clauses(AtTarget, ("at", "and"))]
    weapon: Annotated[str, Word(str)] = ""
    without: Annotated[str, Word(str)] = ""
    firing: Shots = None
    snap: Flag = False
    distance: Annotated[int | None, Word(number(1, FURTHEST), spelled="cm")] = None


class Call(Rolling, frozen=True):
    unit: Named
    observer: Flag = False


class RollDice(Rolling, frozen=True):
    what: Named


class First(Command, frozen=True):
    side: Named


class Activate(Command, frozen=True):
    unit: Named


class Hold(Command, frozen=True):
    unit: Named


class PassTheRest(Command, frozen=True):
    side: Named


class Fighting(Rolling, frozen=True, kw_only=True):
    mods: Annotated[tuple[int, int], Word(number(-99, 99), values=2)] = (0, 0)
    fear: Who = ""
    leader: Who = ""
    charging: Who = ""
    immobile: Who = ""
    medic: WhoOrBoth = ""
    mechanic: WhoOrBoth = ""
    structure: Annotated[tuple[int, int], Word(number(0, MOST_COVER), values=2)] = (0, 0)
    woods: Flag = False
    noregen: Flag = False
    claims: Claims = ""


class Fight(Fighting, frozen=True):
    first: Named
    second: Named
    extra: Annotated[tuple[int, int] | None, Word(number(0, 30), values=2)] = None
    totals: Annotated[tuple[int, int] | None, Word(number(0, 999), values=2)] = None


class Melee(Fighting, frozen=True):
    first: Named
    second: Named
    engaged: Annotated[tuple[int, int] | None, Word(number(1, 999), values=2)] = None
    totals: Annotated[tuple[int, ...] | None, Faces()] = None
    losers: Annotated[str, Word(str.casefold)] = ""


class Strike(Rolling, frozen=True):
    striker: Named
    model: Named
    knights: Annotated[int, Word(number(1, 30))] = 1
    cards: Annotated[int, Word(number(0, 99))] = 0


class Lost(Healable, frozen=True):
    model: Named
    margin: Annotated[int, Word(number(1, 999), spelled="by")]
    noregen: Flag = False
    wounds: WoundDie = None
    save: GivenSave = None
    at: Place = None


class Locate(Rolling, frozen=True):
    model: Named
    at: Place = None
    drop: Flag = False
    front: Flag = False
    side: Flag = False
    rear: Flag = False
    left: Flag = False
    result: Total = None


class Burn(Rolling, frozen=True):
    model: MaybeNamed = None
    result: Total = None


class Legs(Rolling, frozen=True):
    model: MaybeNamed = None
    held: Annotated[int | None, Word(number(0, 99))] = None


class Bleed(Rolling, frozen=True):
    model: MaybeNamed = None


class Mount(Command, frozen=True):
    model: Named
    weapon: Named
    part: Text


class Caught(Command, frozen=True):
    model: Named
    count: Shots = None


class SettleBlast(Rolling, frozen=True):
    source: MaybeNamed = None
    targets: Annotated[tuple[Caught, ...], Clauses(Caught, ("at", "and"))] = ()
    nobody: Flag = False


class Repel(Rolling, frozen=True):
    titan: Named
    unit: Named


class Regen(Rolling, frozen=True):
    model: MaybeNamed = None
    healed: Annotated[int | None, Word(number(0, 999_999))] = None


class RaiseShields(Rolling, frozen=True):
    model: MaybeNamed = None
    raised: Annotated[int | None, Word(number(0, 99))] = None
    need: Annotated[int | None, Word(number(1, 6))] = None


class Repair(Rolling, frozen=True):
    model: MaybeNamed = None
    repaired: Annotated[int | None, Word(number(0, 99))] = None


class Mend(Rolling, frozen=True):
    model: MaybeNamed = None
    mended: Annotated[int | None, Word(number(0, 1))] = None


class Testing(Rolling, frozen=True, kw_only=True):
    inspired: Flag = False
    passes: Flag = False
    fails: Flag = False
    need: Annotated[int | None, Word(number(1, 6))] = None
    claims: Claims = ""


class Morale(Testing, frozen=True):
    unit: MaybeNamed = None


class Rally(Testing, frozen=True):
    unit: MaybeNamed = None


class Face(Testing, frozen=True):
    unit: Named
    enemy: Named
    charging: Flag = False


class Rout(Command, frozen=True):
    unit: Named
    answer: YesOrNo = "yes"


class Embark(Command, frozen=True):
    unit: Named
    transport: MaybeNamed = None


class Disembark(Command, frozen=True):
    unit: Named


class Bail(Rolling, frozen=True):
    model: MaybeNamed = None
    saved: Annotated[int | None, Word(number(0, 999))] = None
    tsm: Tsm = None


class Build(Command, frozen=True):
    kind: Phrase
    count: Annotated[int | None, Word(number(1, MOST_STRUCTURES))] = None
    integrity: Annotated[int | None, Word(number(1, MOST_INTEGRITY))] = None
    owner: Annotated[str | None, Word(str, spelled="for")] = None
    vp: Annotated[float | None, Word(partial(decimal, least=0, most=1000))] = None
    plasma: Flag = False
    name: Annotated[str | None, Word(str, spelled="named")] = None


class Enter(Command, frozen=True):
    unit: Named
    structure: Named
    count: Shots = None


class Leave(Command, frozen=True):
    unit: Named


class Collapse(Rolling, frozen=True):
    structure: MaybeNamed = None
    stood: Annotated[int | None, Word(number(0, 1))] = None


class Reserve(Command, frozen=True):
    unit: Named


class Arrive(Rolling, frozen=True):
    unit: Named
    launcher: Flag = False


class Reinforce(Rolling, frozen=True):
    card: MaybeNamed = None
    arrived: Annotated[int | None, Word(number(0, 1))] = None


class Join(Command, frozen=True):
    card: Named
    company: Named


class UseCard(Command, frozen=True):
    card: Named
    answer: YesOrNo = "yes"


class RemoveCard(Command, frozen=True):
    card: Named


class Spend(Command, frozen=True):
    side: Named
    what: Annotated[str, Name(partial(choose, "counter", choices=("re-roll", "card", "reward")))]
    card: Phrase = ""


class OnUnit(Shoot, frozen=True):
    count: Shots = None


class Invoking(Rolling, frozen=True, kw_only=True):
    targets: Annotated[tuple[OnUnit, ...], Clauses(OnUnit, ("on", "and"))] = ()
    order: Annotated[str, Word(str.casefold, spelled="to")] = ""
    need: Annotated[int | None, Word(number(1, 6))] = None


class Cast(Invoking, frozen=True):
    caster: Named
    power: Phrase
    points: Annotated[int | None, Word(number(0, 99))] = None
    contested: Flag = False


class PlayCard(Invoking, frozen=True):
    army: Named  # 'side' is a word of its targets.
    card: Phrase


class Draw(Rolling, frozen=True):
    side: Named
    card: Phrase = ""
    deck: Annotated[str, Word(str.casefold, spelled="from")] = ""


class Discard(Command, frozen=True):
    side: Named
    card: Phrase


class Lift(Command, frozen=True):
    unit: Named
    name: Phrase = ""


class Escape(Rolling, frozen=True):
    model: MaybeNamed = None


class Next(Command, frozen=True):
    times: Annotated[int, Word(number(1, MOST_PHASES))] = 1


class Goto(Command, frozen=True):
    phase: Annotated[Phase, Name(read_phase)]


class GiveOrder(Command, frozen=True):
    unit: Named
    order: Named


class Reveal(Command, frozen=True):
    unit: Named


class Fired(Command, frozen=True):
    unit: Named
    answer: YesOrNo = "yes"


class Initiative(Rolling, frozen=True):
    side: MaybeNamed = None
    bonus: Annotated[str, Word(partial(choose, "side", choices=("a", "b", "both")))] = ""


class Objectives(Command, frozen=True):
    first: Annotated[int, Name(number(0, MOST_OBJECTIVES))]
    second: Annotated[int, Name(number(0, MOST_OBJECTIVES))]


class AwardVp(Command, frozen=True):
    side: Named
    vp: Annotated[float, Name(partial(decimal, least=-1000, most=1000))]
    reason: Text


class AddNote(Command, frozen=True):
    model: Named
    note: Text


class StrikeNote(Command, frozen=True):
    model: Named
    place: Named


class Destroy(Command, frozen=True):
    model: Named
    explodes: Flag = False


class Mode(Command, frozen=True):
    mode: Named


class Set(Command, frozen=True):
    subject: Named
    change: Text


class Revive(Command, frozen=True):
    model: Named


class AddCard(Command, frozen=True):
    side: Named
    line: Text


class Rename(Command, frozen=True):
    subject: Named
    name: Text


class Concede(Command, frozen=True):
    side: Named


class Finish(Rolling, frozen=True):
    pass


class Agree(Command, frozen=True):
    pass


class Decline(Command, frozen=True):
    pass


class Mending(Command, frozen=True):
    """Several changes may be joined in one, so `mending/changes.py` reads the whole text."""

    number: Named
    rest: Text = ""


class Retract(Mending, frozen=True):
    pass


class Amend(Mending, frozen=True):
    pass


class Undo(Command, frozen=True):
    pass


class Redo(Command, frozen=True):
    pass
