"""Each card's kills in a save of formats 1 to 3, whose summaries lack them.

Only the casualties and the lists are played through, which is much quicker than a replay.
"""

import os
from collections.abc import Generator
from contextlib import suppress

import msgspec

from core.errors import Refused
from core.game import events
from core.game.apply import Trail, apply, new_game
from core.game.events import SITS_DOWN, Event, ModelChanged
from core.game.state import Game
from saves.journal import authors, disk, format, summaries
from saves.journal.format import Summary

# No kill, and no author of one, depends on what these leave in the game.
_NO_MATTER = frozenset(
    (
        *(events.Rolled, events.Ordered, events.Ticked, events.Counted, events.Fought),
        *(events.TurnBegan, events.PhaseBegan, events.CardSettled, events.Scored),
    )
)


class _Line(msgspec.Struct, gc=False):
    number: int
    verb: str
    command: str
    events: tuple[Event, ...] = ()
    format: int = 1


_LINES = msgspec.json.Decoder(_Line)


def added_to(summary: Summary, descriptor: int) -> Generator[None, None, Summary]:
    """A save that is not plainly sound is replayed."""
    with suppress(*format.UNREADABLE, LookupError, Refused):
        blocks = disk.blocks(descriptor, 0, os.fstat(descriptor).st_size)
        header, _, rest = next(blocks).partition(b"\n")
        lines = _LINES.decode_lines(rest)
        for block in blocks:
            lines += _LINES.decode_lines(block)
            yield
        game = new_game(format.decode_header(header).setup)
        _play(game, _standing(lines))
        return format.with_cards(summary, game)
    return (yield from summaries.replay(descriptor))


def _standing(lines: list[_Line]) -> list[_Line]:
    done: list[_Line] = []
    undone: list[_Line] = []
    for number, line in enumerate(lines, 1):
        if line.number != number or line.format > 3:
            raise LookupError("it takes a proper reading")
        if line.verb == "undo":
            undone.append(done.pop())
        elif line.verb == "redo":
            done.append(undone.pop())
        elif line.verb != SITS_DOWN:
            done.append(line)
    return done


def _play(game: Game, lines: list[_Line]) -> None:
    unneeded, changes = Trail(), game.changes
    for line in lines:
        for event in authors.with_authors(line, game):
            if type(event) is ModelChanged:
                changes[len(changes)] = event
            elif type(event) not in _NO_MATTER:
                apply(game, event, unneeded)
