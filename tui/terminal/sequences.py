"""What a terminal's whole escape sequences mean. One that is not known means nothing."""

import re
import sys
from typing import NamedTuple


class Click(NamedTuple):
    x: int
    y: int


class Wheel(NamedTuple):
    x: int
    y: int
    by: int  # It is 1 for a notch down, and -1 for a notch up.


class Paste(NamedTuple):
    text: str


class NotEscape(NamedTuple):
    """What was last given as Esc has turned out to be the beginning of a sequence."""


class Joined(NamedTuple):
    """ESC and the keys that came with it: Alt with the first, or Esc and quick typing."""

    keys: tuple[str, ...] = ()


class Notice(NamedTuple):
    """Words for the player about the input itself."""

    text: str


# A string is a character, or a key's name.
Input = str | Click | Wheel | Paste | NotEscape | Joined | Notice

CONTROLS = {chr(code): f"ctrl+{chr(code + 96)}" for code in range(1, 27)}
CONTROLS |= {"\b": "backspace", "\x7f": "backspace", "\t": "tab", "\n": "enter", "\r": "enter"}

_LETTERS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_LETTERS |= {"P": "f1", "Q": "f2", "R": "f3", "S": "f4"}
_NUMBERS = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown"}
_NUMBERS |= {7: "home", 8: "end"}
_NUMBERS |= {
    code: f"f{number}"
    for number, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)
}
# The driver asks for a keypad that sends plain digits. Its other codes are digits on one terminal
# and cursor keys on the next, so they type nothing.
_FIXED = {f"O{letter}": "keypad" for letter in "IMXjklmnopqrstuvxy"}
# These are Shift+Tab, End in PuTTY's rxvt mode, and the Linux console's function keys.
_FIXED |= {"[Z": "shift+tab", "Ow": "end"}
_FIXED |= {f"[[{letter}": f"f{number}" for number, letter in enumerate("ABCDE", 1)}

_KEY = re.compile(r"[\[O](\d*)(?::[\d:]*)?(?:;(\d*)(?::(\d*))?)?(?:;[\d:]*)?([A-Z~u])")
_MOUSE = re.compile(r"\[<(\d+);(\d+);(\d+)M")
_MODIFIERS = {2: "alt", 4: "ctrl", 32: "meta", 1: "shift", 8: "super", 16: "hyper"}
_RELEASE = "3"
_HELD_KEYS = 4 | 8 | 16  # These bits of a mouse button are Shift, Alt and Ctrl.


def meaning(sequence: str) -> Input | None:
    """The sequence is given without its ESC."""
    if sequence in _FIXED:
        return _FIXED[sequence]
    if sequence.startswith("[M"):
        # A terminal that lacks mode 1006 reports the mouse as three bytes.
        return _pointer(*(ord(byte) - 32 for byte in sequence[2:]))
    if found := _MOUSE.fullmatch(sequence):
        return _pointer(*map(int, found.groups()))
    if not (found := _KEY.fullmatch(sequence)) or found[3] == _RELEASE:
        return None
    number, bits, last = int(found[1] or 1), max(0, int(found[2] or 1) - 1), found[4]
    held = "".join(f"{name}+" for bit, name in _MODIFIERS.items() if bits & bit)
    if last == "u":
        key = _character(number)
    elif last == "~":
        key = _NUMBERS.get(number)
    else:
        key = _LETTERS.get(last) if number == 1 else None
    return key and held + key


def _character(code: int) -> str | None:
    if code > sys.maxunicode:
        return None
    character = chr(code)
    if character == "\x1b":
        return "escape"
    return character if character.isprintable() else CONTROLS.get(character)


def _pointer(button: int, column: int, row: int) -> Input | None:
    if column < 1 or row < 1:
        return None
    button &= ~_HELD_KEYS
    if button in (64, 65):
        return Wheel(column - 1, row - 1, 1 if button == 65 else -1)
    return Click(column - 1, row - 1) if button == 0 else None
