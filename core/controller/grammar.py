"""Reading a line of the command language into its typed command, and writing one back."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import fields, replace

from core.controller.commands import Command
from core.controller.commands.tokens import Token, as_token, tokens
from core.controller.commands.words import Clauses, Faces, Name, Rest, Word
from core.controller.verbs import VERBS, Verb, verb_of
from core.errors import Refused
from core.text import clean, quoted, tidy, unknown

C = TypeVar("C", bound=Command)

LONGEST_COMMAND = 8000

_SAVE_GOES_ON = re.compile(r"fixed,?|cc|only|[1-9]\+,?", re.IGNORECASE)


class Grammar(NamedTuple):
    names: dict[str, Name]
    words: dict[str, tuple[str, Word | Faces]]  # Each word leads to its field.
    rest: str  # This field, if there is one, takes the rest of the line.
    defaults: dict[str, Any]  # A field that is not here must be given.
    clauses: tuple[str, Clauses] | None = None
    own_words: frozenset[str] = frozenset()  # These are not its clauses'.


@cache
def grammar_of(kind: type[Command]) -> Grammar:
    names: dict[str, Name] = {}
    words: dict[str, tuple[str, Word | Faces]] = {}
    rest, defaults, clauses = "", {}, None
    for field in fields(kind):
        (argument,) = getattr(field.type, "__metadata__", (None,))
        if not field.required:
            defaults[field.name] = field.default
        if isinstance(argument, Name):
            names[field.name] = argument
        elif isinstance(argument, Word):
            words[argument.spelled or field.name] = field.name, argument
        elif isinstance(argument, Faces):
            words[field.name] = field.name, argument
        elif isinstance(argument, Rest):
            rest = field.name
        elif isinstance(argument, Clauses):
            clauses = field.name, argument
    own_words = frozenset((*words, *(clauses[1].words if clauses else ())))
    if clauses:
        # Its own words come first. A clause's 'by' would name the firer a second time.
        inner = {
            key: each for key, each in grammar_of(clauses[1].kind).words.items() if key != "by"
        }
        words = inner | words | dict.fromkeys(clauses[1].words, (clauses[0], Word(str)))
    return Grammar(names, words, rest, defaults, clauses, own_words)


def parse(text: str) -> Command:
    if len(text) > LONGEST_COMMAND:
        raise Refused(f"a command has at most {LONGEST_COMMAND:,} characters")
    line = clean(text)
    if not line:
        raise Refused("no command given: try 'next' or 'wound MODEL'")
    first, *others = tokens(line)
    verb = VERBS.get(first.text.casefold())
    if verb is None:
        raise unknown("command", first.text, VERBS)
    grammar = grammar_of(verb.command)
    names = _take_names(others, grammar)
    values: dict[str, Any] = {}
    if grammar.rest and names and others:
        values[grammar.rest] = line[list(names.values())[-1].end :].strip()
    elif others and not grammar.words:
        raise _usage(verb)
    else:
        values = _gathered(_read_words(others, grammar), verb.command)
    if set(verb.command.__struct_fields__) - {*grammar.defaults, *names, *values}:
        raise _usage(verb)
    for field, token in names.items():
        values[field] = grammar.names[field].read(token.text)
    return verb.command(text=line, **values)


def parse_as(kind: type[C], text: str) -> C:
    """For a caller that wrote the verb itself, and so knows which command this is."""
    command = parse(text)
    if not isinstance(command, kind):
        raise TypeError(f"{text!r} is no {kind.__name__}")
    return command


def _usage(verb: Verb) -> Refused:
    return Refused(f"write it as: {verb.usage}")


def _is_a_word(token: Token, grammar: Grammar) -> bool:
    return not token.quoted and token.text.casefold() in grammar.own_words


def _take_names(given: list[Token], grammar: Grammar) -> dict[str, Token]:
    names = {}
    for field in grammar.names:
        if not given:
            break
        token = given[0]
        if _is_a_word(token, grammar) and field in grammar.defaults:
            break
        if not token.quoted and token.text[0] in '"\u201c':
            raise Refused(f"the quotation mark in {quoted(token.text)} is never closed")
        given.pop(0)
        while grammar.names[field].is_a_phrase and given and not _is_a_word(given[0], grammar):
            token = given[0]._replace(text=f"{token.text} {given.pop(0).text}")
        names[field] = token
    return names


def _read_words(given: list[Token], grammar: Grammar) -> Iterator[tuple[str, str, Any]]:
    """Each word, with its field and its value."""
    left = [token.text for token in reversed(given)]
    while left:
        word = left.pop().casefold()
        if word not in grammar.words:
            advice = " (a name with spaces goes in quotes)" if grammar.names else ""
            raise Refused(f"{unknown('word', word, grammar.words)}{advice}")
        field, argument = grammar.words[word]
        try:
            if isinstance(argument, Faces):
                yield word, field, _read_faces(left, grammar)
            elif argument.alone and (not left or left[-1].casefold() in grammar.words):
                yield word, field, argument.alone
            else:
                yield word, field, _read_value(word, argument, left, grammar)
        except Refused as error:
            raise Refused(f"{word}: {error}") from None


def _gathered(words: Iterable[tuple[str, str, Any]], kind: type[Command]) -> dict[str, Any]:
    """A clause's word holds for the clause that it follows, or for all if it comes before them."""
    values: dict[str, Any] = {}
    for_all: dict[str, Any] = {}
    named: list[tuple[str, dict[str, Any]]] = []
    clauses = grammar_of(kind).clauses
    for word, field, value in words:
        if clauses and field == clauses[0]:
            named.append((value, {}))
            continue
        into = values if field in kind.__struct_fields__ else named[-1][1] if named else for_all
        if field == "answer":
            value = (*into.pop(field, ()), *value)
        if field in into and field != "rolled":
            raise Refused(f"'{word}' is given twice")
        into[field] = value
    if clauses and named:
        values[clauses[0]] = tuple(clauses[1].kind(name, **for_all | own) for name, own in named)
    return values


