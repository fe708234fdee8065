"""Splits a terminal's bytes into keys, clicks and pastes, however they are spread over time.

A sequence, a paste or a reply that has begun never times out, as its tail would then be taken for
typing. A terminal sends each in one piece, so the player's next key always comes after its end.
"""

import codecs
import re

from tui.terminal import replies
from tui.terminal.replies import Reply
from tui.terminal.sequences import CONTROLS, Click, Input, Joined, NotEscape, Notice, Paste, meaning

ESCAPE_WAIT = 0.1  # After so many seconds, a lone ESC is the Esc key.
STALL_WAIT = 0.5  # After so many seconds, the player is told why keys do nothing.

STALLED_PASTE = Notice("A paste is still arriving. Wait, or press Esc to drop it.")
DROPPED_PASTE = Notice("The paste never ended, so it was dropped.")
STALLED = Notice("The terminal is still sending something. Press Esc to go on.")
NO_NOTICE = Notice("")

_ESC = "\x1b"
_LONGEST_SEQUENCE = 64
# The odd ones are the old mouse report, the Linux console's F1 to F5, and rxvt's shifted keys.
_WHOLE = re.compile(r"\x1b(\[M...|\[\[.|\[\d+\$|\[(?![M\[])[ -?]*[@-~]|O[ -?]*[@-~])", re.DOTALL)
_WAYS_OUT = b"\x1b\x03\x07"  # These are Esc, Ctrl+C and Ctrl+G.


LONGEST_PASTE = 100_000
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"


class Pasting:
    """Gathers a bracketed paste, however long it takes to arrive."""

    def __init__(self) -> None:
        self._text = bytearray()
        self._unsure = b""  # These last bytes may be the start of a marker.

    @property
    def paste(self) -> Paste:
        return Paste(self._text.decode(errors="ignore"))

    def take(self, data: bytes) -> bytes | None:
        """Gives what follows its end, or None if it goes on."""
        text, ended, rest = (self._unsure + data).partition(PASTE_END)
        if PASTE_START in text:  # The end was lost, and the player has pasted again.
            self._text.clear()
            text = text.rpartition(PASTE_START)[2]
        if not ended:
            text, self._unsure = text[: -len(PASTE_END)], text[-len(PASTE_END) :]
        self._text += text[: LONGEST_PASTE - len(self._text)]
        return rest if ended else None


