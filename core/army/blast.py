"""Harm that comes to whoever is near or beneath: an explosion, a fall, a flying wreck [Core 35].

A template's row or a special rule sets one off. Only the players can say who is caught in it.
"""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from core.army.value import Face, Value

# A blast reaches all round, a fall has a direction, and what lands has a direction and a distance.
Way = Literal["blast", "falls", "lands"]
WAYS: tuple[Way, ...] = get_args(Way)


class Blast(Value, frozen=True):
    way: Way = "blast"
    dice: Annotated[int, Meta(ge=0, le=9)] = 0  # Its distance is so many D6 centimetres.
    cm: Annotated[int, Meta(ge=0, le=99)] = 0  # Or else it is this.
    tsm: Annotated[int, Meta(ge=-9, le=0)] = 0
    hit: Face | None = None  # Without this, every model that is caught is hit.
    slay: bool = False
    ethereal: bool = False
    infantry: bool = False  # It harms nothing else.
    # These are slain with no save. The small are those below a Knight.
    crushes: Literal["", "small", "all"] = ""
    # A model with a template instead takes so many failed saves, such as 'D6+1'.
    titans: str = ""
    goes_off: Face | None = None  # With this, a D6 must reach it for anything to happen.

    @property
    def has_a_roll(self) -> bool:
        """Whether dice come before the players can say who is caught."""
        return bool(self.dice or self.goes_off or self.way == "falls")


FALL = Blast("falls", tsm=-3, crushes="small")
