"""The organiser's side of a club folder: the account, the members and the shared armies."""

import base64
import binascii
import os
import pwd
import re
import shlex
import stat
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from core.army.model import Army
from core.errors import Refused
from core.text import printable, quoted, unknown
from saves import folders

if TYPE_CHECKING:
    from saves.armies.battlescribe.catalogue import Catalogue

# The members' account owns these. It can read the rest of the folder, but not change it.
MEMBERS_FOLDERS = ("games", "uploads", "seats")

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,23}")
_KEY = re.compile(r"((?:ssh|ecdsa|sk)-[a-z0-9@.-]+) ([A-Za-z0-9+/]{40,}={0,2})(?: .*)?")


class Register(msgspec.Struct):
    account: str
    members: dict[str, list[str]] = {}
    version: int = 1


def _check_path(path: Path | str) -> None:
    """sshd's two files have no way to quote these."""
    if not re.fullmatch(r"[^\"'\\%]+", str(path)) or printable(str(path)) != str(path):
        raise Refused(f"sshd cannot use {quoted(path)}: it has a quote, % or backslash in it")


def _check_reachable(user: pwd.struct_passwd, *paths: Path) -> None:
    """A copy installed in the organiser's own home would fail only when a member connected."""
    for folder in {each for path in paths for each in (*path.parents, *path.resolve().parents)}:
        status = folder.stat() if folder.exists() else None
        if status and user.pw_uid not in (0, status.st_uid) and not status.st_mode & stat.S_IXOTH:
            raise Refused(
                f"{user.pw_name} cannot enter {folder}: install Endphase under /opt, "
                "and keep the club under /srv"
            )


def _public_keys(text: str) -> list[str]:
    if "PRIVATE KEY" in text:
        raise Refused("that is a private key, which must stay secret: use the .pub file")
    keys = []
    for line in filter(None, map(str.strip, text.splitlines())):
        found = _KEY.fullmatch(line)
        try:
            blob = base64.b64decode(found[2], validate=True) if found else b""
        except binascii.Error:
            blob = b""
        if not found or not blob.startswith(len(found[1]).to_bytes(4) + found[1].encode()):
            raise Refused(f"{quoted(line)} is not a public key such as 'ssh-ed25519 AAAA...'")
        keys.append(f"{found[1]} {found[2]}")
    if not keys:
        raise Refused("there is no public key in it")
    return keys


class Club:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._register = self.folder / "club.json"
        self.catalogue_folder = self.folder / "catalogues"

    @classmethod
    def create(cls, folder: Path, account: str) -> "Club":
        club = cls(folder)
        _check_path(club.folder)
        try:
            user = pwd.getpwnam(account)
        except (KeyError, ValueError):
            raise Refused(
                f"there is no account {quoted(account)}: create it first, with "
                "'sudo useradd --create-home --shell /bin/sh --password \"*\" endphase'"
            ) from None
        if Path(user.pw_dir).resolve().is_relative_to(club.folder):
            raise Refused(f"{account}'s home must be outside the club folder")
        if os.geteuid() not in (0, user.pw_uid):
            raise Refused(f"only root can hand the games folder to {account}: use sudo")
        _check_reachable(user, Path(sys.executable), Path(__file__), club.folder)
        try:
            club.folder.mkdir(exist_ok=True)
            if any(club.folder.iterdir()):
                raise Refused(f"{club.folder} is not empty: a club needs a folder of its own")
            for name in ("", "armies", *MEMBERS_FOLDERS):
                (club.folder / name).mkdir(exist_ok=True)
                (club.folder / name).chmod(0o755)
                if name in MEMBERS_FOLDERS:
                    os.chown(club.folder / name, user.pw_uid, user.pw_gid)
        except OSError as error:
            raise folders.problem(club.folder, error) from None
        club._write(Register(account))
        return club

    def register(self) -> Register:
        try:
            return msgspec.json.decode(self._register.read_bytes(), type=Register)
        except FileNotFoundError:
            raise Refused(f"{self.folder} is not a club: 'endphase club init' makes one") from None
        except OSError as error:
            raise folders.problem(self._register, error) from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Refused(f"{self._register} is damaged: {error}") from None

    def check_member(self, name: str) -> None:
        if name not in self.register().members:
            raise Refused(f"{quoted(name)} is not a member of this club")

    def add_member(self, name: str, key_text: str) -> int:
        """Adds keys to a member, who may be new. Gives how many keys they now have."""
        if not _NAME.fullmatch(name):
            raise Refused("a member's name is up to 24 letters, digits, - and _, from a letter")
        register, keys = self.register(), _public_keys(key_text)
        for other, its_keys in register.members.items():
            if other != name and (set(keys) & set(its_keys) or other.casefold() == name.casefold()):
                raise Refused(f"that key or name is already {other}'s")
        register.members[name] = list(dict.fromkeys([*register.members.get(name, ()), *keys]))
        self._write(register)
        return len(register.members[name])

    def remove_member(self, name: str) -> None:
        register = self.register()
        if not register.members:
            raise Refused("the club has no members")
        if register.members.pop(name, None) is None:
            raise unknown("member", name, register.members)
        self._write(register)

    def add_army(self, path: Path) -> "Army | Catalogue":
        """Copies in an army as TOML, or a catalogue with its game system."""
        from saves.armies import limits, load, toml_writer

        self.register()
        found, shelf = load.open_file(path), self.folder / "armies"
        if isinstance(found, Army):
            files = [
                folders.write_numbered(shelf, "army", ".toml", toml_writer.write(found).encode())
            ]
        else:
            files = [folders.write_numbered(shelf, "catalogue", ".cat", limits.read_file(path))]
            for data in found.sources:
                if all(data != kept.read_bytes() for kept in shelf.glob("*.gst")):
                    files.append(folders.write_numbered(shelf, "system", ".gst", data))
        for file in files:
            file.chmod(0o644)
        return found

    def sshd_config(self) -> str:
        return (
            f"Match User {self.register().account}\n"
            f'    AuthorizedKeysFile "{self.folder / "authorized_keys"}"\n'
            "    AuthenticationMethods publickey\n"
            "    PasswordAuthentication no\n"
            "    KbdInteractiveAuthentication no\n"
            "    DisableForwarding yes\n"
            "    PermitTunnel no\n"
            "    PermitUserRC no\n"
            "    ClientAliveInterval 10\n"
            "    ClientAliveCountMax 3\n"
        )

    def _write(self, register: Register) -> None:
        _check_path(sys.executable)
        lines = []
        for name, keys in register.members.items():
            # -I keeps Python from reading the account's home or the caller's environment.
            words = [sys.executable, "-I", "-m", "tui", "club", "seat", str(self.folder), name]
            lines += [f'restrict,pty,command="exec {shlex.join(words)}" {key}\n' for key in keys]
        files = {
            self.folder / "authorized_keys": "".join(lines).encode(),
            self._register: msgspec.json.format(msgspec.json.encode(register)) + b"\n",
        }
        for path, data in files.items():
            folders.replace_file(path, data)
            path.chmod(0o644)  # sshd ignores keys that a group could write to.
