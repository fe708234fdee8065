"""Finding the catalogues and game systems in a folder, a zip, a single file or a download."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from core.errors import Refused
from core.text import printable, quoted
from saves import files
from saves.armies import load
from saves.armies.battlescribe import heading
from saves.armies.battlescribe.heading import CATALOGUE, SYSTEM, Heading
from saves.catalogues import download
from saves.catalogues.download import Progress, Watcher

AUTHORS_ARCHIVE = "https://github.com/SamwiseOfCat/NetEpic/archive/refs/heads/main.zip"
SUFFIXES = (".cat", ".catz", ".gst", ".gstz")
MOST_FILES = 200
MOST_BYTES = 100_000_000
MOST_MEMBERS = 5000
DEEPEST_FOLDER = 2
MOST_INNER_ZIPS = (20, 1, 0)  # A zip may hold so many, at each depth.

_WEB_PAGE = re.compile(rb"(?is)(?!PK).*?<(?:!doctype html|html|head|body|form|script|meta)\b")

Named = tuple[str, bytes]


class Found(NamedTuple):
    file_name: str  # This is only ever shown. No file is written under it.
    data: bytes  # This is XML in UTF-8.
    top: Heading


def is_address(source: str) -> bool:
    return bool(re.match(r"[A-Za-z][A-Za-z0-9+.-]+://", source))


def gather(source: str, watch: Watcher) -> list[Found]:
    if is_address(source):
        data = download.fetch(source, watch)
        try:
            if _WEB_PAGE.match(data[:4000]):
                raise Refused("it is a web page, not a zip: the Wi-Fi or the site may want a login")
            return _checked(_unpacked(source.rpartition("/")[2] or source, data), watch)
        except Refused as error:
            host = download.host_of(source)
            raise download.NotFetched(f"the download from {host} is no use: {error}") from None
    path = Path(os.path.expanduser(source))
    try:
        if path.is_dir():
            return _checked(map(_read, _files_under(path)), watch)
        found = _checked(_unpacked(path.name, _whole(path)), watch)
    except OSError as error:
        raise files.problem(path, error) from None
    except Refused as error:
        raise Refused(printable(f"{path}: {error}")) from None
    has_system = any(each.top.kind == SYSTEM for each in found)
    return found if has_system else found + _systems_beside(path, found)


def _is_wanted(name: str) -> bool:
    """A Mac leaves a hidden twin of each file in a zip or on a stick."""
    return name.casefold().endswith(SUFFIXES) and not name.startswith("._")


def _files_under(folder: Path) -> list[Path]:
    """Those of the first level that has any, since an unpacked archive has a folder of its own."""
    level = sorted(folder.iterdir())
    for _ in range(DEEPEST_FOLDER + 1):
        if named := [path for path in level if _is_wanted(path.name) and not path.is_dir()]:
            return named
        inner = (path for path in level if os.path.isdir(path) and not path.name.startswith("."))
        level = sorted(path for each in inner for path in each.glob("*"))
    raise Refused("there is no catalogue (.cat or .catz) in it: if it holds a zip, name the zip")


def _whole(path: Path) -> bytes:
    if path.exists() and not path.is_file():
        raise Refused("it is not a file or a folder")
    with path.open("rb") as file:
        return files.read_stream(file, download.LARGEST)


def _read(path: Path) -> Named:
    try:
        return path.name, _whole(path)
    except OSError as error:
        raise files.problem(path.name, error) from None
    except Refused as error:
        raise Refused(f"{path.name}: {error}") from None


def _systems_beside(path: Path, catalogues: list[Found]) -> list[Found]:
    wanted, found = {each.top.system for each in catalogues}, []
    for each in load.companions(path):
        if each.suffix.casefold() in (".gst", ".gstz"):
            try:
                found.append(_found(*_read(each)))
            except Refused:
                continue  # It is some other file that happens to lie there.
    return [each for each in found if each.top.kind == SYSTEM and each.top.system in wanted]


def _unpacked(name: str, data: bytes, depth: int = 0) -> Iterator[Named]:
    """Only the wanted members are unpacked, as an archive may also hold books and pictures."""
    if not files.is_zip(data):
        yield name, data
        return
    with files.opened_zip(data, MOST_MEMBERS) as archive:
        members = [(re.split(r"[/\\]", each.filename)[-1], each) for each in archive.infolist()]
        inner = _inner_zips([own_name for own_name, _ in members], depth)
        for own_name, member in members:
            if own_name in inner:
                yield from _unpacked(own_name, files.unpack(archive, member), depth + 1)
            # The one member of a .catz may have any name.
            elif _is_wanted(own_name) or len(members) == 1:
                yield own_name, files.unpack(archive, member)


def _inner_zips(names: list[str], depth: int) -> list[str]:
    """They are opened only where there is no catalogue beside them."""
    names = [name for name in names if not name.startswith("._")]
    if any(name.casefold().endswith((".cat", ".catz")) for name in names):
        return []
    zips = [name for name in names if name.casefold().endswith(".zip")]
    if len(zips) > MOST_INNER_ZIPS[depth]:
        raise Refused("it holds too many zips within zips: unpack it, and name the right one")
    return zips


def _found(name: str, data: bytes) -> Found:
    try:
        if files.is_zip(data):
            data = next(iter(files.unzip(data).values()), b"")
        data = files.decode(data).encode(errors="replace")
    except Refused as error:
        raise Refused(f"{quoted(name)}: {error}") from None
    top = heading.read(data, name)
    if top.kind not in (CATALOGUE, SYSTEM):
        what = (
            "a roster, not a catalogue" if top.kind == "roster" else "no catalogue, or is damaged"
        )
        raise Refused(f"{quoted(name)} is {what}")
    return Found(name, data, top)


def _checked(named: Iterable[Named], watch: Watcher) -> list[Found]:
    found: list[Found] = []
    for name, data in named:
        watch(Progress("Unpacking", printable(name)[:60]))
        found.append(_found(name, data))
        if len(found) > MOST_FILES or sum(len(each.data) for each in found) > MOST_BYTES:
            size = download.size_text(MOST_BYTES)
            raise Refused(f"it holds too much: the limit is {MOST_FILES} files and {size}")
    if not any(each.top.kind == CATALOGUE for each in found):
        raise Refused("there is no catalogue (.cat or .catz) in it")
    return found
