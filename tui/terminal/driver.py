"""Textual's terminal driver, made to outlast stray bytes, a stop and a dropped connection."""

import os
import select
import signal
import termios
from contextlib import suppress
from typing import Any

from textual import events
from textual.drivers.linux_driver import LinuxDriver
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.message import Message

from tui.terminal.decoder import Decoder
from tui.terminal.sequences import Click, Input, Paste, Wheel

# Only clicks and the wheel are reported. Motion would keep an idle link busy.
_MOUSE_ON, _MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1000l\x1b[?1006l"
# These ask for the other screen, no cursor, bracketed paste and no wrapping.
_SCREEN_MODES = "\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?7l"
_PLAIN_KEYPAD = "\x1b>"  # Another program may have left the keypad sending codes for its digits.
_SAME_INSTANT = 0.01  # No hand presses Esc and another key within so many seconds.
# The Linux console and screen print part of these, or move the cursor. We need none of them.
_UNWANTED = ("\x1b[?2026$p", "\x1b[?2048$p", "\x1b[<u", "\x1b[>25u", "\x1b[?1004h", "\x1b]22;")


class Arrived(Message):
    """All that one read of the terminal held."""

    def __init__(self, inputs: list[Input]) -> None:
        super().__init__()
        self.inputs = inputs


class Continued(Message):
    """The process was stopped, and a shell may have written over the screen."""


def event_for(meant: str | Click | Wheel | Paste) -> events.Event:
    """The event that Textual's own parser would have made."""
    match meant:
        case str():
            is_character = len(meant) == 1
            return (
                events.Key(_character_to_key(meant), meant)
                if is_character
                else events.Key(meant, None)
            )
        case Paste(text):
            return events.Paste(text)
        case Click(x, y):
            return events.Click(None, x, y, 0, 0, 1, False, False, False)
        case Wheel(x, y, by):
            turn = events.MouseScrollDown if by > 0 else events.MouseScrollUp
            return turn(None, x, y, 0, 0, 0, False, False, False)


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
        self._decoder = Decoder()
        self._raw_modes: list[Any] | None = None  # It is None unless the app has the terminal.
        self._stop = os.pipe()
        # A handler of the loop's own also has it wake for any signal that lands on another thread.
        self._loop.add_signal_handler(signal.SIGCONT, self._take_terminal_back)

    def write(self, data: str) -> None:
        if not data.startswith(_UNWANTED):
            super().write(data)

    def _enable_mouse_support(self) -> None:
        if self._mouse:
            self.write(_MOUSE_ON)

    def _disable_mouse_support(self) -> None:
        if self._mouse:
            self.write(_MOUSE_OFF)

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.write(_PLAIN_KEYPAD)
        with suppress(termios.error):
            self._raw_modes = termios.tcgetattr(self.fileno)

    def stop_application_mode(self) -> None:
        self._raw_modes = None
        super().stop_application_mode()

    def _sigtstp_application(self, *_: object) -> None:
        # A handler can run in the middle of a write, so the work is left to the event loop.
        if self._raw_modes:
            self._loop.call_soon_threadsafe(self._suspend)

    def _suspend(self) -> None:
        if not self._raw_modes:
            return
        self.suspend_application_mode()
        signal.raise_signal(signal.SIGSTOP)
        with suppress(termios.error):
            termios.tcdrain(self.fileno)  # After `bg`, this stops the process again until `fg`.
        self.resume_application_mode()

    def _take_terminal_back(self) -> None:
        """Textual would start afresh, and take the raw modes for those to restore at exit."""
        if not self._raw_modes:
            return
        with suppress(termios.error):
            termios.tcsetattr(self.fileno, termios.TCSANOW, self._raw_modes)
        self.write(_SCREEN_MODES + _PLAIN_KEYPAD)
        self._enable_mouse_support()
        size = Size(*self._get_terminal_size())  # A stopped job is not told of a resize.
        self._app.post_message(events.Resize(size, size))
        self._app.post_message(Continued())

    def disable_input(self) -> None:
        os.write(self._stop[1], b".")
        super().disable_input()
        os.read(self._stop[0], 1)

    def _run_input_thread(self) -> None:
        """Textual would catch a fault here, print it, and exit as if all were well."""
        self.run_input_thread()

    def run_input_thread(self) -> None:
        while True:
            ready = select.select([self.fileno, self._stop[0]], [], [], self._decoder.wait)[0]
            if self._stop[0] in ready:
                return
            if not ready:
                inputs = self._decoder.time_out()
            elif data := self._read():
                inputs = self._decoder.feed(data)
            else:  # The terminal has gone.
                self._loop.call_soon_threadsafe(self._app.exit)
                return
            if inputs:
                self._app.post_message(Arrived(inputs))

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 4096)
            if data.endswith(b"\x1b") and select.select([self.fileno], [], [], _SAME_INSTANT)[0]:
                data += os.read(self.fileno, 4096)
            return data
        except OSError:
            return b""
