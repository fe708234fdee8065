"""Choosing an army: a file, a bundled one, a paper list, or one to build."""

from __future__ import annotations

import glob
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from core.army.model import Army
from core.rules import factions
from core.text import clean_name
from saves.armies import load
from tui.kit.page import Stack
from tui.pages.menu import Item, Menu
from tui.pages.venue import Venue

if TYPE_CHECKING:
    from saves.armies.battlescribe.catalogue import Catalogue


def take(stack: Stack, venue: Venue, found: Army | Catalogue, done: Callable[[Army], None]) -> None:
    """An army is taken as it is, and a catalogue opens the builder."""
    if isinstance(found, Army):
        done(found)
        return
    from tui.pages.builder import Builder

    below = stack.pages[-1]

    def built(army: Army) -> None:
        below.message = venue.keep_army(army)
        done(army)

    stack.push(Builder(stack, found, built))


class ArmyPicker(Menu):
    searches = True

    def __init__(
        self, stack: Stack, venue: Venue, title: str, done: Callable[[Army], None]
    ) -> None:
        self._venue, self._done = venue, done
        items = [
            *(Item(label, partial(self._open, path)) for label, path in venue.army_files()),
            *(Item(name, partial(self._bundled, name), "bundled") for name in load.BUNDLED),
            Item("A paper list", self._paper, "type its cards in as the game starts"),
        ]
        if venue.takes_paths:
            note = "TOML, roster, catalogue or spreadsheet"
            items.append(Item("Another file...", self._ask_path, note))
        super().__init__(stack, title, items)

    def press(self, key: str) -> None:
        super().press(key)
        if self._venue.takes_paths and (os.sep in self.search.text or self.search.text == "~"):
            self._ask_path(self.search.text)
            self.search.set("")

    def _take(self, found: Army | Catalogue) -> None:
        self.stack.pop()
        take(self.stack, self._venue, found, self._done)

    def _open(self, path: Path) -> None:
        self._take(load.open_file(path))

    def _bundled(self, name: str) -> None:
        self._take(load.bundled(name))

    def _paper(self) -> None:
        def accept(text: str) -> None:
            name = clean_name(text or self.title)
            self._take(Army(name, factions.named(name).name))

        self.ask("Its name (as in 'Tyranids: Kraken', to score as they do): ", accept)

    def _ask_path(self, begun: str = "") -> None:
        def accept(text: str) -> None:
            self._open(Path(os.path.expanduser(text.strip("'\""))))

        self.ask("File: ", accept, begun, _complete)


def _complete(text: str) -> str:
    found = glob.glob(glob.escape(os.path.expanduser(text)) + "*")
    common = os.path.commonprefix(found)  # noqa: RUF071 (completion does go by characters)
    if len(found) == 1 and os.path.isdir(common):
        return common + os.sep
    return common or text
