"""The command language: what can be said, and how a line of it is read."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from core.army.model import MOST_PENETRATING, Save, Value
from core.army.notation import read_save, save_text, whole, wound_die
from core.errors import Refused
from core.rules.shooting import NEVER
from core.text import choose, clean, quoted, unknown

MOST_SHOTS = 500
LONGEST_COMMAND = 8000


class Command(Value, frozen=True):
    verb: str
    text: str = ""
    names: tuple[str, ...] = ()
    rest: str = ""  # free text, exactly as it was typed
    dice: tuple[int, ...] | None = None
    # The attack.
    pen: int | None = None
    wounds: int | None = None
    slay: bool = False
    ethereal: bool = False
    noregen: bool = False
    save: Save | None = None
    times: int = 1
    medic: bool = False
    mechanic: bool = False
    # A volley.
    by: str | None = None  # the firer, or for `lost` the margin
    weapon: str | None = None
    firing: int | None = None
    shots: int | None = None
    hit: int | None = None
    bp: int | None = None
    mod: int = 0
    tsm: int | None = None
    spread: int = 1
    cover: bool = False
    hardcover: bool = False
    snap: bool = False
    side: bool = False
    rear: bool = False
    # A fight: one value for each model.
    extra: tuple[int, int] | None = None
    mods: tuple[int, int] = (0, 0)
    fear: str = ""
    leader: str = ""
    # Results that the players have already read.
    markers: int | None = None
    hits: int | None = None
    failed: int | None = None
    healed: int | None = None
    raised: int | None = None
    repaired: int | None = None
    passes: bool = False
    fails: bool = False
    need: int | None = None


class Verb(NamedTuple):
    usage: str
    meaning: str
    names: tuple[int, int] = (0, 0)  # how few and how many come first
    words: str = ""
    free_text: bool = False
    correction: bool = False


_ATTACK = "pen slay ethereal noregen wounds save mechanic dice"
_AIM = "by weapon firing shots hit bp mod tsm spread cover hardcover snap side rear medic"
_TEST = "passes fails need dice"

VERBS = {
    "next": Verb("next", "The next phase."),
    "goto": Verb("goto PHASE", "Forward to a later phase of this turn.", (1, 1)),
    "wound": Verb(
        "wound MODEL [pen X] [slay] [ethereal] [dice D...]",
        "The model failed one save.",
        (1, 1),
        f"{_ATTACK} markers times",
    ),
    "shoot": Verb(
        "shoot MODEL shots N hit T [mod M] [tsm M] [pen X] [dice D...]",
        "A volley at the model.",
        (1, 1),
        f"{_AIM} {_ATTACK} hits failed",
    ),
    "fight": Verb(
        "fight MODEL MODEL [extra A B] [dice D...]",
        "One close combat.",
        (2, 2),
        "extra mods fear leader noregen dice",
    ),
    "lost": Verb(
        "lost MODEL by N",
        "It lost a close combat by N.",
        (1, 1),
        "by noregen wounds save mechanic dice",
    ),
    "regen": Verb(
        "regen [MODEL] [healed N] [dice D...]", "Regeneration rolls.", (0, 1), "healed dice"
    ),
    "shields": Verb(
        "shields [MODEL] [raised N] [dice D...]", "Void shield rolls.", (0, 1), "raised dice"
    ),
    "repair": Verb(
        "repair [MODEL] [repaired N] [dice D...]", "Repair rolls.", (0, 1), "repaired dice"
    ),
    "morale": Verb(
        "morale [UNIT] [passes|fails] [need N]", "Morale or Hive Mind tests.", (0, 1), _TEST
    ),
    "rally": Verb("rally [UNIT] [passes|fails] [need N]", "Tests to rally.", (0, 1), _TEST),
    "order": Verb("order UNIT ORDER", "first-fire, advance, charge, fall-back or none.", (2, 2)),
    "fired": Verb("fired UNIT [no]", "It has fired this turn, or has not.", (1, 2)),
    "initiative": Verb("initiative [a|b] [dice A B]", "Roll for it, or say who.", (0, 1), "dice"),
    "objectives": Verb("objectives A B", "How many each army holds now.", (2, 2)),
    "vp": Verb("vp a|b N REASON", "Add or take VP by hand.", (2, 2), free_text=True),
    "note": Verb("note MODEL TEXT [repair N]", "Note damage.", (1, 1), free_text=True),
    "unnote": Verb("unnote MODEL N", "Strike out its Nth note.", (2, 2)),
    "destroy": Verb("destroy MODEL", "Declare it destroyed.", (1, 1)),
    "mode": Verb("mode table|program", "Who rolls in the dashboard.", (1, 1)),
    "set": Verb(
        "set [UNIT] WHAT VALUE", "Correct a number.", (1, 1), free_text=True, correction=True
    ),
    "revive": Verb("revive MODEL", "Bring back a destroyed model.", (1, 1), correction=True),
    "add": Verb(
        "add a|b NAME COUNT BREAK VP", "Add a card.", (1, 1), free_text=True, correction=True
    ),
    "rename": Verb("rename UNIT NAME", "Rename it.", (1, 1), free_text=True, correction=True),
    "undo": Verb("undo", "Take back the last command."),
    "redo": Verb("redo", "Put it back, with the same dice."),
}


def _number(least: int, most: int) -> Callable[[str], int]:
    return partial(whole, least=least, most=most)


_WHO = partial(choose, "model", choices=("first", "second", "both"))
_VALUES: dict[str, Callable[[str], Any]] = {
    "pen": _number(0, MOST_PENETRATING),
    "wounds": wound_die,
    "save": lambda text: (text.rstrip("+") != str(NEVER) and read_save(text)) or Save(),
    "times": _number(1, MOST_SHOTS),
    "by": str,
    "weapon": str,
    "firing": _number(1, MOST_SHOTS),
    "shots": _number(1, MOST_SHOTS),
    "hit": _number(1, 20),
    "bp": _number(1, 999),
    "mod": _number(-20, 20),
    "tsm": _number(-20, 0),
    "spread": _number(1, MOST_SHOTS),
    "extra": _number(0, 30),
    "mods": _number(-99, 99),
    "fear": _WHO,
    "leader": _WHO,
    "markers": _number(1, 999),
    "hits": _number(0, MOST_SHOTS),
    "failed": _number(0, MOST_SHOTS),
    "healed": _number(0, 999_999),
    "raised": _number(0, 99),
    "repaired": _number(0, 99),
    "need": _number(1, 6),
}
_PAIRS = ("extra", "mods")
# A quotation mark opens a name only at the start of a word, so "Kreuger's" needs none.
_TOKEN = re.compile(r"""["\u201c]([^"\u201d]*)["\u201d]|['\u2018](.*?)['\u2019](?= |$)|(\S+)""")
_SAVE_GOES_ON = re.compile(r"fixed,?|cc|only|[1-9]\+,?", re.IGNORECASE)


