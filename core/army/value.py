"""The base of everything that a save stores, and the ranges of its numbers."""

from typing import Annotated

from msgspec import Meta, Struct

MOST_POINTS = 1_000_000

Face = Annotated[int, Meta(ge=1, le=6)]
Count = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Vp = Annotated[float, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Immutable, and stored without its defaults: a default is part of the save format.

    Such values cannot form a cycle, so the collector need not know of them.
    """
