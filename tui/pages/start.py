"""The start screen, and playing on one's own machine."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from core.army.model import Army
from core.game.events import Setup
from core.text import printable
from saves import folders
from saves.journal import file as journal
from saves.journal.rescue import is_rescue
from saves.journal.summaries import Summaries
from tui.kit.page import Stack
from tui.pages.menu import Item, Menu

MOST_RECENT = 8


class Home:
    """Tells the set-up page where armies and games go on one's own machine."""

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
        from tui.dashboard.page import open_board

        board = open_board(self._stack, save, self._seat)
        self._stack.pop_to(0)
        self._stack.push(board)


class StartPage(Menu):
    leaving = "quit"

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack, "Endphase: keeps the books of a game of NetEpic")
        self._home = Home(stack)
        self._saves = folders.recent_games()[:MOST_RECENT]
        self._summaries = Summaries()
        self.catch_up()

    def stale(self) -> bool:
        return self._summaries.has_news

    def catch_up(self) -> None:
        self._summaries.look_at(self._saves)

    def work(self) -> bool:
        return self._summaries.work()

    def items(self) -> list[Item]:
        games = [self._game(path) for path in self._saves]
        latest = [game._replace(label=f"Continue {game.label}", key="c") for game in games[:1]]
        return [
            *latest,
            Item("New game", self._new, "your armies, from files or paper", "n"),
            Item("Demo", self._demo, "two bundled armies", "d"),
            *games[1:],
        ]

    def _game(self, path: Path) -> Item:
        title, state = self._summaries.caption(path)
        if is_rescue(path):
            state += " (rescue)"
        return Item(title or printable(path.name), partial(self._home.resume, path), state)

    def _new(self) -> None:
        from tui.pages.setup import SetupPage

        self.stack.push(SetupPage(self.stack, self._home))

    def _demo(self) -> None:
        from saves.armies.load import demo_setup

        self._home.begin(demo_setup())
