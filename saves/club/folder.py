"""The organiser's side of a club folder: the account, the members and the shared armies."""

import os
import pwd
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from core.army.model import Army
from core.errors import Refused
from core.text import plural, printable, quoted, unknown
from saves import files
from saves.club.privacy import PRIVATE

if TYPE_CHECKING:
    from saves.armies.battlescribe.catalogue import Catalogue

# Only the members' account can enter these. It can read the rest of the folder, but not change it.
MEMBERS_FOLDERS = ("games", "uploads", "seats")
# sshd probes a quiet client after so many seconds, and drops it when so many go unanswered.
# That takes 27 seconds, or 54 in OpenSSH 9.2, which probes half as often as it is told to.
PROBE_INTERVAL, PROBES = 3, 8

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,23}")


class Register(msgspec.Struct):
    account: str
    members: dict[str, list[str]] = {}
    version: int = 1


class Added(NamedTuple):
    keys: int  # The member now has so many.
    warnings: list[str]


def _check_path(path: Path | str) -> None:
    """sshd's two files have no way to quote these."""
    if not re.fullmatch(r"[^\"'\\%]+", str(path)) or printable(str(path)) != str(path):
        raise Refused(f"sshd cannot use {quoted(path)}: it has a quote, % or backslash in it")


def _check_reachable(user: pwd.struct_passwd, *paths: Path) -> None:
    """A copy installed in the organiser's own home would fail only when a member connected."""
    from saves.club.access import closed_folder

    for path in (Path(sys.executable), Path(__file__), *paths):
        if folder := closed_folder(user, path):
            raise Refused(
                f"{user.pw_name} cannot enter {folder}: install Endphase under /opt, "
                "and keep the club under /srv"
            )


def _check_trusted(user: pwd.struct_passwd, folder: Path) -> None:
    from saves.club.access import distrusted, foreign

    # The folder's own mode is about to be set, but it keeps its owner.
    faults = list(foreign(user, folder)) if os.path.isdir(folder) else []
    # A club under /tmp is a trial, and gets only a warning.
    if faults := [*distrusted(user, folder.parent, even_shared=False), *faults]:
        raise Refused(". ".join(f"{fault.cause}: {fault.cure}" for fault in faults))


