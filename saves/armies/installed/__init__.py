"""The catalogues that have been installed, on this machine or for a club."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.errors import Refused
from saves import files
from saves.armies.installed import heading, staging

FOLDER_NAME = "catalogues"


class Installed(NamedTuple):
    name: str
    path: Path


def own_folder() -> Path:
    return files.home() / FOLDER_NAME


def catalogues(folder: Path) -> list[Installed]:
    """In the order of their names, which are read from the tops of the files alone."""
    # Whoever cannot finish it, as a club's member cannot, still finds every file whole.
    with suppress(OSError, Refused):
        staging.finish_interrupted(folder)
    found = heading.in_folder(folder, ".cat")
    listed = (Installed(top.name, path) for path, top in found.items())
    return sorted(listed, key=lambda each: (each.name.casefold(), each.path))