class Decoder:
    def __init__(self) -> None:
        self._text = codecs.getincrementaldecoder("utf-8")(errors="surrogateescape")
        self._inputs: list[Input] = []
        self._sequence = ""
        self._opening = b""  # These bytes came after an ESC, and may be the start of a reply.
        self._is_late = False  # The wait for more of the sequence or the opening has run out.
        self._is_joined = False  # The next byte comes at the same instant as the last ESC.
        self._is_spent = False  # The last ESC has ended a paste or a reply, and so is not Esc.
        self._inside: Pasting | Reply | None = None
        self._dropped: Pasting | None = None
        self._has_stalled = False

    @property
    def wait(self) -> float | None:
        """After how many quiet seconds to call `time_out`. With None, an idle seat never wakes."""
        if self._is_under_way:
            return None if self._has_stalled else STALL_WAIT
        is_waiting = (self._sequence == _ESC or self._opening) and not self._is_late
        return ESCAPE_WAIT if is_waiting else None

    @property
    def _is_under_way(self) -> bool:
        return bool(self._inside) or len(self._sequence) > 1

    def feed(self, data: bytes) -> list[Input]:
        self._inputs = []
        if isinstance(self._inside, Pasting) and self._has_stalled and not data.strip(_WAYS_OUT):
            data = self._drop(self._inside, data)
        while data:
            if self._inside:
                data = self._take_inside(self._inside, data)
            elif self._opening:
                data = self._take_after_opener(data)
            elif self._sequence == _ESC and data[0] in replies.OPENERS:
                data = self._take_opener(data)
            else:
                (self._extend if self._continues(chr(data[0])) else self._begin)(data[0])
                data = data[1:]
        # While Alt is held, a read can end between a key's two bytes.
        self._is_joined = any(isinstance(each, Joined) and each.keys for each in self._inputs[-1:])
        return self._inputs

    def time_out(self) -> list[Input]:
        if self.wait is None:
            return []
        if self._is_under_way:
            self._has_stalled = True
            return [STALLED_PASTE if isinstance(self._inside, Pasting) else STALLED]
        self._is_late = True
        if self._opening:
            return [Joined()]
        return [] if self._is_spent else ["escape"]

    def _drop(self, pasting: Pasting, keys: bytes) -> bytes:
        """Nobody pastes these keys alone, so the paste's end marker has been lost."""
        self._inside, self._dropped, self._has_stalled = None, pasting, False
        self._inputs.append(DROPPED_PASTE)
        if b"\x03" in keys:
            return b"\x03"
        # A lone ESC may yet be the start of the end marker, which then brings the paste back.
        self._sequence, self._is_late, self._is_spent = _ESC, True, True
        return b""

    def _take_inside(self, inside: Pasting | Reply, data: bytes) -> bytes:
        if (rest := inside.take(data)) is None:
            return b""
        self._finish()
        if isinstance(inside, Pasting):
            self._inputs.append(inside.paste)
        elif inside.ends_at_escape:
            self._start_sequence(is_spent=True)
        return rest

    def _finish(self) -> None:
        if self._has_stalled:
            self._inputs.append(NO_NOTICE)
        self._inside, self._dropped, self._sequence, self._has_stalled = None, None, "", False

    def _take_opener(self, data: bytes) -> bytes:
        self._sequence = ""
        if self._is_late and replies.is_plainly_one(data):
            self._start_reply()
        else:
            if self._is_late:
                self._give(chr(data[0]))
            self._opening = data[:1]
        return data[1:]

    def _take_after_opener(self, data: bytes) -> bytes:
        text, self._opening = self._opening + data, b""
        if not self._is_late:
            if data[0] >= 32 or data[0] in b"\x07\x1b":
                self._start_reply()
            else:
                self._inputs.append(Joined())
        elif replies.is_plainly_one(text):
            self._start_reply()
        elif replies.is_too_short_to_tell(text):
            self._opening = text
            return b""
        return text[1:]

    def _start_reply(self) -> None:
        self._take_back_escape()
        self._inside = Reply()

    def _take_back_escape(self) -> None:
        if self._is_late and not self._is_spent:
            self._inputs.append(NotEscape())

    def _start_sequence(self, is_spent: bool = False) -> None:
        self._sequence, self._is_late, self._is_joined, self._is_spent = _ESC, False, True, is_spent

    def _continues(self, character: str) -> bool:
        if self._sequence == _ESC:
            return character in "[O" or (character == "\\" and self._is_spent)
        if self._sequence.startswith("\x1b[M"):
            return character >= " " or character == "\0"
        # A control key breaks off a sequence, so Ctrl+C always works.
        return bool(self._sequence) and " " <= character <= "~"

    def _begin(self, byte: int) -> None:
        if self._sequence == _ESC and not self._is_late:
            if self._is_joined:
                self._inputs.append(Joined())
            elif not self._is_spent:
                self._inputs.append("escape")
        self._finish()
        for character in self._text.decode(bytes([byte])):
            self._opening = b""
            if character == _ESC:
                self._start_sequence()
            elif character in CONTROLS:
                self._give(CONTROLS[character])
            elif character in replies.SHORT_OPENERS:
                self._opening = replies.SHORT_OPENERS[character]
                self._is_late = self._is_spent = True
            elif " " <= character <= "~" or (character > "\x9f" and not _is_stray(character)):
                self._give(character)

    def _extend(self, byte: int) -> None:
        sequence = self._sequence + chr(byte)
        if sequence != "\x1b\\" and not _WHOLE.fullmatch(sequence):
            # No known sequence has a "!", so one that is too long is dropped when it ends.
            self._sequence = sequence if len(sequence) < _LONGEST_SEQUENCE else "\x1b[!"
            return
        dropped = self._dropped
        self._finish()
        if dropped and sequence == PASTE_END.decode():
            dropped.take(PASTE_END)
            self._inputs += [NO_NOTICE, dropped.paste]
        elif sequence == PASTE_START.decode():
            self._take_back_escape()
            self._inside = Pasting()
        elif (meant := meaning(sequence[1:])) is not None:
            self._take_back_escape()
            if not (self._is_late and _could_enter(meant)):
                self._give(meant)

    def _give(self, meant: Input) -> None:
        last = self._inputs[-1] if self._inputs else None
        if isinstance(last, Joined) and isinstance(meant, str) and meant != "ctrl+c":
            self._inputs[-1] = Joined((*last.keys, meant))
        else:
            self._inputs.append(meant)


def _is_stray(character: str) -> bool:
    """This is how a byte that is not UTF-8 comes out."""
    return "\udc80" <= character <= "\udcff"


def _could_enter(meant: Input) -> bool:
    """A late sequence's ESC has acted as Esc, so the screen that it was meant for may be gone."""
    if isinstance(meant, str):
        return len(meant) == 1 or meant == "enter"
    return isinstance(meant, Click)
