"""Where armies come from and where a game goes: this machine, or a club."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from core.army.model import Army
from core.game.events import Setup
from saves import files
from saves.journal import file as journal
from tui.screens.sitting import Sitting, open_save


class Venue(Protocol):
    takes_paths: bool  # A club's member may name no file and no address.

    def army_files(self) -> list[tuple[str, Path]]: ...

    def catalogue_folder(self) -> Path:
        """The installed catalogues are here."""

    def scenario_folder(self) -> Path: ...

    def own_folder(self) -> Path:
        """The player's own armies and drafts are kept here. It may not exist yet."""

    def keep_army(self, army: Army) -> str: ...

    def begin(self, setup: Setup) -> Sitting: ...


class Home:
    """Says where armies and games go on one's own machine."""

    takes_paths = True

    def __init__(self, save: Path | None = None, seed: int | None = None, seat: str = "") -> None:
        self._save, self._seed, self._seat = save, seed, seat

    def army_files(self) -> list[tuple[str, Path]]:
        from saves.armies.load import SUFFIXES

        suffixes = (*SUFFIXES, ".txt")
        found: list[Path] = []
        for folder in (Path(), self.own_folder()):
            with suppress(OSError):
                found += sorted(
                    each for each in folder.iterdir() if each.suffix.casefold() in suffixes
                )
        return [(path.name, path) for path in found if os.path.isfile(path)]

    def catalogue_folder(self) -> Path:
        return files.catalogue_folder()

    def scenario_folder(self) -> Path:
        from saves import scenarios

        return scenarios.own_folder()

    def own_folder(self) -> Path:
        return files.home() / "armies"

    def keep_army(self, army: Army) -> str:
        from saves.armies.toml import toml_writer

        stem = "".join(each if each.isalnum() else " " for each in army.name.casefold())
        stem = "-".join(stem[:40].split()) or "army"
        data = toml_writer.write(army).encode()
        return f"Saved as {files.write_numbered(self.own_folder(), stem, '.toml', data)}"

    def begin(self, setup: Setup) -> Sitting:
        return open_save(journal.create(replace(setup, seed=self._seed), self._save), self._seat)
