"""Installing catalogues from set-up, on a thread, so that keys are never held up."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.errors import Refused
from core.text import printable
from saves import files
from saves.catalogues import changes, download, sources
from saves.catalogues.download import Progress
from tui.kit import shapes
from tui.kit.editor import WAYS_OUT
from tui.kit.form import completed
from tui.kit.hints import hint_lines
from tui.kit.lines import Line, paragraph
from tui.screens.menu import Item, Menu

_TITLE = "Install catalogues"
_ABOUT = "A catalogue holds all of a faction's cards, to build an army or to read a typed list."
_STOPPED = "Stopped. Nothing has changed."
_SOURCES = (".zip", ".cat", ".catz")
_WIDEST_BAR = 50
_TIDYING = 2  # At exit an install has so many seconds to clear its draft away.


class _Stopped(Exception):
    pass


class _Install(threading.Thread):
    def __init__(self, folder: Path, source: str | None) -> None:
        super().__init__(name="install", daemon=True)
        self._folder, self.source = folder, source
        self.progress = Progress("Starting")
        self.is_wanted = True
        self.outcome: changes.Outcome | None = None
        self.refusal: Refused | None = None

    def _watch(self, progress: Progress) -> None:
        if not self.is_wanted:
            raise _Stopped
        self.progress = progress

    def run(self) -> None:
        try:
            self.outcome = changes.add(self._folder, self.source, self._watch)
        except Refused as refusal:
            self.refusal = refusal
        except OSError as error:
            self.refusal = files.problem(error.filename or self._folder, error)
        except _Stopped:
            pass


class InstallScreen(Menu):
    """It names files and addresses, so it is not for a club's members."""

    DEFAULT_CSS = """
    InstallScreen > Choices { height: 3; }
    InstallScreen > #notes { height: 1fr; }
    """

    def __init__(self, folder: Path, done: Callable[[], None]) -> None:
        items = [
            Item("Download them", lambda: self._begin(None), "from the author, on GitHub", "d"),
            Item("From a file...", self._ask_path, "a zip, folder, .cat or address", "f"),
        ]
        super().__init__(_TITLE, items)
        self._folder, self._done = folder, done
        self._install: _Install | None = None
        self._drawn: Progress | None = None
        self._typed = ""
        self._trouble: list[str] = []  # This stays until the next try, as it may need copying.

    def _ask_path(self) -> None:
        def accept(text: str) -> None:
            if not text.strip("'\""):
                raise Refused("Type the path of a zip or a folder, or an address.")
            self._typed = text
            self._begin(text.strip("'\""))

        self.ask("From: ", accept, self._typed, partial(completed, suffixes=_SOURCES))

    def _begin(self, source: str | None) -> None:
        self._trouble = []
        self._install = _Install(self._folder, source)
        self._install.start()

    def takes_key(self, key: str) -> bool:
        if self._install is None:
            return super().takes_key(key)
        if key in (*WAYS_OUT, "backspace") or self.keymap.action(key) == "quit":
            # It may be past stopping, so the screen waits to say what came of it.
            self._install.is_wanted = False
        return True

    def pasted(self, text: str) -> None:
        """A file that is dropped on the terminal arrives as its path."""
        if self._install is None:
            if self.question is None:
                self._typed = ""
                self._ask_path()
            super().pasted(text)

    def stale(self) -> bool:
        install = self._install
        return install is not None and (not install.is_alive() or install.progress != self._drawn)

    def catch_up(self) -> None:
        install = self._install
        if install is None or install.is_alive():
            return
        self._install = None
        if install.outcome:
            self._succeed(install.outcome)
        elif install.refusal is None:
            # An install that was still wanted has met a fault, which ends the program.
            self._trouble = [] if install.is_wanted else [_STOPPED]
        else:
            self._trouble = [f"! {install.refusal}"]
            if isinstance(install.refusal, download.NotFetched):
                self._trouble += [
                    "Download this elsewhere, bring the zip, and press f:",
                    printable(install.source or sources.AUTHORS_ARCHIVE),
                ]

    def _succeed(self, outcome: changes.Outcome) -> None:
        self.app.pop_screen()
        self._done()
        self.host.tell(" ".join([outcome.summary, *outcome.notes]))

    def on_unmount(self) -> None:
        if self._install:
            self._install.is_wanted = False
            self._install.join(_TIDYING)

    def show(self) -> None:
        super().show()
        width = self.size.width
        self.choices.display = self._install is None
        if self._install:
            self.notes.lines = self._progress_lines(self._install, width)
            self.key_hints.lines = hint_lines([("Esc|Bksp", "stop")], width)
        elif not self.message:
            self.notes.lines = [
                line
                for text in self._trouble or [_ABOUT]
                for line in paragraph(text, width, tone="alarm" if text.startswith("!") else "")
            ]

    def _progress_lines(self, install: _Install, width: int) -> list[Line]:
        progress = self._drawn = install.progress
        text = progress.text if install.is_wanted else "Stopping"
        bar: Line = ()
        if progress.share is not None:
            cells = min(_WIDEST_BAR, width - 2)
            bar = ((" ", ""), *shapes.race_gauge(progress.share, 1, cells, "good", self.look))
        return [bar, *paragraph(text, width)]
