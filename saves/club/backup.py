"""The whole club in one file: a gzipped tar, whose checksum covers every byte that it holds."""

import gzip
import io
import os
import pwd
import re
import shutil
import stat
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec

from core.errors import Refused
from core.text import printable
from saves import files
from saves.club.folder import MEMBERS_FOLDERS, Club, check_path
from saves.club.games import Games
from saves.journal import disk

_LABEL = "endphase-backup.json"  # This comes first, and says what the file is.
_VERSION = 1
_LOCK_WAIT = 2.0
# These are a lock, and a file that is still being written.
_PASSING = re.compile(r".*\.lock|\..*\.[0-9]+")


class _Label(msgspec.Struct):
    version: int


class Contents(NamedTuple):
    members: int
    games: int
    left_out: tuple[str, ...] = ()  # These are links, or no files.


def back_up(club: Club, file: Path) -> Contents:
    """Play may go on meanwhile. The file holds sealed orders, so only its owner can read it."""
    members = len(club.register().members)
    if Path(os.path.realpath(file)).is_relative_to(club.folder):
        raise Refused("a backup in the club's own folder would be lost with it: name another place")
    if os.path.lexists(file):
        raise files.exists(file)
    left_out: list[str] = []
    with ExitStack() as stack:
        with club.as_members():  # A renaming would move armies from under the walk.
            stack.enter_context(club.stored_books.held())
        try:
            descriptor, draft_name = tempfile.mkstemp(dir=file.parent, prefix=".")
            stack.callback(Path(draft_name).unlink, missing_ok=True)
            draft = stack.enter_context(open(descriptor, "wb"))
            with tarfile.open("club", fileobj=draft, mode="w:gz", compresslevel=6) as archive:
                _add(archive, _LABEL, msgspec.json.encode(_Label(_VERSION)), 0)
                for name, data, changed in _files(club, left_out):
                    _add(archive, name, data, changed)
            draft.flush()
            files.sync_descriptor(draft.fileno())
            _give_to_caller(draft.fileno())
            os.replace(draft_name, file)
        except OSError as error:
            is_ours = Path(error.filename or file).is_relative_to(club.folder)
            raise files.problem(error.filename if is_ours else file, error) from None
    return Contents(members, len(Games(club).numbers()), tuple(left_out))


def _give_to_caller(descriptor: int) -> None:
    """After sudo, the organiser can copy it away without sudo. A memory stick has no owners."""
    with suppress(KeyError, ValueError, OSError):
        os.fchown(descriptor, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))


def _add(archive: tarfile.TarFile, name: str, data: bytes, changed: float) -> None:
    member = tarfile.TarInfo(name)
    member.size, member.mtime, member.mode = len(data), changed, 0o600
    archive.addfile(member, io.BytesIO(data))


def _files(club: Club, left_out: list[str]) -> Iterator[tuple[str, bytes, float]]:
    """Who is seated, the open tables and the invitations are of the evening only.

    Tonight's table numbers are kept, as the players have not moved.
    """

    def fail(error: OSError) -> None:
        raise error

    for top in sorted(club.folder.iterdir()):
        # The members' account could point a link at any file that root can read.
        flags = os.O_RDONLY | (os.O_NOFOLLOW if top in club.members_folders else 0)
        paths = [top]
        if top == club.seats:
            paths = [Games(club).stored_tonight.path]
        elif top.is_dir():
            walk = os.walk(top, onerror=fail)
            paths = sorted(Path(place, n) for place, inner, here in walk for n in (*inner, *here))
        for path in paths:
            name = path.relative_to(club.folder).as_posix()
            if _PASSING.fullmatch(path.name) or (path.is_dir() and not path.is_symlink()):
                continue
            if not path.is_file() or (flags & os.O_NOFOLLOW and path.is_symlink()):
                left_out += [name] if os.path.lexists(path) else []
                continue
            with suppress(FileNotFoundError), disk.opened(path, flags) as descriptor:
                yield name, *_read(descriptor)


def _read(descriptor: int) -> tuple[bytes, float]:
    """Under its lock, a save ends with a whole entry. A frozen seat does not stop the backup."""
    with ExitStack() as stack:
        with suppress(Refused):
            stack.enter_context(disk.locked(descriptor, _LOCK_WAIT))
        status = os.fstat(descriptor)
        return b"".join(disk.chunks(descriptor, 0, status.st_size)), status.st_mtime


def restore(file: Path, folder: Path, account: str | None = None) -> Contents:
    """The folder appears whole, or not at all."""
    club = Club(folder)
    check_path(club.folder)
    if os.path.lexists(folder):
        raise Refused(f"{printable(str(folder))} exists: restore into a folder that does not yet")
    try:
        draft = Path(tempfile.mkdtemp(dir=club.folder.parent, prefix=f".{club.folder.name}."))
    except OSError as error:
        raise files.problem(club.folder.parent, error) from None
    try:
        _unpack(file, draft)
        register = Club(draft).register()
        register.account = account or register.account
        user = _owner(register.account)
        Club(draft).hand_to(user)
        club.write_register(register, into=draft)
        draft.rename(club.folder)
    except OSError as error:
        raise files.problem(file if error.filename == str(file) else folder, error) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return Contents(len(register.members), len(Games(club).numbers()))


def _owner(account: str) -> pwd.struct_passwd:
    """On a new machine the account comes later, and `club setup` then hands the games to it."""
    try:
        user = pwd.getpwnam(account)
    except (KeyError, ValueError):
        return pwd.getpwuid(os.geteuid())
    if os.geteuid() not in (0, user.pw_uid):
        raise Refused(f"only root can hand the games folder to {account}: use sudo")
    return user


def _unpack(file: Path, draft: Path) -> None:
    damaged = Refused(f"{printable(str(file))} is damaged, or is not a club's backup")
    try:
        with gzip.open(file) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
            for place, member in enumerate(archive):
                parts = PurePosixPath(member.name).parts
                is_inside = parts and not {"/", "//", ".."} & set(parts)
                source = archive.extractfile(member) if member.isfile() and is_inside else None
                if source is None or (place == 0) != (member.name == _LABEL):
                    raise damaged
                if place == 0:
                    if msgspec.json.decode(source.read(1000), type=_Label).version > _VERSION:
                        raise Refused("that backup is from a newer release: upgrade Endphase")
                    continue
                if member.size > shutil.disk_usage(draft).free:
                    raise Refused("the disk has no room for that backup")
                path = draft.joinpath(*parts)
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("xb") as target:
                    shutil.copyfileobj(source, target)
                    target.flush()
                    files.sync_descriptor(target.fileno())
                os.utime(path, (member.mtime, member.mtime))
            while stream.read(disk.BLOCK):  # The checksum is at the very end.
                pass
    except _DAMAGE:
        raise damaged from None
    if not (draft / "club.json").is_file():
        raise damaged
    for path in draft.rglob("*"):
        is_private = path.relative_to(draft).parts[0] in MEMBERS_FOLDERS
        mode = 0o755 if path.is_dir() else 0o644
        path.chmod(mode & stat.S_IRWXU if is_private else mode)


_DAMAGE = (
    *(tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, msgspec.DecodeError),
    *(ValueError, OverflowError, FileExistsError, NotADirectoryError),
)
