"""A template's damage tables, and the vocabulary of effects that their rows are made of.

A roll on a table is a D6, plus Penetrating, plus 1 for each earlier hit on the part. The row that
it gives is a *result*. A result first puts its state on the part, and then does its effects in
their order. Each effect rolls its dice when its turn comes, and a knock-on roll is played to its
end before the next effect. Nothing more is rolled once the model is destroyed, though the row's
blasts are still set off.

A result *stands* until it is repaired or its turns run out, and a part may have several. A result
of the fire table stands until the next roll on that table.
"""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from core.army.blast import Blast
from core.army.value import Face, Value

FIRE = "fire"  # This table belongs to no part. Its roll gains 1 for each fire after the first.
LINKED = "linked"  # As an effect's part, this is the `link` of the part that was hit.

# A part is in the worst state among its standing results. Only damage can be repaired. A destroyed
# part cannot be hit or rolled for, and its weapons are lost.
State = Literal["intact", "damaged", "crippled", "destroyed"]

# These hold while their result stands. Two results with the same one do no more than one does.
Lasting = Literal[
    "halve caf",
    "-1 to hit",  # It holds for all of the model's shooting.
    "cannot move",
    "immobilised",  # It cannot move, and rolls no dice in close combat.
    "cannot fire",
    "weapon out",  # The weapons of `part`, or else of the part that was hit, cannot be used.
    "fewer dice",  # The weapon of the part that was hit loses the amount. These add up.
    "shields off",  # No shield or field works or is repaired. Their number is kept.
    "no shield repairs",
    "blocks repairs",  # Only the parts that have this effect get a repair roll.
    "hard repairs",  # Every part's repair needs a 6.
    # In each End Phase, after the repairs: a D6, less 1 on Advance and 2 on Charge. At 0 or less
    # the table's last row happens.
    "may snap",
    # The result gets a repair roll, though crippled, in this turn's End Phase. If it still stands
    # after that, the table's last row happens.
    "must repair",
    "bleeds",  # In each Orders Phase the model takes the amount in wound markers.
]
# These happen once, and no repair undoes them.
Instant = Literal[
    "drop shields",  # All go down, and each void shield needs its own repair.
    "wounds",  # The amount is added to the wound markers.
    "fires",  # The amount is added to the fires.
    "fires out",
    # A knock-on roll for `part`, or on the fire table. It takes no save and no Penetrating, gains
    # 1 for each earlier hit on its part, and counts as a hit there.
    "roll",
    "destroy",  # `part` is destroyed, with no roll and no hit counted.
    "wrecked",  # The model is destroyed.
    "explodes",  # The model is destroyed, and nobody bails out.
    "blast",  # The effect's `blast` falls due, for the players to say who is caught.
]
Half = Literal["front", "rear"]

STATES: tuple[State, ...] = get_args(State)
LASTING: tuple[Lasting, ...] = get_args(Lasting)
INSTANT: tuple[Instant, ...] = get_args(Instant)

Small = Annotated[int, Meta(ge=0, le=99)]


class Effect(Value, frozen=True):
    kind: Lasting | Instant
    part: str = ""  # This is a part's name, LINKED or FIRE.
    # The amount is `count` dice of `sides` faces, or just `count` if there are no sides.
    count: Small = 0
    sides: Annotated[int, Meta(ge=0, le=10)] = 0
    excess: bool = False  # The knock-on roll gains whatever this roll's total had above 6.
    blast: Blast | None = None
    # The other fields are conditions, of which an effect has at most one.
    # A further D6 must fall in this range. A row rolls one, when an effect first asks for it.
    faces: tuple[Face, Face] | None = None
    half: Half | None = None  # The square that the shot struck must be in this half of the model.
    lost: Small = 0  # This many parts of the group must be destroyed, once the state is put on.


class Row(Value, frozen=True):
    low: Small
    high: Small
    state: State = "intact"
    effects: tuple[Effect, ...] = ()
    repair: Face | None = None  # This replaces the template's repair number.
    turns: Small = 0  # If set, the result lapses when so many turns have ended, this one included.
    text: str = ""  # This tells what happened.
    players: str = ""  # This tells what the program does not apply: the players must.

    def has(self, kind: Lasting | Instant) -> bool:
        """Whether the row does this with no condition."""
        return any(each.kind == kind and not is_conditional(each) for each in self.effects)

    @property
    def repairable(self) -> bool:
        """One roll for a part removes all its repairable results. Its hits stay counted."""
        return self.state == "damaged" or self.has("must repair")


class Table(Value, frozen=True):
    name: str
    rows: tuple[Row, ...]  # They run from 1 with no gap, and the last also takes higher totals.

    def row_for(self, total: int) -> Row:
        return next((row for row in self.rows if total <= row.high), self.rows[-1])


def is_conditional(effect: Effect) -> bool:
    return bool(effect.faces or effect.half or effect.lost)
