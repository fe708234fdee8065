"""Formats 1 to 3 did not record who did what. This supplies it where an entry leaves no doubt."""

from collections.abc import Iterator
from typing import Protocol

from msgspec.structs import replace

from core.errors import Refused
from core.game import kills, lookup
from core.game.events import Boarded, Event, Fought, ModelChanged, Note, Noted, Ticked
from core.game.state import Game
from saves.journal.format import Line

_VERBS = frozenset(("shoot", "wound", "locate", "fight", "melee", "strike", "repel", "bail"))
_TELLING = frozenset((Boarded, Fought, Noted, Ticked))  # Only these or a firer can show an author.


class Deed(Protocol):
    """As much of an entry as can tell who did it."""

    @property
    def verb(self) -> str: ...

    @property
    def command(self) -> str: ...

    @property
    def events(self) -> tuple[Event, ...]: ...


def migrate_entry(line: Line, game: Game) -> Line:
    events = with_authors(line, game)
    return line if events is line.events else replace(line, events=events)


def with_authors(line: Deed, game: Game) -> tuple[Event, ...]:
    """`game` is as it stands before the entry."""
    if line.verb not in _VERBS:
        return line.events
    if _TELLING.isdisjoint(map(type, line.events)) and " by " not in line.command.casefold():
        return line.events
    return tuple(_credited(line, game))


def _credited(line: Deed, game: Game) -> Iterator[Event]:
    # Of two units that are at each other, each is the author of what the other suffers.
    parties = _parties(line, game)
    notes: dict[str, tuple[Note, ...]] = {}
    for event in line.events:
        if isinstance(event, Fought):
            parties = [game.models[key].card.id for key in event.models]
        elif isinstance(event, ModelChanged) and event.cause in ("attack", "combat"):
            if author := _enemy(parties, event.model):
                event = replace(event, by=author)
        elif isinstance(event, Noted):
            earlier = notes.get(event.model, game.models[event.model].notes)
            notes[event.model] = _signed(earlier, event.notes, _enemy(parties, event.model))
            event = replace(event, notes=notes[event.model])
        yield event


def _enemy(cards: list[str], model: str) -> str:
    """An id begins with its side's letter."""
    return next((card for card in cards if card and card[0] != model[0]), kills.NOBODY)


def _parties(line: Deed, game: Game) -> list[str]:
    for event in line.events:
        match event:
            case Ticked(what="struck" | "repelled") if ">" in event.subject:
                return [game.models[key].card.id for key in event.subject.split(">")]
            case Boarded() if line.verb == "bail" and (
                wreck := game.models[event.models[0]].aboard
            ):
                return [kills.Tally(game).killer(wreck.id)]
    if line.verb == "shoot" and (firer := _firer(line.command, game)):
        return [firer]
    return [_maker_of_located_hits(line, game)]


def _firer(command: str, game: Game) -> str:
    if " by " not in command.casefold():
        return kills.NOBODY
    from core.controller.commands import Shoot
    from core.controller.grammar import parse_as

    try:
        firer = parse_as(Shoot, command).firer
        return lookup.find_unit(game, firer).card.id if firer else kills.NOBODY
    except (Refused, TypeError):
        return kills.NOBODY


def _maker_of_located_hits(line: Deed, game: Game) -> str:
    """Only `locate` is sure to be about the hits that waited, and about no others."""
    if line.verb != "locate":
        return kills.NOBODY
    noted = (game.models[event.model] for event in line.events if isinstance(event, Noted))
    waiting = (note.waiting for model in noted for note in model.notes if note.waiting)
    return next((each.by for each in waiting), kills.NOBODY)


def _signed(earlier: tuple[Note, ...], notes: tuple[Note, ...], author: str) -> tuple[Note, ...]:
    """A new note comes last, and hits are located from the first. The rest keep their makers."""
    makers = [note.waiting.by for note in earlier if note.waiting]
    count = sum(note.waiting is not None for note in notes)
    if count > len(makers):
        makers += [author] * (count - len(makers))
    left = iter(makers[len(makers) - count :])
    return tuple(
        replace(note, waiting=replace(note.waiting, by=next(left))) if note.waiting else note
        for note in notes
    )
