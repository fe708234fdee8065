"""Textual's terminal driver, made to outlast stray bytes, pastes and a dropped connection."""

import codecs
import os
import re
import select
import time
from contextlib import suppress
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_LONE_ESCAPE = re.compile(r"\x1b(?![\[O])")
_LONGEST_PASTE = 100_000
_PASTE_TIMEOUT = 2.0
_ESCAPE_WAIT = 0.1  # After so many seconds, a lone ESC is the Esc key.
# The Linux console and screen print part of these, or move the cursor. We need none of them.
_UNWANTED = ("\x1b[?2026$p", "\x1b[?2048$p", "\x1b[<u", "\x1b[>25u", "\x1b[?1004h")


class _Output:
    """Writes UTF-8 whatever the locale, and drops what a closed terminal will not take."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._waiting: list[str] = []

    def write(self, text: str) -> None:
        self._waiting.append(text)

    def flush(self) -> None:
        data = "".join(self._waiting).encode(errors="replace")
        self._waiting.clear()
        with suppress(OSError):
            while data:
                select.select([], [self._descriptor], [])
                with suppress(BlockingIOError):
                    data = data[os.write(self._descriptor, data) :]


class SturdyDriver(LinuxDriver):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._file: Any = _Output(2 if os.isatty(2) else 1)
        self._pasted: str | None = None
        self._stop = os.pipe()

    def write(self, data: str) -> None:
        if data not in _UNWANTED:
            super().write(data)

    def disable_input(self) -> None:
        os.write(self._stop[1], b".")
        super().disable_input()
        os.read(self._stop[0], 1)

    def _run_input_thread(self) -> None:
        """Textual would catch a fault here, print it, and exit as if all were well."""
        self.run_input_thread()

    def run_input_thread(self) -> None:
        parser = XTermParser()
        decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        held, last_input = "", 0.0
        while True:
            # Only input can leave something to time out, so an idle seat never wakes.
            waiting = time.monotonic() - last_input < 3 * _ESCAPE_WAIT or self._pasted is not None
            ready = select.select(
                [self.fileno, self._stop[0]], [], [], _ESCAPE_WAIT if waiting else None
            )[0]
            if self._stop[0] in ready:
                return
            if ready:
                try:
                    data = os.read(self.fileno, 4096)
                except OSError:
                    data = b""
                if not data:  # The terminal has gone.
                    self._loop.call_soon_threadsafe(self._app.exit)
                    return
                held, last_input = self._feed(parser, held + decoder.decode(data)), time.monotonic()
            elif self._pasted is not None and time.monotonic() - last_input > _PASTE_TIMEOUT:
                held = self._feed(parser, _PASTE_END)
            elif held == "\x1b" and self._pasted is None:
                held = ""
                self.process_message(events.Key("escape", "\x1b"))
            for event in parser.tick():
                self.process_message(event)

    def _send_keys(self, parser: XTermParser, text: str) -> None:
        """Esc and a quick next key are two keys, where Textual would make them one with Alt."""
        for place, part in enumerate(_LONE_ESCAPE.split(text)):
            if place:
                self.process_message(events.Key("escape", "\x1b"))
            for event in parser.feed(part) if part else ():
                self.process_message(event)

    def _feed(self, parser: XTermParser, text: str) -> str:
        """Takes pastes out first: Textual would read an escape inside one as keys.

        Gives back an ending that may be the start of a paste marker.
        """
        while True:
            marker = _PASTE_START if self._pasted is None else _PASTE_END
            before, found, text = text.partition(marker)
            if not found:
                size = next((n for n in range(5, 0, -1) if before.endswith(marker[:n])), 0)
                before, text = before[: len(before) - size], marker[:size]
            if self._pasted is not None:
                self._pasted = (self._pasted + before)[:_LONGEST_PASTE]
            else:
                self._send_keys(parser, before)
            if not found:
                return text
            if self._pasted is not None:
                self.process_message(events.Paste(self._pasted))
            self._pasted = "" if self._pasted is None else None
