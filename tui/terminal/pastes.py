"""Gathers a bracketed paste, however long it takes to arrive."""

from tui.terminal.sequences import Paste

LONGEST_PASTE = 100_000
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"


class Pasting:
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
