"""The catalogues that have been installed, on this machine or for a club."""

import re
from pathlib import Path
from typing import NamedTuple

from core.text import clean
from saves import folders

FOLDER_NAME = "catalogues"


class Installed(NamedTuple):
    name: str
    path: Path


def own_folder() -> Path:
    return folders.home() / FOLDER_NAME


def catalogues(folder: Path) -> list[Installed]:
    """In the order of their names, which are read from the tops of the files alone."""
    found = []
    for path in folder.glob("*.cat"):
        try:
            with path.open("rb") as file:
                head = file.read(4000).decode(errors="replace")
        except OSError:
            continue
        name = re.search(r'<catalogue[^>]*? name="([^"]*)"', head)
        found.append(Installed(clean(name[1]) if name else path.stem, path))
    return sorted(found)