class Club:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.register_file = self.folder / "club.json"
        self.keys_file = self.folder / "authorized_keys"
        self.catalogue_folder = self.folder / "catalogues"
        self.scenario_folder = self.folder / "scenarios"
        self.members_folders = [self.folder / name for name in MEMBERS_FOLDERS]

    @classmethod
    def create(cls, folder: Path, account: str, strict_modes: bool = False) -> "Club":
        """With `strict_modes`, the place must be one that sshd trusts with keys."""
        club = cls(folder)
        _check_path(club.folder)
        _check_path(sys.executable)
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
        if strict_modes:
            _check_trusted(user, club.folder)
        _check_reachable(user, club.folder)
        try:
            club.folder.mkdir(exist_ok=True)
            if not all(map(club._is_blank_part, club.folder.iterdir())):
                raise Refused(f"{club.folder} is not empty: a club needs a folder of its own")
            for path in (club.folder, club.folder / "armies"):
                path.mkdir(exist_ok=True)
                path.chmod(0o755)
            for path in club.members_folders:
                path.mkdir(PRIVATE, exist_ok=True)
                path.chmod(PRIVATE)
                os.chown(path, user.pw_uid, user.pw_gid)
        except OSError as error:
            raise files.problem(club.folder, error) from None
        club._write(Register(account))
        return club

    def _is_blank_part(self, path: Path) -> bool:
        """A `create` that was interrupted leaves these, and may be tried again."""
        if path.is_symlink():
            return False
        if path == self.keys_file:
            return not path.stat().st_size
        is_ours = path.name in ("armies", *MEMBERS_FOLDERS)
        return is_ours and path.is_dir() and not any(path.iterdir())

    def register(self) -> Register:
        try:
            return msgspec.json.decode(self.register_file.read_bytes(), type=Register)
        except FileNotFoundError:
            raise Refused(f"{self.folder} is not a club: 'endphase club init' makes one") from None
        except OSError as error:
            raise files.problem(self.register_file, error) from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Refused(f"{self.register_file} is damaged: {error}") from None

    def check_member(self, name: str) -> None:
        if name not in self.register().members:
            raise Refused(f"{quoted(name)} is not a member of this club")

    def add_member(self, name: str, key_text: str) -> Added:
        """Adds keys to a member, who may be new."""
        from saves.club.keys import read_keys

        if not _NAME.fullmatch(name):
            raise Refused("a member's name is up to 24 letters, digits, - and _, from a letter")
        register, reading = self.register(), read_keys(key_text)
        keys = [key.line for key in reading.keys]
        for other, its_keys in register.members.items():
            if other != name and (set(keys) & set(its_keys) or other.casefold() == name.casefold()):
                raise Refused(f"that key or name is already {other}'s")
        register.members[name] = list(dict.fromkeys([*register.members.get(name, ()), *keys]))
        self._check_python(register)
        self._write(register)
        return Added(len(register.members[name]), reading.warnings)

    def remove_member(self, name: str) -> None:
        register = self._register_with(name)
        del register.members[name]
        self._write(register)

    def remove_key(self, name: str, number: int) -> int:
        """Keys count from 1, in the order in which they were added. Gives how many are left."""
        register = self._register_with(name)
        keys = register.members[name]
        if not 1 <= number <= len(keys):
            raise Refused(f"there is no key {number}: {name} has {plural(len(keys), 'key')}")
        del keys[number - 1]
        self._write(register)
        return len(keys)

    def refresh(self) -> None:
        """Writes `authorized_keys` again, for this Python and the folder's present place."""
        register = self.register()
        _check_path(self.folder)
        self._check_python(register)
        self._write(register)

    def _register_with(self, name: str) -> Register:
        register = self.register()
        if not register.members:
            raise Refused("the club has no members")
        if name not in register.members:
            raise unknown("member", name, register.members)
        return register

    def _check_python(self, register: Register) -> None:
        """Every key is about to name this Python, so the wrong one would shut everyone out."""
        with suppress(KeyError):
            _check_reachable(pwd.getpwnam(register.account))

    def add_army(self, path: Path) -> "Army | Catalogue":
        """Copies in an army as TOML, or a catalogue with its game system."""
        from saves.armies import load
        from saves.armies.toml import toml_writer

        self.register()
        found, shelf = load.open_file(path, self.catalogue_folder), self.folder / "armies"
        if isinstance(found, Army):
            written = [
                files.write_numbered(shelf, "army", ".toml", toml_writer.write(found).encode())
            ]
        else:
            written = [files.write_numbered(shelf, "catalogue", ".cat", files.read_file(path))]
            for data in found.sources:
                if all(data != kept.read_bytes() for kept in shelf.glob("*.gst")):
                    written.append(files.write_numbered(shelf, "system", ".gst", data))
        for file in written:
            file.chmod(0o644)
        return found

    def add_scenario(self, path: Path) -> str:
        """Gives its name. One with the same file name is replaced."""
        from saves import scenarios

        self.register()
        scenario = scenarios.read_file(path)
        copy = self.scenario_folder / f"{path.stem}.toml"
        files.replace_file(copy, files.read_file(path))
        self.scenario_folder.chmod(0o755)
        copy.chmod(0o644)
        return scenario.name

    def sshd_config(self) -> str:
        return (
            f"Match User {self.register().account}\n"
            f'    AuthorizedKeysFile "{self.keys_file}"\n'
            "    AuthenticationMethods publickey\n"
            "    PasswordAuthentication no\n"
            "    KbdInteractiveAuthentication no\n"
            "    DisableForwarding yes\n"
            "    PermitTunnel no\n"
            "    PermitUserRC no\n"
            f"    ClientAliveInterval {PROBE_INTERVAL}\n"
            f"    ClientAliveCountMax {PROBES}\n"
        )

    def key_line(self, name: str, key: str, python: str) -> str:
        # -I keeps Python from reading the account's home or the caller's environment.
        words = [python, "-I", "-m", "tui", "club", "seat", str(self.folder), name]
        return f'restrict,pty,command="exec {shlex.join(words)}" {key}'

    def _write(self, register: Register) -> None:
        _check_path(sys.executable)
        lines = [
            self.key_line(name, key, sys.executable) + "\n"
            for name, keys in register.members.items()
            for key in keys
        ]
        written = {
            self.keys_file: "".join(lines).encode(),
            self.register_file: msgspec.json.format(msgspec.json.encode(register)) + b"\n",
        }
        for path, data in written.items():
            files.replace_file(path, data)
            path.chmod(0o644)  # sshd ignores keys that a group could write to.
