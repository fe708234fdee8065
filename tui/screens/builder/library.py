"""The catalogues that a builder can take cards from."""

from contextlib import suppress
from pathlib import Path

from core import factions
from core.army.model import Army
from core.errors import Refused
from core.text import printable
from saves.armies import load
from saves.armies.battlescribe.catalogue import Catalogue
from saves.armies.drafts.stock import Stock
from saves.catalogues import installed
from tui.screens.venue import Venue


class Library:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._opened: dict[str, Stock] = {}

    def paths(self) -> dict[str, Path]:
        """By name: the installed ones, and any others that the army list shows."""
        found = {
            each.name: each.path for each in installed.catalogues(self._venue.catalogue_folder())
        }
        for _, path in self._venue.army_files():
            if path.suffix.casefold() == ".cat":
                with suppress(OSError):
                    found.setdefault(load.title(path), path)
        return found

    def add(self, catalogue: Catalogue) -> Stock:
        return self._opened.setdefault(catalogue.name.casefold(), Stock(catalogue))

    def open(self, path: Path) -> Stock:
        found = load.open_file(path)
        if isinstance(found, Army):
            raise Refused(f"{printable(path.name)} is an army, not a catalogue")
        return self.add(found)

    def of_faction(self, faction: str) -> Stock | None:
        if faction in self._opened:
            return self._opened[faction]
        paths = {name.casefold(): path for name, path in self.paths().items()}
        # A player may have written 'tyranids (kraken)' in the army's file.
        path = paths.get(faction) or paths.get(factions.named(faction).name)
        return self.open(path) if path else None
