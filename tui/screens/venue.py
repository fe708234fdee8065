"""Where armies come from and where a game goes: this machine, or a club."""

from pathlib import Path
from typing import Protocol

from core.army.model import Army
from core.game.events import Setup


class Venue(Protocol):
    takes_paths: bool  # A club's member may name no file and no address.

    def army_files(self) -> list[tuple[str, Path]]: ...

    def catalogue_folder(self) -> Path:
        """The installed catalogues are here."""

    def scenario_folder(self) -> Path: ...

    def own_folder(self) -> Path:
        """The player's own armies and drafts are kept here. It may not exist yet."""

    def keep_army(self, army: Army) -> str: ...

    def begin(self, setup: Setup) -> None: ...
