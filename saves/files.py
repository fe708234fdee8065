"""Where games and settings live, how a file is written safely, and how one from outside is read."""

import errno
import io
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from core.errors import Refused
from core.text import printable, quoted

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

SAVE_SUFFIX = ".endphase"
CATALOGUES = "catalogues"
LARGEST_FILE = 20_000_000
MOST_ZIP_MEMBERS = 500
_LAST_GAME = "last-game"
# Network shares and some FUSE drives answer in these ways when they have no means to sync.
_NO_SYNC = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)
# A folder may also take new files, yet refuse to be opened or synced as a file is.
_NO_FOLDER_SYNC = (errno.EACCES, errno.EPERM, errno.EBADF, errno.EISDIR, errno.EROFS)


class Exists(Refused):
    """Nothing is ever overwritten."""


def exists(path: Path) -> Exists:
    return Exists(f"{printable(str(path))} already exists: choose another name")


def problem(path: Path | str, error: OSError) -> Refused:
    return Refused(f"{printable(str(path))}: {error.strerror or error}")


def home() -> Path:
    if chosen := os.environ.get("ENDPHASE_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("endphase")


def config_file() -> Path:
    if os.environ.get("ENDPHASE_HOME"):
        return home() / "config.toml"
    from platformdirs import user_config_path

    return user_config_path("endphase") / "config.toml"


def catalogue_folder() -> Path:
    return home() / CATALOGUES


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def sync_descriptor(descriptor: int) -> None:
    """Asks the disk to keep a file, wherever that can be asked."""
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _NO_SYNC:
            raise


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    try:
        sync_descriptor(descriptor)
    finally:
        os.close(descriptor)


def _sync_folder(folder: Path) -> None:
    try:
        sync(folder)
    except OSError as error:
        if error.errno not in _NO_FOLDER_SYNC:
            raise


def write_new(path: Path, data: bytes) -> None:
    """Creates a file that outlives a power cut, or leaves nothing behind."""
    try:
        missing = [folder for folder in path.parents if not folder.exists()]
        if missing:
            with suppress(FileExistsError):  # If a file is in the way, open() says so.
                path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666)
    except FileExistsError:
        raise exists(path) from None
    except OSError as error:
        raise problem(path, error) from None
    try:
        write_all(descriptor, data)
        sync_descriptor(descriptor)
        for made in (path, *missing):
            _sync_folder(made.parent)
    except OSError as error:
        path.unlink(missing_ok=True)
        raise problem(path, error) from None
    finally:
        os.close(descriptor)


def write_numbered(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """Writes to the first free name of `stem`, `stem-2` and so on."""
    for path in numbered(folder, stem, suffix):
        try:
            write_new(path, data)
            break
        except Exists:
            continue
    return path


def numbered(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    yield folder / f"{stem}{suffix}"
    for number in count(2):
        yield folder / f"{stem}-{number}{suffix}"


def replace_file(path: Path, data: bytes) -> None:
    """Readers see the old content or the new, never a part."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.unlink(missing_ok=True)
        write_new(draft, data)
        draft.replace(path)
    except OSError as error:
        raise problem(path, error) from None


def dated(stem: str) -> str:
    return time.strftime(f"{stem}-%Y-%m-%d-%H%M")


def remember(save: Path) -> None:
    """Lets a bare `endphase play` find a game that was saved outside the home folder."""
    try:
        home().mkdir(parents=True, exist_ok=True)
        (home() / _LAST_GAME).write_bytes(os.fsencode(save.resolve()))
    except OSError:
        pass  # This is a convenience, and must not stop a game.


def recent_games() -> list[Path]:
    """The saves in the home folder and the last one played, with the latest first."""
    paths = {path.resolve() for path in home().glob(f"*{SAVE_SUFFIX}")}
    with suppress(OSError):
        paths.add(Path(os.fsdecode((home() / _LAST_GAME).read_bytes())))
    paths = {path for path in paths if os.path.isfile(path)}
    return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def too_large(limit: int = LARGEST_FILE) -> Refused:
    size = f"{limit // 1_000_000} MB, unpacked" if limit >= 1_000_000 else f"{limit // 1000} kB"
    return Refused(f"too large: the limit is {size}")


def read_stream(stream: BinaryIO, limit: int = LARGEST_FILE) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise too_large(limit)
    return data


def read_file(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file, limit)
    except OSError as error:
        raise Refused(error.strerror or str(error)) from None
    except ValueError:
        raise Refused("that is no file name") from None


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def opened_zip(data: bytes, most_members: int) -> Iterator["ZipFile"]:
    import zipfile
    import zlib

    if data.count(b"PK\x01\x02") > most_members:
        raise Refused(f"too many files in the zip: the limit is {most_members:,}")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise Refused(f"the zip is damaged or cut short ({printable(str(error))[:100]})") from None


def unpack(archive: "ZipFile", member: "ZipInfo") -> bytes:
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    if member.flag_bits & 1:
        raise Refused("the zip has a password: unpack it first")
    # The other methods cannot be stopped part-way through a bomb.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refused(f"{quoted(member.filename)} is packed unusually: unpack it first")
    if member.file_size > LARGEST_FILE:
        raise too_large()
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def unzip(data: bytes) -> dict[str, bytes]:
    """The files of a zip, in memory. Sizes are checked before anything is unpacked."""
    with opened_zip(data, MOST_ZIP_MEMBERS) as archive:
        members = [
            member
            for member in archive.infolist()
            if not member.is_dir() and not member.filename.startswith("__MACOSX/")
        ]
        if sum(member.file_size for member in members) > LARGEST_FILE:
            raise too_large()
        return {member.filename: unpack(archive, member) for member in members}


# The fewer code pages there are to choose from, the more often a lone name is read rightly.
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1252",
    "cp1250",
    "cp1251",
    "koi8-r",
    "cp866",
)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, or a Western, Central European or Cyrillic code page."""
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise Refused("it is not text, or some of its letters are damaged") from None
