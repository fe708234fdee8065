"""Steps through a game by entry, phase, turn or turning point."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import Literal

from core.game.events import Entry, PhaseBegan, TurnBegan
from core.game.history import History
from core.game.replay import Replay
from core.views.turning_points import TurningPoint, turning_points

Stride = Literal["entry", "phase", "turn", "turning point"]


class Stepper:
    """A place counts the entries that have been told. A phase or a turn is shown as it ended."""

    def __init__(self, history: History) -> None:
        self.replay = Replay(history)
        self.last = len(self.replay.story)
        self.points: dict[int, list[TurningPoint]] = defaultdict(list)
        for point in turning_points(history):
            self.points[self.replay.place_after(point.entry)].append(point)
        self.stops: dict[Stride, list[int]] = {
            "entry": list(range(self.last + 1)),
            "phase": self._places_before(PhaseBegan),
            "turn": self._places_before(TurnBegan),
            "turning point": sorted(self.points),
        }

    def _places_before(self, kind: type) -> list[int]:
        story = enumerate(self.replay.story)
        places = (place for place, entry in story if kind in map(type, entry.events))
        return sorted({0, *places, self.last})

    @property
    def place(self) -> int:
        return len(self.replay.entries)

    @property
    def entry(self) -> Entry | None:
        return self.replay.entries[-1] if self.place else None

    @property
    def points_here(self) -> list[TurningPoint]:
        return self.points.get(self.place, [])

    def go_to(self, place: int) -> None:
        self.replay.go_to(max(0, min(place, self.last)))

    def step(self, stride: Stride, by: int) -> bool:
        """False if there is no such stop in that direction."""
        stops = self.stops[stride]
        if by > 0:
            ahead = stops[bisect_right(stops, self.place) :][:by]
        else:
            ahead = stops[: bisect_left(stops, self.place)][by:][:1]
        if ahead:
            self.go_to(ahead[-1])
        return bool(ahead)
