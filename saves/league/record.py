"""What a league needs to know of one save, found without a replay wherever that is safe."""

import os
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from core.errors import Refused
from saves.journal import disk, format, summaries
from saves.journal.errors import Damaged, TooNew
from saves.journal.format import Header, Summary
from saves.league import old_kills
from saves.league.playing_on import PlayingOn


class Stamp(NamedTuple):
    """This tells an entry from any other game's, and is the same in every copy of its own."""

    time: float
    number: int
    command: str


class Record(NamedTuple):
    summary: Summary
    opening: tuple[bytes, Stamp] | None  # These are its set-up and its first entry.
    decisions: frozenset[Stamp]  # Each gave or took away a result, and may since be undone.
    latest: Stamp  # Before the first entry, this has the time at which the file was made.
    is_torn: bool
    is_ruled: bool = False  # A club's organiser has set its result.
    guests: frozenset[str] = frozenset()  # These players get no row in the league.

    @property
    def is_finished(self) -> bool:
        return self.summary.has_result

    @property
    def result(self) -> Summary:
        """The summary with the score that its result rests on."""
        return replace(self.summary, scores=self.summary.result_scores or self.summary.scores)

    @property
    def time(self) -> float:
        """When it ended, or else when it was last played."""
        return self.summary.ended if self.is_finished else self.latest.time


class Unread(NamedTuple):
    reason: str  # It names no file.
    time: float = 0  # The file was last changed then.


class _Kind(msgspec.Struct, gc=False):
    event: str


class _Line(msgspec.Struct, gc=False):
    number: int
    command: str
    time: float = 0
    events: tuple[_Kind, ...] = ()
    revised: "tuple[_Line, ...]" = ()

    @property
    def decides(self) -> bool:
        return any(_Kind("won") in line.events for line in (self, *self.revised))

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.time, self.number, self.command)


_LINE = msgspec.json.Decoder(_Line)


def read(path: Path, with_cards: bool = False) -> Generator[None, None, Record | Unread]:
    """Pauses often, so that a screen can go on taking keys.

    An older format's summary has no cards, so `with_cards` has such a game read whole.
    """
    changed = 0.0
    try:
        with disk.opened(path) as descriptor:
            changed = os.fstat(descriptor).st_mtime
            return (yield from _record(descriptor, changed, with_cards))
    except TooNew:
        return Unread("it is from a newer release, so upgrade Endphase", changed)
    except Damaged as damage:
        return Unread(damage.fault.removeprefix(": ").partition(" (")[0], changed)
    except (Refused, *format.UNREADABLE):
        return Unread("it is damaged, or is not an Endphase save", changed)
    except OSError as error:
        return Unread(f"it cannot be read ({error.strerror})", changed)


def _record(descriptor: int, changed: float, with_cards: bool) -> Generator[None, None, Record]:
    summary = yield from summaries.read_summary(descriptor)
    if with_cards and summary.has_result and summary.cards is None:
        summary = yield from old_kills.added_to(summary, descriptor)
    scan = _Scan(lacks_scores=summary.has_result and summary.result_scores is None)
    for block in disk.blocks(descriptor, 0, os.fstat(descriptor).st_size):
        scan.take(block)
        yield
    if scan.header is None:
        raise Refused("the save has been emptied")
    import hashlib  # Every seat has this module, and only a league should pay for that one.

    setup = scan.header.setup
    # A rescue of a format 1 game has the usual target, which its original lacks.
    digest = hashlib.sha256(msgspec.json.encode(replace(setup, usual_target=0))).digest()
    opening = (digest, scan.first) if scan.first else None
    latest = scan.last or Stamp(changed, 0, "")
    record = Record(summary, opening, frozenset(scan.decisions), latest, scan.is_torn)
    if not scan.lacks_scores:
        return record
    whole = _completed(summary, scan.header, scan) or (yield from summaries.replay(descriptor))
    return record._replace(summary=whole)


def _completed(summary: Summary, header: Header, scan: "_Scan") -> Summary | None:
    """An older format's summary of a result, with the fields that it lacks. None if in doubt."""
    scores = scan.playing_on and scan.playing_on.scores_of_result(summary.scores)
    if not scores:
        return None
    summary = replace(summary, result_scores=scores)
    if summary.ended:
        return summary
    # Before format 3, a summary had neither the factions nor the time of the result.
    if header.version >= 3 or scan.changes_an_army or len(scan.decisions) != 1:
        return None
    factions = tuple((army.faction,) if army.faction else () for army in header.setup.armies)
    return replace(summary, factions=factions, ended=scan.decisions[0].time)


class _Scan:
    """Picks a few lines out of a save that is known to be readable."""

    def __init__(self, lacks_scores: bool) -> None:
        self.lacks_scores = lacks_scores
        self.playing_on: PlayingOn | None = None
        self.header: Header | None = None
        self.first: Stamp | None = None
        self.last: Stamp | None = None
        self.decisions: list[Stamp] = []
        self.changes_an_army = False
        self.is_torn = False

    def take(self, block: bytes) -> None:
        block = block.strip(disk.PADDING)
        if block and self.header is None:
            text, _, rest = block.partition(b"\n")
            self.header = format.decode_header(text.rstrip(disk.PADDING))
            block = rest.lstrip(disk.PADDING)
        if not block:
            return
        if self.first is None and (first := _decoded(block.partition(b"\n")[0])):
            self.first = first.stamp
        since_decision = 0
        for start, end in _lines_with(b'"won"', block):
            if (line := _decoded(block[start:end])) and line.decides:
                self.decisions.append(line.stamp)
                self.playing_on, since_decision = PlayingOn(), start
        if self.playing_on and self.lacks_scores:
            self.playing_on.take(block[since_decision:])
        self.changes_an_army = self.changes_an_army or b'"armychanged"' in block
        before, _, text = block.rpartition(b"\n")
        last = _decoded(text)
        self.is_torn = last is None
        if last := last or _decoded(before.rstrip(disk.PADDING).rpartition(b"\n")[2]):
            self.last = last.stamp


def _decoded(text: bytes) -> _Line | None:
    with suppress(*format.UNREADABLE):
        return _LINE.decode(text.strip(disk.PADDING))
    return None


def _lines_with(word: bytes, block: bytes) -> Iterator[tuple[int, int]]:
    """Where each such line starts and ends."""
    end = 0
    while (found := block.find(word, end)) >= 0:
        end = block.find(b"\n", found)
        end = len(block) if end < 0 else end
        yield block.rfind(b"\n", 0, found) + 1, end
