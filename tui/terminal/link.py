"""Ends a club seat whose SSH link has gone silent, which sshd alone does late or never.

sshd probes a client only after a whole ClientAliveInterval with no output, so never at a busy
table, and OpenSSH 9.2 lets two intervals pass between probes. So a seat that has heard nothing
for a while adds a question to its next frame, which a terminal answers at once. Failing that, it
holds its output back so that sshd will probe. Only a probe that goes unanswered ends the seat.
"""

import threading
import time
from collections.abc import Callable

from tui.terminal.connection import Traffic, traffic

# These are in seconds.
LONGEST_SILENCE = 50
ASK_AFTER = 15
TERMINAL_WAIT = 3  # The terminal has so long to answer before output is held back.
LONGEST_HOLD = 12  # The configuration of release 1.0 has sshd probe after 10.
PROBE_WAIT = 15  # However late sshd probes, the client has so long to answer.
_SETTLING = 0.5  # By then sshd has passed on our output, or replied to the client.

QUESTION = "\x1b[5n"  # The answer, ESC [ 0 n, is no key.


class Silence:
    """What has happened since the client was last heard from, and what follows from it."""

    def __init__(self, now: float, seen: Traffic) -> None:
        self._seen = seen
        self._looked = self._heard = self._wrote = now
        self._asked: float | None = None
        self._probed: float | None = None
        self._sshd_probes = True

    def look(self, now: float, seen: Traffic) -> None:
        was_quiet = self._looked - max(self._wrote, self._heard) > _SETTLING
        if seen.received != self._seen.received:
            self._heard, self._asked, self._probed = now, None, None
        elif self._probed is None and was_quiet and seen.sent > self._seen.sent:
            self._probed, self._sshd_probes = now, True
        elif self._probed is None and self._held_for(now) > LONGEST_HOLD:
            self._sshd_probes = False
        self._seen, self._looked = seen, now

    def write(self, now: float) -> str:
        """Notes that output is going out. Gives what should go with it."""
        self._wrote = now
        if self._asked is None and now - self._heard >= ASK_AFTER:
            self._asked = now
            return QUESTION
        return ""

    def _held_for(self, now: float) -> float:
        return 0 if self._asked is None else now - self._asked - TERMINAL_WAIT

    def holds_output(self, now: float) -> bool:
        return self._sshd_probes and self._held_for(now) > 0

    def is_lost(self, now: float) -> bool:
        if self._probed is None:
            return False
        return now - self._heard >= LONGEST_SILENCE and now - self._probed >= PROBE_WAIT


class Link:
    """Watches a connection from a thread of its own, as a full terminal stops all the others."""

    def __init__(self, connection: str, seen: Traffic, hang_up: Callable[[], None]) -> None:
        self.is_lost = False
        self._connection = connection
        self._hang_up = hang_up
        self._silence = Silence(time.monotonic(), seen)
        self._changed = threading.Condition()
        self._is_watched = True
        threading.Thread(target=self._watch, name="link", daemon=True).start()

    @classmethod
    def watch(cls, connection: str, hang_up: Callable[[], None]) -> "Link | None":
        seen = traffic(connection)
        return cls(connection, seen, hang_up) if seen else None

    def wait_to_write(self) -> str:
        """Returns when output may go, with what should go after it."""
        with self._changed:
            self._changed.wait_for(lambda: not self._holds_output())
            return self._silence.write(time.monotonic()) if self._is_watched else ""

    def stop(self) -> None:
        with self._changed:
            self._is_watched = False
            self._changed.notify_all()

    def _holds_output(self) -> bool:
        return self._is_watched and self._silence.holds_output(time.monotonic())

    def _watch(self) -> None:
        while self._is_watched and not self.is_lost and (seen := traffic(self._connection)):
            with self._changed:
                self._silence.look(time.monotonic(), seen)
                self.is_lost = self._silence.is_lost(time.monotonic())
                self._changed.notify_all()
            time.sleep(0.1 if self._holds_output() else 1)
        self.stop()
        if self.is_lost:
            self._hang_up()
