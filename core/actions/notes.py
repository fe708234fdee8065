"""Damage that only the players can judge: notes, and declaring a model destroyed."""

import re

from msgspec.structs import replace

from core import naming
from core.commands import Command, unquoted
from core.errors import Refused
from core.events import Note, Noted
from core.game import Model
from core.notation import whole
from core.ruling import Ruling

LONGEST_NOTE = 200


def _model(ruling: Ruling, command: Command) -> Model:
    return naming.targets(naming.find_unit(ruling.game, command.names[0]))[0]


def note(ruling: Ruling, command: Command) -> None:
    model = _model(ruling, command)
    text, repair = command.rest, None
    if found := re.search(r"(?:^|[, ]+)repair (\d+\+?)$|^repair (\d+\+?) ", text, re.IGNORECASE):
        repair = whole(found[1] or found[2], 1, 6)
        text = text[: found.start()] + text[found.end() :]
    text = unquoted(text)
    if not 0 < len(text) <= LONGEST_NOTE:
        raise Refused(f"a note has from 1 to {LONGEST_NOTE} characters")
    ruling.emit(Noted(model.id, (*model.notes, Note(text, repair))))
    ruling.say(f"{model.label}: {text}" + (f" (repaired on {repair}+)" if repair else ""))


def unnote(ruling: Ruling, command: Command) -> None:
    unit = naming.find_unit(ruling.game, command.names[0])
    model = next((model for model in unit.models if model.notes), None)
    if model is None:
        raise Refused(f"{(unit.whole or unit.models[0]).label} has no notes")
    notes = list(model.notes)
    struck = notes.pop(whole(command.names[1], 1, len(notes)) - 1)
    ruling.emit(Noted(model.id, tuple(notes)))
    ruling.say(f"{model.label}: '{struck.text}' struck out")


def destroy(ruling: Ruling, command: Command) -> None:
    model = _model(ruling, command)
    ruling.change(model, replace(model.condition, status="destroyed"), "declared")
    ruling.say(f"{model.label}: declared destroyed")
