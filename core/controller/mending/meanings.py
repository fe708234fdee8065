"""A later entry goes on meaning the unit, structure or note that it meant, or cannot stand."""

from collections.abc import Iterator
from contextlib import suppress

from core.controller.actions.notes import note_named
from core.controller.commands import Command, StrikeNote
from core.controller.grammar import changed, grammar_of
from core.errors import Refused
from core.game import events, lookup, structures
from core.game.events import Entry
from core.game.state import Game
from core.text import quoted

_NAMING = (
    events.CardAdded,
    events.CardRemoved,
    events.CardChanged,
    events.ProfileChanged,
    events.DetachmentRenamed,
    events.ArmyChanged,
    events.StructureChanged,
)
_WORDS_FOR_UNITS = ("firer", "over", "owner")


def gives_names(entry: Entry) -> bool:
    return any(isinstance(event, _NAMING) for event in entry.events)


def check_names(command: Command, then: Game, now: Game) -> None:
    """Ids never move, but a name that has gone may be the beginning of another."""
    for name in _names(command):
        meant, means = _named(then, name), _named(now, name)
        if meant and means and means.keys().isdisjoint(meant):
            was, is_now = next(iter(meant.values())), next(iter(means.values()))
            raise Refused(f"{quoted(name)} meant {was}, and would now mean {is_now}")


def _names(command: Command) -> Iterator[str]:
    grammar = grammar_of(type(command))
    for field in (*grammar.names, *_WORDS_FOR_UNITS):
        if isinstance(name := getattr(command, field, None), str) and not lookup.is_id(name):
            yield name
    for clause in getattr(command, grammar.clauses[0]) if grammar.clauses else ():
        yield from _names(clause)


def _named(game: Game, name: str) -> dict[str, str]:
    """The label of each thing that the name means, by its id."""
    with suppress(Refused):
        if side := lookup.side_named(game, name):
            return {side.letter: side.label}
        if found := structures.named(game, name):
            return {each.id: each.label for each in found}
        unit = lookup.find_unit(game, name)
        return {model.id: unit.label for model in unit.models} or {unit.card.id: unit.label}
    return {}


def for_the_same_note(command: StrikeNote, then: Game, now: Game) -> StrikeNote:
    """A note is named by its place, which changes with the notes before it."""
    model, place = note_named(then, command)
    note = model.notes[place]
    notes = now.models[model.id].notes if model.id in now.models else ()
    others = (*model.notes[:place], *model.notes[place + 1 :])
    # One that was itself amended is known by those on either side of it.
    if place >= len(notes) or (*notes[:place], *notes[place + 1 :]) != others:
        if note not in notes:
            raise Refused(f"{model.label} no longer has the note {quoted(note.text)}")
        place = notes.index(note)
    with suppress(Refused):
        if note_named(now, command) == (now.models[model.id], place):
            return command
    return changed(command, model=model.id, place=str(place + 1))
