"""What damage tables have done to a model. It is recorded whole, so reading it needs no table."""

from core.army.damage_tables import Effect, Small, State
from core.army.value import Count, Face, Value


class PartHits(Value, frozen=True):
    part: str
    hits: Count


class Result(Value, frozen=True):
    """A row of a damage table, for as long as it stands."""

    part: str  # For the fire table this is FIRE.
    text: str = ""
    state: State = "intact"
    effects: tuple[Effect, ...] = ()  # These are the lasting ones whose conditions held.
    repair: Face | None = None
    turn: Count = 0
    turns: Small = 0  # If set, it lapses when so many turns have ended, its own included.
    players: str = ""
    fatal: bool = False

    def has(self, kind: str) -> bool:
        return any(effect.kind == kind for effect in self.effects)
