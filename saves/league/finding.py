"""Finds the saves among some files and folders, and reads them."""

import os
import signal
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from core.errors import Refused
from core.rules.chances import finish
from core.text import printable
from saves import files
from saves.league import books, record
from saves.league.record import Record, Unread

_WORTH_A_CORE = 30  # So many saves repay the starting of a process.
_AT_A_TIME = 10


def is_club(folder: Path) -> bool:
    return os.path.isfile(folder / "club.json") and os.path.isdir(folder / "games")


def books_of(paths: Iterable[Path]) -> books.Books:
    """Those of the club among the paths, if there is just one."""
    clubs = list(filter(is_club, paths))
    if len(clubs) != 1:
        return books.Books()
    _check_readable(clubs[0] / "games")
    return books.read_books(clubs[0] / "games")


def is_save(name: str) -> bool:
    """A hidden file is some program's draft, or the notes that a Mac leaves on a memory stick."""
    return name.casefold().endswith(files.SAVE_SUFFIX) and not name.startswith(".")


def read_all(paths: Iterable[Path], with_cards: bool = False) -> dict[Path, Record | Unread]:
    """A file that is reached twice is read once, under the first of its names."""
    listed: dict[Path, Unread | None] = {}
    reached = set()
    for given in paths:
        try:
            given.stat()
        except OSError as error:
            raise files.problem(given, error) from None
        _check_readable(given / "games" if is_club(given) else given)
        for path, trouble in _under(given) if given.is_dir() else [(given, None)]:
            if (real := os.path.realpath(path)) not in reached:
                reached.add(real)
                listed[path] = trouble
    read = read_each([path for path, trouble in listed.items() if not trouble], with_cards)
    return _as_the_books_have_it({path: trouble or read[path] for path, trouble in listed.items()})


def read_each(saves: list[Path], with_cards: bool) -> dict[Path, Record | Unread]:
    """Many are shared among the machine's cores, so it is no call for a screen to make."""
    read = partial(_read, with_cards=with_cards)
    cores = min(os.cpu_count() or 1, len(saves) // _WORTH_A_CORE)
    if cores < 2:
        return {path: read(path) for path in saves}
    from concurrent.futures import ProcessPoolExecutor

    # Ctrl+C reaches every process, and only this one should answer it.
    with ProcessPoolExecutor(cores, None, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        return dict(zip(saves, pool.map(read, saves, chunksize=_AT_A_TIME), strict=True))


def _read(path: Path, with_cards: bool) -> Record | Unread:
    return finish(record.read(path, with_cards))


def _as_the_books_have_it(found: dict[Path, Record | Unread]) -> dict[Path, Record | Unread]:
    by_folder: dict[Path, dict[Path, Record | Unread]] = {}
    for path, each in found.items():
        by_folder.setdefault(path.parent, {})[path] = each
    return {
        path: each
        for folder, its_saves in by_folder.items()
        for path, each in books.read_books(folder).applied_to(its_saves).items()
    }


def _check_readable(path: Path) -> None:
    """To skip a whole folder that was asked for would pass an empty league off as the real one."""
    if path.is_dir() and not os.access(path, os.R_OK | os.X_OK, effective_ids=True):
        raise Refused(f"{printable(str(path))} is closed to this account: use sudo")


def _under(folder: Path, goes_deeper: bool = True) -> Iterator[tuple[Path, Unread | None]]:
    """Of a club it takes just what the lobby does, so that the two leagues agree."""
    if is_club(folder):
        folder, goes_deeper = folder / "games", False
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield folder, Unread(f"it cannot be read ({error.strerror})")
        return
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            if goes_deeper and not entry.name.startswith("."):
                yield from _under(folder / entry.name)
        elif is_save(entry.name):
            yield folder / entry.name, None
