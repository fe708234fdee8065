"""Splits a terminal's bytes into keys, clicks and pastes, however they are spread over time.

An escape sequence that has begun never times out, as its tail would then be taken for typing.
"""

import codecs
import re

from tui.kit.keys import ESCAPE_AND
from tui.terminal.replies import Replies
from tui.terminal.sequences import CONTROLS, Click, Input, NotEscape, Paste, meaning

ESCAPE_WAIT = 0.1  # After so many seconds, a lone ESC is the Esc key.
PASTE_WAIT = 2.0  # After so many seconds, a paste is taken to have lost its end marker.
LONGEST_PASTE = 100_000

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", b"\x1b[201~"
_LONGEST_SEQUENCE = 64
# The odd ones are the old mouse report, the Linux console's F1 to F5, and rxvt's shifted keys.
_WHOLE = re.compile(r"\x1b(\[M...|\[\[.|\[\d+\$|\[(?![M\[])[ -?]*[@-~]|O[ -?]*[@-~])", re.DOTALL)
_WITH_ALT = re.compile(rb"\x1b[A-NP-Za-z]")


class Decoder:
    def __init__(self) -> None:
        self._text = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._sequence = ""
        self._is_late = False  # The wait for the rest of this sequence has run out.
        self._pasted: bytearray | None = None
        self._replies = Replies()

    @property
    def wait(self) -> float | None:
        """After how many quiet seconds to call `time_out`. With None, an idle seat never wakes."""
        if self._pasted is not None:
            return PASTE_WAIT
        return ESCAPE_WAIT if self._sequence == _ESC and not self._is_late else None

    def feed(self, data: bytes) -> list[Input]:
        return self._replies.without_them(self._split(data))

    def time_out(self) -> list[Input]:
        if self.wait is None:
            return []
        self._is_late = True
        if self._pasted is None:
            return self._replies.without_them(["escape"])
        # The end marker may be what was cut short, and then its tail is still to come.
        size = next((n for n in range(5, 0, -1) if self._pasted.endswith(_PASTE_END[:n])), 0)
        self._sequence = _PASTE_END[:size].decode()
        return [self._end_paste(self._pasted, size)]

    def _split(self, data: bytes) -> list[Input]:
        inputs: list[Input] = []
        if self._pasted is None and not self._sequence and _WITH_ALT.fullmatch(data):
            return [f"{ESCAPE_AND}{chr(data[1])}"]
        for byte in data:
            if self._pasted is not None:
                self._pasted.append(byte)
                if self._pasted.endswith(_PASTE_END):
                    inputs.append(self._end_paste(self._pasted, len(_PASTE_END)))
                elif len(self._pasted) > LONGEST_PASTE + len(_PASTE_END):
                    del self._pasted[LONGEST_PASTE]
            elif self._continues(chr(byte)):
                inputs += self._extend(chr(byte))
            else:
                inputs += self._begin(byte)
        return inputs

    def _continues(self, character: str) -> bool:
        if self._sequence == _ESC:
            return character in "[O"
        if self._sequence.startswith("\x1b[M"):
            return character >= " " or character == "\0"
        # A control key breaks off a sequence, so Ctrl+C always works.
        return bool(self._sequence) and " " <= character <= "~"

    def _begin(self, byte: int) -> list[Input]:
        # Esc and a quick next key are two keys.
        inputs: list[Input] = ["escape"] if self.wait else []
        self._sequence, self._is_late = "", False
        for character in self._text.decode(bytes([byte])):
            if character == _ESC:
                self._sequence = _ESC
            elif character in CONTROLS:
                inputs.append(CONTROLS[character])
            elif character > "\x9f" or " " <= character <= "~":
                inputs.append(character)
        return inputs

    def _extend(self, character: str) -> list[Input]:
        sequence = self._sequence + character
        if not _WHOLE.fullmatch(sequence):
            # No known sequence has a "!", so one that is too long is dropped when it ends.
            self._sequence = sequence if len(sequence) < _LONGEST_SEQUENCE else "\x1b[!"
            return []
        self._sequence = ""
        taken_back: list[Input] = [NotEscape()] if self._is_late else []
        if sequence == _PASTE_START:
            self._pasted = bytearray()
            return taken_back
        meant = meaning(sequence[1:])
        if meant is None:
            return []
        return taken_back if self._is_late and _could_enter(meant) else [*taken_back, meant]

    def _end_paste(self, pasted: bytearray, marker: int) -> Paste:
        self._pasted = None
        return Paste(pasted[: min(len(pasted) - marker, LONGEST_PASTE)].decode(errors="ignore"))


def _could_enter(meant: Input) -> bool:
    """A late sequence's ESC has acted as Esc, so the screen that it was meant for may be gone."""
    if isinstance(meant, str):
        return len(meant) == 1 or meant == "enter"
    return isinstance(meant, Click)
