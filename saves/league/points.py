"""What a result is worth, and the file in which a club says so."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from core.errors import Refused
from core.text import printable, quoted, unknown
from saves import toml_text
from saves.league.finding import is_club

FILE_NAME = "league.toml"
MOST = 1000


class Points(NamedTuple):
    win: float = 3
    draw: float = 1
    loss: float = 0


def checked(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= MOST:
        raise Refused(
            f"{name} takes a number from -{MOST} to {MOST}, without quotes, not {quoted(value)}"
        )
    return value


def read_points(file: Path, name: str = FILE_NAME) -> Points:
    """Without the file they are the usual ones. A refusal calls the file by `name`."""
    if not os.path.lexists(file):
        return Points()
    try:
        if not os.path.isfile(file):
            raise Refused("it is not a file")
        table = toml_text.read_settings(file)
        chosen = {}
        for key, value in table.items():
            word = key.casefold()
            if word not in Points._fields:
                raise unknown("setting", key, Points._fields)
            if word in chosen:
                raise Refused(f"{word} is given twice")
            chosen[word] = checked(word, value)
        return Points(**chosen)
    except Refused as error:
        raise Refused(printable(f"{name}: {error}")) from None


def points_for(paths: Iterable[Path], chosen: dict[str, float]) -> Points:
    """Those of the folders that the saves come from, except where the user has chosen others."""
    if len(chosen) == len(Points._fields):
        return Points(**chosen)
    files = dict.fromkeys(filter(None, map(_file_for, paths)))
    found = {read_points(file, str(file))._replace(**chosen): file for file in files}
    if len(found) > 1:
        first, second, *_ = found.values()
        raise Refused(
            f"{first} and {second} set different points: choose with --win, --draw and --loss"
        )
    return next(iter(found), Points(**chosen))


def _file_for(path: Path) -> Path | None:
    folder = Path(os.path.abspath(path if os.path.isdir(path) else path.parent))
    if folder.name == "games" and is_club(folder.parent):
        folder = folder.parent
    return folder / FILE_NAME if os.path.lexists(folder / FILE_NAME) else None
