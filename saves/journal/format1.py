"""Format 1, as release 1.0 wrote it. The sums here are frozen: they must never follow the rules.

Release 1.0 did not record the usual target. It worked it out from the armies' points whenever it
was wanted, so reading format 1 supplies the records that format 2 would hold.
"""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from core.game import events
from core.game.events import Setup, SideIndex
from core.game.state import Game
from core.rules.orders import Phase
from saves.journal.format import Line, Summary

_CHANGE_POINTS = (events.CardAdded, events.CardChanged)


def _usual_target(points: Iterable[float]) -> int:
    return 25 + 5 * int(max(points) / 1000 + 0.5)


def migrate_setup(setup: Setup) -> Setup:
    points = [0.0, 0.0]
    for side, army in enumerate(setup.armies):
        # Card by card, as 1.0 did it: sum() rounds differently from Python 3.12 on.
        for card in army.cards:
            points[side] += card.points
    return replace(setup, usual_target=_usual_target(points))


def migrate_entry(line: Line, game: Game) -> Line:
    """`game` is as it stands before the entry. Undo and redo carry the added event along."""
    if line.verb == "vp":
        return replace(line, events=tuple(map(_by_hand, line.events)))
    for event in line.events:
        if isinstance(event, _CHANGE_POINTS):
            return _with_target(line, game)
    return line


def _by_hand(event: events.Event) -> events.Event:
    """Format 2 keeps this reason for the objectives that an army holds."""
    if isinstance(event, events.Scored) and event.reason == "objectives":
        return replace(event, reason="objectives by hand")
    return event


def _with_target(line: Line, game: Game) -> Line:
    points = [side.points for side in game.sides]
    settings = game.settings
    for event in line.events:
        if isinstance(event, events.CardAdded):
            points[event.side] += event.card.points
        elif isinstance(event, events.CardChanged):
            card = game.cards[event.card]
            points[card.side.index] += event.details.points - card.details.points
        elif isinstance(event, events.SettingsChanged):
            settings = event.settings
    target = _usual_target(points)
    if settings.target is not None or target == game.usual_target:
        return line
    return replace(line, events=(*line.events, events.UsualTargetMoved(target)))


class _SkimmedEvent(msgspec.Struct, gc=False):
    event: str
    side: SideIndex | None = None
    vp: float = 0
    turn: int = 1
    phase: Phase = "orders"
    name: str = ""


class _SkimmedLine(msgspec.Struct, gc=False):
    number: int
    verb: str
    events: tuple[_SkimmedEvent, ...] = ()


_SKIMMED = msgspec.json.Decoder(_SkimmedLine)
_IN_SUMMARY = frozenset(("turnbegan", "phasebegan", "scored", "won", "armychanged"))


class Skim:
    """Format 1 has no summaries. This finds one several times faster than a replay would."""

    def __init__(self, setup: Setup) -> None:
        first, second = setup.armies
        self._done = [Summary((first.name, second.name), 1, "orders", (0, 0))]
        self._undone: list[Summary] = []
        self._count = 0

    @property
    def summary(self) -> Summary:
        return self._done[-1]

    def take(self, lines: bytes) -> None:
        """Raises LookupError, or a decoding error, at anything that needs a proper reading."""
        for line in _SKIMMED.decode_lines(lines):
            self._count += 1
            if line.number != self._count:
                raise LookupError("an entry is out of order")
            if line.verb == "undo":
                self._undone.append(self._done.pop())
                if not self._done:
                    raise LookupError("there is nothing to undo")
            elif line.verb == "redo":
                self._done.append(self._undone.pop())
            else:
                summary = self._done[-1]
                for event in line.events:
                    if event.event in _IN_SUMMARY:
                        summary = _after(summary, event)
                self._done.append(summary)
                self._undone.clear()


def _after(summary: Summary, event: _SkimmedEvent) -> Summary:
    if event.event == "turnbegan":
        return replace(summary, turn=event.turn)
    if event.event == "phasebegan":
        return replace(summary, phase=event.phase)
    if event.event == "won":
        return replace(summary, winner=event.side)
    if event.side is None:
        raise LookupError("an event has no side")
    if event.event == "scored":
        scores = list(summary.scores)
        scores[event.side] = round(scores[event.side] + event.vp, 4)
        return replace(summary, scores=tuple(scores))
    names = list(summary.names)
    names[event.side] = event.name
    return replace(summary, names=tuple(names))
