"""The strings with which a terminal answers another program, such as its title or its version.

Each begins with ESC and one character that can also be typed, and ends with BEL or ST.
"""

import re

# These begin OSC, DCS, APC, PM and SOS. Each also has a form of one byte, with no ESC.
OPENERS = b"]P_^X"
SHORT_OPENERS = {chr(base + 64 + byte): bytes([byte]) for byte in OPENERS for base in (0, 0xDC00)}

_KNOWN_BEGINNING = rb"P(>\||!\||[01][$+]r)|\]([lL]|\d{1,4};)|_G"
_WITH_ITS_END = rb".[^\0-\x1f]+(\x07|\x1b\\|\x9c)"
_PLAINLY_ONE = re.compile(_KNOWN_BEGINNING + b"|" + _WITH_ITS_END)
_TOO_SHORT_TO_TELL = re.compile(rb"P([>!]|[01][$+]?)|\]\d{1,4}")
# Any control key but white space breaks a reply off. The byte of ST is also a part of some letters.
_END = re.compile(rb"[\0-\x07\x0e-\x1f]|(?<![\x80-\xc1\xc3-\xff])\x9c")


def is_plainly_one(text: bytes) -> bool:
    """The text starts at the opener. After a pause it may be typing, so it needs this proof."""
    return bool(_PLAINLY_ONE.match(text))


def is_too_short_to_tell(text: bytes) -> bool:
    return bool(_TOO_SHORT_TO_TELL.fullmatch(text))


class Reply:
    """One that has begun."""

    def __init__(self) -> None:
        self._last = b" "
        self.ends_at_escape = False  # That ESC begins an ST, or is the player's way out.

    def take(self, data: bytes) -> bytes | None:
        """Gives what follows its end, or None if it goes on."""
        text, self._last = self._last + data, data[-1:]
        if not (end := _END.search(text, 1)):
            return None
        self.ends_at_escape = end[0] == b"\x1b"
        return text[end.end() if end[0] in b"\x07\x1b\x9c" else end.start() :]
