"""What a scenario may change: objectives, the target, the length of the game, and reserves."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from core.army.value import Count, Face, Value, Vp
from core.errors import Refused

MOST_TURNS = 999
FIRST_ROLL = 2  # Reserves are first rolled for in this turn.

Turns = Annotated[int, Meta(ge=1, le=MOST_TURNS)]
# The first to the target, the higher score at the end, or whoever then holds every objective.
WonBy = Literal["target", "score", "objectives"]


class Reserves(Value, frozen=True):
    companies: Count  # So many of each side's start on the table.
    rolls: tuple[Face, ...] = ()  # A card needs these, turn by turn. After them, all arrive.

    def need(self, turn: int) -> int:
        place = turn - FIRST_ROLL
        return self.rolls[place] if place < len(self.rolls) else 1


class Scenario(Value, frozen=True):
    """With nothing but a name, it is the core book's battle."""

    name: str = ""
    about: str = ""  # The program leaves this to the players.
    objectives: Count | None = None
    objective_vp: Vp = 5
    target: Vp | None = None
    target_factor: Vp = 1
    won_by: WonBy = "target"
    casualties: bool = True
    turns: Count = 0
    turn_die: Annotated[int, Meta(ge=0, le=10)] = 0  # Set-up adds one such die of turns.
    reserves: Reserves | None = None
    least_points: Count = 0
    least_companies: Count = 0

    @property
    def turns_text(self) -> str:
        if not self.turn_die:
            return str(self.turns)
        return f"D{self.turn_die}+{self.turns}" if self.turns else f"D{self.turn_die}"

    def check_has_target(self) -> None:
        if self.won_by != "target":
            raise Refused(f"{self.name} has no target: it is decided as the game ends")

    def winner_at_the_end(
        self, scores: Sequence[float], held: Sequence[int], objectives: int
    ) -> int | None:
        """None is a draw."""
        if self.won_by == "objectives":
            return next((side for side, count in enumerate(held) if 0 < count == objectives), None)
        first, second = scores
        if first == second:
            return None
        return 0 if first > second else 1


BATTLE = Scenario()
