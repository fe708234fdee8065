"""What a spectator wants to know of a game: its notable events, and how long it has taken."""

from typing import NamedTuple

from core.game import events
from core.game.events import Entry, Event
from core.game.history import History
from core.game.state import Game
from core.text import tidy
from core.views.pace import LONGEST_PAUSE
from core.views.turning_points import is_monster


class Highlight(NamedTuple):
    turn: int
    side: int | None
    subject: str
    outcome: str
    is_loss: bool = False


class Highlights:
    """Reads only the entries that are new, unless one that it has read was undone or mended."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.seconds_played = 0.0
        self._timed = 0
        self._last_time = 0.0
        self._forget()

    def _forget(self) -> None:
        self._read = 0
        self._last: Entry | None = None
        self._rewrites = self.history.rewrites
        self._turn = 1
        self._held = (0, 0)
        # A correction takes its subject's event out again. The newest is last.
        self._standing: dict[object, tuple[int, Event]] = {}

    def catch_up(self) -> None:
        entries, done = self.history.entries, self.history.done
        for entry in entries[self._timed :]:
            if self._last_time and 0 < entry.time - self._last_time <= LONGEST_PAUSE:
                self.seconds_played += entry.time - self._last_time
            self._last_time = entry.time
        self._timed = len(entries)
        is_undone = len(done) < self._read or (
            self._read and done[self._read - 1] is not self._last
        )
        if is_undone or self._rewrites != self.history.rewrites:
            self._forget()
        for entry in done[self._read :]:
            for event in entry.events:
                self._note(entry, event)
            self._last = entry
        self._read = len(done)

    def _note(self, entry: Entry, event: Event) -> None:
        match event:
            case events.TurnBegan():
                self._turn = event.turn
            case events.ModelChanged():
                self._keep(event.model, event, event.condition.destroyed)
            case events.CardSettled():
                self._keep(event.card, event, event.broken)
            case events.StructureChanged():
                self._keep(event.id, event, bool(event.structure and event.structure.fallen))
            case events.ObjectivesHeld() if event.held != self._held:
                self._held = event.held
                self._keep(("objectives", self._turn), event)
            case events.Scored() if entry.verb == "vp":
                self._keep(entry.number, event)
            case events.Won():
                self._standing.pop("result", None)
                self._keep("result", event, event.draw or event.side is not None)

    def _keep(self, subject: object, event: Event, stands: bool = True) -> None:
        _, before = self._standing.get(subject, (0, None))
        if stands and before and _is_old_news(before, event):
            return
        self._standing.pop(subject, None)
        if stands:
            self._standing[subject] = self._turn, event

    def latest(self, most: int) -> list[Highlight]:
        """The newest comes first."""
        found: list[Highlight] = []
        for turn, event in reversed(self._standing.values()):
            if len(found) >= most:
                break
            if told := _tell(self.history.game, turn, event):
                found.append(told)
        return found


def _is_old_news(before: Event, event: Event) -> bool:
    if isinstance(before, events.CardSettled) and isinstance(event, events.CardSettled):
        return before.wiped_out == event.wiped_out
    return isinstance(event, events.ModelChanged)


def _tell(game: Game, turn: int, event: Event) -> Highlight | None:
    match event:
        case events.ModelChanged() if (model := game.models.get(event.model)) and is_monster(model):
            # A card of one model says this itself.
            if len(model.card.models) > 1 or not model.card.broken:
                fate = "phases out" if event.condition.phased_out else "destroyed"
                return Highlight(turn, model.side.index, model.profile.name, fate, True)
        case events.CardSettled() if card := game.cards.get(event.card):
            gone = "destroyed" if len(card.models) == 1 else "wiped out"
            fate = gone if event.wiped_out else "broken"
            return Highlight(turn, card.side.index, card.details.name, fate, True)
        case events.StructureChanged() if event.structure:
            return Highlight(turn, None, event.structure.name, "destroyed", True)
        case events.ObjectivesHeld():
            return Highlight(turn, None, "Objectives", "held {} : {}".format(*event.held))
        case events.Scored():
            words = f"{tidy(event.vp):+} VP: {event.reason}"
            return Highlight(turn, event.side, game.sides[event.side].label, words)
        case events.Won() if game.ruling:
            return None
        case events.Won() if event.side is not None:
            return Highlight(turn, event.side, game.sides[event.side].label, "wins")
        case events.Won():
            return Highlight(turn, None, "The game", "is drawn")
    return None