class Token(NamedTuple):
    text: str
    quoted: bool
    end: int


def tokens(line: str) -> list[Token]:
    return [
        Token(match[match.lastindex or 0], match[3] is None, match.end())
        for match in _TOKEN.finditer(line)
    ]


def parse(text: str) -> Command:
    if len(text) > LONGEST_COMMAND:
        raise Refused(f"a command has at most {LONGEST_COMMAND:,} characters")
    line = clean(text)
    if not line:
        raise Refused("no command given: try 'next' or 'wound MODEL'")
    first, *others = tokens(line)
    name = first.text.casefold()
    if name not in VERBS:
        raise unknown("command", first.text, VERBS)
    verb = VERBS[name]
    words = verb.words.split()
    least, most = verb.names
    names: list[Token] = []
    while others and len(names) < most:
        if len(names) >= least and not others[0].quoted and others[0].text.casefold() in words:
            break
        names.append(others.pop(0))
        if not names[-1].quoted and names[-1].text[0] in '"\u201c':
            raise Refused(f"the quotation mark in {quoted(names[-1].text)} is never closed")
    rest = line[names[-1].end :].strip() if names and verb.free_text else ""
    if len(names) < least or (verb.free_text and not rest) or (others and not words and not rest):
        raise Refused(f"write it as: {verb.usage}")
    fields = {} if verb.free_text else _read_words(others, words)
    return Command(name, line, tuple(token.text for token in names), rest, **fields)


def _read_words(given: list[Token], words: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    left = [token.text for token in reversed(given)]
    while left:
        word = left.pop().casefold()
        if word not in words:
            raise Refused(f"{unknown('word', word, words)} (a name with spaces goes in quotes)")
        if word in fields:
            raise Refused(f"'{word}' is given twice")
        try:
            fields[word] = _read_value(word, left, words)
        except Refused as error:
            raise Refused(f"{word}: {error}") from None
    return fields


def _read_value(word: str, left: list[str], words: list[str]) -> object:
    if word == "dice":
        faces: list[str] = []
        while left and left[-1].casefold() not in words:
            faces += filter(None, left.pop().split(","))
        if wrong := [face for face in faces if not re.fullmatch(r"[0-9]{1,9}", face)]:
            raise Refused(f"{quoted(wrong[0])} is not the face of a die")
        return tuple(map(int, faces))
    if word not in _VALUES:
        return True
    if len(left) < (2 if word in _PAIRS else 1):
        raise Refused("two numbers must follow it" if word in _PAIRS else "a value must follow it")
    text = left.pop()
    if word in _PAIRS:
        return _VALUES[word](text), _VALUES[word](left.pop())
    while word == "save" and left and _SAVE_GOES_ON.fullmatch(left[-1]):
        text += " " + left.pop()
    return _VALUES[word](text)


def unquoted(text: str) -> str:
    """Free text, without the quotation marks that a player may have put round all of it."""
    found = tokens(text)
    return found[0].text if len(found) == 1 else text


def unparse(command: Command) -> str:
    """A command that has words, as the text that `parse` would read it from."""
    parts = [command.verb, *map(_as_token, command.names)]
    blank = Command(command.verb)
    for word in VERBS[command.verb].words.split():
        if (value := getattr(command, word)) == getattr(blank, word):
            continue
        parts.append(word)
        if isinstance(value, tuple):
            parts += map(str, value)
        elif isinstance(value, Save):
            parts.append(_as_token(save_text(value)))
        elif value is not True:
            parts.append(f"D{value}" if word == "wounds" else _as_token(str(value)))
    return " ".join(parts)


def _as_token(text: str) -> str:
    return text if " " not in text else f"'{text}'" if '"' in text else f'"{text}"'
