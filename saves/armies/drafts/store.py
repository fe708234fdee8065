"""Drafts on disk, in a folder of their own. Their names are random, and their number bounded."""

import os
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from core.army.model import Army
from core.errors import Refused
from saves import files
from saves.armies import limits
from saves.armies.drafts.draft import Draft, Origin, Pasted

MOST_DRAFTS = 20
_FOLDER = "drafts"
_SUFFIX = ".draft"
_PASTED = ".pasted"
_SUFFIXES = (_SUFFIX, _PASTED)
_STALE = 3600  # A part-written file of this age, in seconds, was left by a process that died.

_Stored = TypeVar("_Stored", Draft, Pasted)


class Kept(NamedTuple):
    path: Path
    draft: Draft | Pasted | None  # It is None if the file cannot be read.
    written: float


def _paths(own_folder: Path) -> list[Path]:
    try:
        return [each for each in (own_folder / _FOLDER).iterdir() if each.suffix in _SUFFIXES]
    except OSError:
        return []


def drafts(own_folder: Path) -> list[Kept]:
    """The latest comes first."""
    found = []
    for path in _paths(own_folder):
        draft, written = None, 0.0
        with suppress(Refused, OSError):
            written = path.stat().st_mtime
            draft = (_pasted if is_pasted(path) else _decoded)(files.read_file(path))
        found.append(Kept(path, draft, written))
    return sorted(found, key=lambda each: each.written, reverse=True)


def is_pasted(path: Path) -> bool:
    return path.suffix == _PASTED


def _as(kind: type[_Stored], data: bytes) -> _Stored:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(f"this draft is damaged, or is a newer release's: {error}") from None


def _pasted(data: bytes) -> Pasted:
    return _as(Pasted, data)


def _decoded(data: bytes) -> Draft:
    draft = _as(Draft, data)
    keys = {each.key for each in draft.bought}
    hosts = {each.host for each in draft.bought if each.host}
    if len(keys) < len(draft.bought) or not hosts <= keys:
        raise Refused("this draft is damaged: its cards' keys do not agree")
    return draft


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"the draft cannot be deleted: {error.strerror}") from None
    with suppress(OSError):  # The folder goes with its last draft.
        path.parent.rmdir()


class DraftFile:
    """One page's file. If another page writes to it, this one goes on in a new file."""

    def __init__(self, own_folder: Path) -> None:
        self._own_folder = own_folder
        self._path: Path | None = None
        self._data = b""

    def read(self, path: Path) -> Draft:
        self._path, self._data = path, files.read_file(path)
        return _decoded(self._data)

    def read_pasted(self, path: Path) -> Pasted:
        self._path, self._data = path, files.read_file(path)
        return _pasted(self._data)

    def _still_ours(self) -> Path | None:
        with suppress(Refused):
            if self._path and files.read_file(self._path) == self._data:
                return self._path
        return None

    def check_room(self) -> None:
        if not self._still_ours() and len(_paths(self._own_folder)) >= MOST_DRAFTS:
            raise Refused(f"you have {MOST_DRAFTS} drafts, the limit: finish or delete one")

    def keep(self, draft: Draft | Pasted) -> None:
        data = msgspec.json.encode(draft)
        if len(data) > limits.LARGEST_TEXT:
            raise files.too_large(limits.LARGEST_TEXT)
        path = self._still_ours()
        if path is None:
            self.check_room()
            suffix = _PASTED if isinstance(draft, Pasted) else _SUFFIX
            path = self._own_folder / _FOLDER / f"{os.urandom(8).hex()}{suffix}"
        for part in path.parent.glob(f".*{path.suffix}.*"):
            with suppress(OSError):
                if time.time() - part.stat().st_mtime > _STALE:
                    part.unlink()
        files.replace_file(path, data)
        self._path, self._data = path, data

    def discard(self) -> None:
        if path := self._still_ours():
            delete(path)
        self._path = None


def origin_of(path: Path, own_folder: Path, name: str) -> Origin | None:
    """Only a TOML army among the player's own is ever replaced."""
    if path.suffix != ".toml" or path.parent.resolve() != own_folder.resolve():
        return None
    return Origin(path.name, sha256(files.read_file(path)).hexdigest(), name)


def file_of(army: Army, own_folder: Path) -> Path | None:
    """The latest of the player's own files that holds just this army."""
    from saves.armies.toml import toml_writer

    data = toml_writer.write(army).encode()
    with suppress(OSError):
        for path in sorted(own_folder.glob("*.toml"), key=os.path.getmtime, reverse=True):
            if path.stat().st_size == len(data) and path.read_bytes() == data:
                return path
    return None


def is_as_opened(origin: Origin, own_folder: Path) -> bool:
    try:
        return origin_of(own_folder / origin.file_name, own_folder, origin.name) == origin
    except Refused:
        return False


def replace_army(origin: Origin, own_folder: Path, army: Army) -> Path:
    """Gives the path at which the old file is kept. No earlier copy is written over."""
    from saves.armies.toml import toml_writer

    if not is_as_opened(origin, own_folder):
        raise Refused("its file has changed since you opened it: keep both")
    data = toml_writer.write(army).encode()
    if len(data) > limits.LARGEST_TEXT:
        raise files.too_large(limits.LARGEST_TEXT)
    path = own_folder / origin.file_name
    backup = files.write_numbered(own_folder, path.name, ".bak", files.read_file(path))
    files.replace_file(path, data)
    return backup
