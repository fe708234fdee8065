"""The start screen, and playing on one's own machine."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from core.army.model import Army
from core.errors import Refused
from core.game.events import Setup
from saves import folders
from saves.journal import file as journal
from tui.dashboard.page import open_board
from tui.kit.page import Stack
from tui.pages.menu import Item, Menu

MOST_RECENT = 8


class Home:
    """The venue for a game on this machine, where any file may be named."""

    takes_paths = True

    def __init__(
        self, stack: Stack, save: Path | None = None, seed: int | None = None, seat: str = ""
    ) -> None:
        self._stack, self._save, self._seed, self._seat = stack, save, seed, seat

    def army_files(self) -> list[tuple[str, Path]]:
        from saves.armies.load import SUFFIXES

        found: list[Path] = []
        for folder in (Path(), folders.home() / "armies"):
            with suppress(OSError):
                found += sorted(
                    each for each in folder.iterdir() if each.suffix.casefold() in SUFFIXES
                )
        return [(path.name, path) for path in found if os.path.isfile(path)]

    def keep_army(self, army: Army) -> str:
        from saves.armies import toml_writer

        stem = "".join(each if each.isalnum() else " " for each in army.name.casefold())
        stem = "-".join(stem[:40].split()) or "army"
        data = toml_writer.write(army).encode()
        return f"Saved as {folders.write_numbered(folders.home() / 'armies', stem, '.toml', data)}"

    def begin(self, setup: Setup) -> None:
        self.resume(journal.create(Setup(setup.armies, setup.settings, self._seed), self._save))

    def resume(self, save: Path) -> None:
        board = open_board(self._stack, save, self._seat)
        self._stack.pop_to(0)
        self._stack.push(board)


class StartPage(Menu):
    leaving = "quit"

    def __init__(self, stack: Stack) -> None:
        self._home = Home(stack)
        games = [self._game(path) for path in folders.recent_games()[:MOST_RECENT]]
        latest = [game._replace(label=f"Continue {game.label}", key="c") for game in games[:1]]
        items = [
            *latest,
            Item("New game", self._new, "your armies, from files or paper", "n"),
            Item("Demo", self._demo, "two bundled armies", "d"),
            *games[1:],
        ]
        super().__init__(stack, "Endphase: keeps the books of a game of NetEpic", items)

    def _game(self, path: Path) -> Item:
        try:
            title, state = journal.summary(path)
        except Refused:
            title, state = path.name, "cannot be read"
        return Item(title, partial(self._home.resume, path), state)

    def _new(self) -> None:
        from tui.pages.setup import SetupPage

        self.stack.push(SetupPage(self.stack, self._home))

    def _demo(self) -> None:
        from saves.armies.load import demo_setup

        self._home.begin(demo_setup())
