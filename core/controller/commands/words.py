"""The kinds of argument that a command's fields can be. Each says how its text is read."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NamedTuple

from core.army.model import Save
from core.notation.fields import read_save, save_text, whole
from core.rules.modifiers import NEVER

Reader = Callable[[str], Any]


class Name(NamedTuple):
    """An argument that is known by its place, straight after the verb."""

    read: Reader = str
    is_a_phrase: bool = False  # It runs on to the next of the command's words, with no quotes.


class Word(NamedTuple):
    """An argument that is known by a word, and the values that follow it. A flag has none."""

    read: Reader | None = None
    values: int = 1
    spelled: str = ""  # It is the field's name, unless this gives another.
    alone: str = ""  # With this, the value may be left out, and is then this.
    write: Callable[[Any], str] = str


class Faces(NamedTuple):
    """The word `dice`, and any number of faces."""


class Clauses(NamedTuple):
    """Any number of commands within this one, each begun by one of these words and a name."""

    kind: Any
    words: tuple[str, str]  # The first clause takes the first, and the others the second.


class Rest(NamedTuple):
    """The rest of the line, exactly as it was typed."""


def number(least: int, most: int) -> Reader:
    return partial(whole, least=least, most=most)


def _given_save(text: str) -> Save:
    """Both 'none' and '7' take a model's save away."""
    if text.rstrip("+") == str(NEVER):
        return Save()
    return read_save(text) or Save()


Named = Annotated[str, Name()]
MaybeNamed = Annotated[str | None, Name()]
Phrase = Annotated[str, Name(is_a_phrase=True)]
Flag = Annotated[bool, Word()]
Text = Annotated[str, Rest()]
GivenSave = Annotated[Save | None, Word(_given_save, write=save_text)]