def _read_faces(left: list[str], grammar: Grammar) -> tuple[int, ...]:
    faces: list[str] = []
    while left and left[-1].casefold() not in grammar.words:
        faces += filter(None, left.pop().split(","))
    if wrong := [face for face in faces if not re.fullmatch(r"[0-9]{1,9}", face)]:
        raise Refused(f"{quoted(wrong[0])} is not the face of a die")
    return tuple(map(int, faces))


def _goes_on_naming(so_far: str, following: str, grammar: Grammar) -> bool:
    is_begun = so_far.casefold() in ("left", "right")
    return is_begun or following.casefold() not in grammar.words


def _read_value(word: str, argument: Word, left: list[str], grammar: Grammar) -> object:
    if argument.read is None:
        return True
    if argument.values == 2:
        if len(left) < 2:
            raise Refused("two numbers must follow it")
        return argument.read(left.pop()), argument.read(left.pop())
    if not left:
        raise Refused("a value must follow it")
    text = left.pop()
    # A save such as '4+, 6+ fixed' needs no quotation marks.
    while word == "save" and left and _SAVE_GOES_ON.fullmatch(left[-1]):
        text += " " + left.pop()
    # Nor does a part such as 'left arm' or 'right front leg'.
    names_a_part = word == "aim" or (word == "at" and not grammar.clauses)
    while names_a_part and left and _goes_on_naming(text, left[-1], grammar):
        text += " " + left.pop()
    return argument.read(text)


def unparse(command: Command) -> str:
    """The text that `parse` would read the command from."""
    return " ".join([verb_of(command).name, *_arguments(command)])


def _as_name(value: object) -> str:
    return as_token(str(tidy(value) if isinstance(value, float) else value))


def _arguments(command: Command) -> list[str]:
    grammar = grammar_of(type(command))

    def is_given(field: str) -> bool:
        if field not in command.__struct_fields__ or (
            grammar.clauses and field == grammar.clauses[0]
        ):
            return False
        return field not in grammar.defaults or getattr(command, field) != grammar.defaults[field]

    parts = [_as_name(getattr(command, field)) for field in grammar.names if is_given(field)]
    for word, (field, argument) in grammar.words.items():
        if not is_given(field):
            continue
        value = getattr(command, field)
        parts.append(word)
        if isinstance(value, tuple):
            parts += map(str, value)
        elif isinstance(argument, Word) and argument.read:
            parts.append(as_token(argument.write(value)))
    if grammar.clauses:
        field, clauses = grammar.clauses
        for place, clause in enumerate(getattr(command, field)):
            parts += [clauses.words[place > 0], *_arguments(clause)]
    if grammar.rest:
        parts.append(getattr(command, grammar.rest))
    return parts


def changed(command: C, **values: Any) -> C:
    """The command with other values, checked and written out as if it had been typed."""
    return parse_as(type(command), unparse(replace(command, **values)))
