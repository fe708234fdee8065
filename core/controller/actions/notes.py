"""Damage that only the players can judge: notes, and declaring a model destroyed."""

import re

from msgspec.structs import replace

from core.controller.commands import AddNote, Destroy, StrikeNote
from core.controller.commands.tokens import unquoted
from core.controller.resolution import Resolution
from core.errors import Refused
from core.game import lookup
from core.game.events import Note, Noted
from core.game.state import Game, Model
from core.notation.fields import whole

LONGEST_NOTE = 200


def note(resolution: Resolution, command: AddNote) -> None:
    model = lookup.targets(lookup.find_unit(resolution.game, command.model))[0]
    text, repair = command.note, None
    if found := re.search(r"(?:^|[, ]+)repair (\d+\+?)$|^repair (\d+\+?) ", text, re.IGNORECASE):
        repair = whole(found[1] or found[2], 1, 6)
        text = text[: found.start()] + text[found.end() :]
    text = unquoted(text)
    if not 0 < len(text) <= LONGEST_NOTE:
        raise Refused(f"a note has from 1 to {LONGEST_NOTE} characters")
    resolution.emit(Noted(model.id, (*model.notes, Note(text, repair))))
    resolution.begin(model.who)
    resolution.add(f"{text}" + (f" (repaired on {repair}+)" if repair else ""))


def note_named(game: Game, command: StrikeNote) -> tuple[Model, int]:
    """The model, and the note's index among its notes."""
    unit = lookup.find_unit(game, command.model)
    model = next((model for model in unit.models if model.notes), None)
    if model is None:
        raise Refused(f"{unit.label} has no notes")
    return model, whole(command.place, 1, len(model.notes)) - 1


def unnote(resolution: Resolution, command: StrikeNote) -> None:
    model, place = note_named(resolution.game, command)
    notes = list(model.notes)
    struck = notes.pop(place)
    resolution.emit(Noted(model.id, tuple(notes)))
    resolution.begin(model.who)
    resolution.add(f"'{struck.text}' struck out")


def destroy(resolution: Resolution, command: Destroy) -> None:
    unit = lookup.find_unit(resolution.game, command.model)
    # A model in reserve cannot be attacked, but it can be lost on its way.
    model = lookup.struck(unit.models) or lookup.targets(unit)[0]
    resolution.killing_tsm = None if command.explodes else 0
    resolution.change(model, replace(model.condition, status="destroyed"), "declared")
    resolution.begin(model.who)
    resolution.add("declared destroyed", is_a_loss=True)
