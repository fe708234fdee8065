"""Asks the disk to keep what was written, on a thread of its own: an SD card can take seconds."""

import threading
from pathlib import Path

from saves import files


class Syncer:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._wake = threading.Event()
        self._pending = False
        self._closing = False
        self._error: OSError | None = None
        self._thread: threading.Thread | None = None

    def request(self) -> None:
        self._pending = True
        self._wake.set()
        if self._thread is None:
            self._closing = False
            self._thread = threading.Thread(target=self._run, name="sync", daemon=True)
            self._thread.start()

    def close(self) -> None:
        """Returns once everything requested has been synced."""
        if self._thread is not None:
            self._closing = True
            self._wake.set()
            self._thread.join()
            self._thread = None

    def take_error(self) -> OSError | None:
        error, self._error = self._error, None
        return error

    def _run(self) -> None:
        while self._pending or not self._closing:
            self._wake.wait()
            self._wake.clear()
            while self._pending:
                self._pending = False
                self._sync()

    def _sync(self) -> None:
        try:
            files.sync(self._path)
        except FileNotFoundError:
            pass  # The journal notices a missing save for itself, and rescues the game.
        except OSError as error:
            self._error = error
