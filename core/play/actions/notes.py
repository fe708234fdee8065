"""Damage that only the players can judge: notes, and declaring a model destroyed."""

import re

from msgspec.structs import replace

from core.army.notation import whole
from core.errors import Refused
from core.game import lookup
from core.game.events import Note, Noted
from core.game.state import Model
from core.play.commands import Command, unquoted
from core.play.resolution import Resolution

LONGEST_NOTE = 200


def _model(resolution: Resolution, command: Command) -> Model:
    return lookup.targets(lookup.find_unit(resolution.game, command.names[0]))[0]


def note(resolution: Resolution, command: Command) -> None:
    model = _model(resolution, command)
    text, repair = command.rest, None
    if found := re.search(r"(?:^|[, ]+)repair (\d+\+?)$|^repair (\d+\+?) ", text, re.IGNORECASE):
        repair = whole(found[1] or found[2], 1, 6)
        text = text[: found.start()] + text[found.end() :]
    text = unquoted(text)
    if not 0 < len(text) <= LONGEST_NOTE:
        raise Refused(f"a note has from 1 to {LONGEST_NOTE} characters")
    resolution.emit(Noted(model.id, (*model.notes, Note(text, repair))))
    resolution.say(f"{model.label}: {text}" + (f" (repaired on {repair}+)" if repair else ""))


def unnote(resolution: Resolution, command: Command) -> None:
    unit = lookup.find_unit(resolution.game, command.names[0])
    model = next((model for model in unit.models if model.notes), None)
    if model is None:
        raise Refused(f"{(unit.whole or unit.models[0]).label} has no notes")
    notes = list(model.notes)
    struck = notes.pop(whole(command.names[1], 1, len(notes)) - 1)
    resolution.emit(Noted(model.id, tuple(notes)))
    resolution.say(f"{model.label}: '{struck.text}' struck out")


def destroy(resolution: Resolution, command: Command) -> None:
    model = _model(resolution, command)
    resolution.change(model, replace(model.condition, status="destroyed"), "declared")
    resolution.say(f"{model.label}: declared destroyed")
