"""The organiser's side of a club folder: the account, the members and the shared armies."""

import os
import pwd
import re
import shlex
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

import msgspec

from core.army.model import Army
from core.errors import Refused
from core.text import plural, printable, quoted, unknown
from saves import files
from saves.club.privacy import PRIVATE, private_files
from saves.club.register import Register, checked_name, spelt
from saves.club.stored import Stored
from saves.league import books
from saves.league.books import Books, Guest

if TYPE_CHECKING:
    from saves.armies.battlescribe.catalogue import Catalogue

# Only the members' account can enter these. It can read the rest of the folder, but not change it.
MEMBERS_FOLDERS = ("games", "uploads", "seats")
# sshd probes a quiet client after so many seconds, and drops it when so many go unanswered.
# That takes 27 seconds, or 54 in OpenSSH 9.2, which probes half as often as it is told to.
PROBE_INTERVAL, PROBES = 3, 8

GUEST_STAYS = 12 * 60 * 60  # A guest is let in for so many seconds.


class Added(NamedTuple):
    keys: int  # The member now has so many.
    warnings: list[str]


def check_path(path: Path | str) -> None:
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
        self.games, self.uploads, self.seats = self.members_folders
        read = partial(books.read_books, self.games)
        self.stored_books = Stored(self.games / books.FILE_NAME, Books, read)

    @classmethod
    def create(cls, folder: Path, account: str, strict_modes: bool = False) -> "Club":
        """With `strict_modes`, the place must be one that sshd trusts with keys."""
        club = cls(folder)
        check_path(club.folder)
        check_path(sys.executable)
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
            club.hand_to(user)
        except OSError as error:
            raise files.problem(club.folder, error) from None
        club.write_register(Register(account))
        return club

    def hand_to(self, user: pwd.struct_passwd) -> None:
        """Makes whatever folders are missing, and gives the members' ones to that account alone."""
        for path in (self.folder, self.folder / "armies"):
            path.mkdir(exist_ok=True)
            path.chmod(0o755)
        for path in self.members_folders:
            path.mkdir(PRIVATE, exist_ok=True)
            path.chmod(PRIVATE)
            os.chown(path, user.pw_uid, user.pw_gid)
            for _, inner, names, folder in os.fwalk(path.resolve()):
                for name in (*inner, *names):
                    with suppress(FileNotFoundError):  # A seat may have just left.
                        os.chown(
                            name, user.pw_uid, user.pw_gid, dir_fd=folder, follow_symlinks=False
                        )

    @contextmanager
    def as_members(self) -> Iterator[None]:
        """What the organiser writes among the games must be the members' account's to change."""
        from saves.club.access import acting_as

        account, owner = self.written_register().account, None
        if not os.access(self.games, os.R_OK | os.W_OK | os.X_OK):
            raise Refused(f"{self.games} is closed to this account, or missing: use sudo")
        with suppress(KeyError):
            owner = pwd.getpwnam(account)
        is_theirs = owner and os.geteuid() == 0 and self.games.stat().st_uid == owner.pw_uid
        with private_files(), acting_as(owner) if owner and is_theirs else nullcontext():
            yield

    def _is_blank_part(self, path: Path) -> bool:
        """A `create` that was interrupted leaves these, and may be tried again."""
        if path.is_symlink():
            return False
        if path == self.keys_file:
            return not path.stat().st_size
        is_ours = path.name in ("armies", *MEMBERS_FOLDERS)
        return is_ours and path.is_dir() and not any(path.iterdir())

    @property
    def books(self) -> Books:
        """Play goes on if they cannot be read. The league and the desk then say what is wrong."""
        try:
            return self.stored_books.get()
        except Refused:
            return Books()

    def register(self) -> Register:
        return self.written_register().with_changes(self.books)

    def written_register(self) -> Register:
        """As `authorized_keys` has it."""
        try:
            return msgspec.json.decode(self.register_file.read_bytes(), type=Register)
        except FileNotFoundError:
            raise Refused(f"{self.folder} is not a club: 'endphase club init' makes one") from None
        except OSError as error:
            raise files.problem(self.register_file, error) from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Refused(f"{self.register_file} is damaged: {error}") from None

    def guests_tonight(self) -> list[Guest]:
        # A Pi with no network may start with its clock behind, so a time can be to come.
        return [each for each in self.books.guests if abs(time.time() - each.came) < GUEST_STAYS]

    def people(self) -> list[str]:
        """The members, and tonight's guests."""
        return [*self.register().members, *(each.name for each in self.guests_tonight())]

    def keys_of(self, name: str) -> set[str]:
        """Those that let this member or guest in now."""
        as_a_guest = (each.key for each in self.guests_tonight() if each.name == name)
        return {*self.register().members.get(name, ()), *as_a_guest}

    def check_member(self, name: str) -> None:
        if name not in self.people():
            raise Refused(f"{quoted(name)} is not a member of this club")

    def add_member(self, name: str, key_text: str) -> Added:
        """Adds keys to a member, who may be new."""
        from saves.club.keys import read_keys

        name, register, reading = checked_name(name), self.register(), read_keys(key_text)
        keys = [key.line for key in reading.keys]
        for other in (*map(register.owner_of, keys), spelt(name, register.members)):
            if other not in (None, name):
                raise Refused(f"that key or name is already {other}'s")
        for guest in self.books.guests:
            if guest.key in keys or spelt(name, [guest.name]):
                raise Refused(
                    f"that key or name is the guest {guest.name}'s: 'club admit' makes a member "
                    "of a guest, and 'club rename-member' frees a name"
                )
        register.members[name] = list(dict.fromkeys([*register.members.get(name, ()), *keys]))
        self._check_python(register)
        self.write_register(register)
        return Added(len(register.members[name]), reading.warnings)

    def remove_member(self, name: str) -> None:
        register, name = self._register_with(name)
        del register.members[name]
        register.organisers = [each for each in register.organisers if each != name]
        self.write_register(register)

    def set_organiser(self, name: str, is_one: bool) -> None:
        register, name = self._register_with(name)
        others = [each for each in register.organisers if each != name]
        register.organisers = [*others, name] if is_one else others
        self.write_register(register)

    def remove_key(self, name: str, number: int) -> int:
        """Keys count from 1, in the order in which they were added. Gives how many are left."""
        register, name = self._register_with(name)
        keys = register.members[name]
        if not 1 <= number <= len(keys):
            raise Refused(f"there is no key {number}: {name} has {plural(len(keys), 'key')}")
        del keys[number - 1]
        self.write_register(register)
        return len(keys)

    def refresh(self) -> None:
        """Writes `authorized_keys` again, for this Python and the folder's present place."""
        register = self.register()
        check_path(self.folder)
        self._check_python(register)
        self.write_register(register)

    def catch_up(self) -> None:
        """Writes the desk's changes into the register, if this account may. They hold anyway."""
        if self.register() != self.written_register() and os.access(self.folder, os.W_OK):
            self.refresh()

    def _register_with(self, name: str) -> tuple[Register, str]:
        register = self.register()
        if not register.members:
            raise Refused("the club has no members")
        if not (member := spelt(name, register.members)):
            raise unknown("member", name, register.members)
        return register, member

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
        account = self.written_register().account
        return (
            f"Match User {account}\n"
            f'    AuthorizedKeysFile "{self.keys_file}"\n'
            f"    AuthorizedKeysCommand {self.door_command(sys.executable)}\n"
            f"    AuthorizedKeysCommandUser {account}\n"
            "    AuthenticationMethods publickey\n"
            "    PasswordAuthentication no\n"
            "    KbdInteractiveAuthentication no\n"
            "    DisableForwarding yes\n"
            "    PermitTunnel no\n"
            "    PermitUserRC no\n"
            f"    ClientAliveInterval {PROBE_INTERVAL}\n"
            f"    ClientAliveCountMax {PROBES}\n"
        )

    def door_command(self, python: str) -> str:
        """sshd asks this about any key that `authorized_keys` lacks.

        It runs as the members' account, in the Python that their keys run. `env` starts it, so
        that a club which is not root's own can have visitors too.
        """
        return f'/usr/bin/env "{python}" -I -m tui club door "{self.folder}" %t %k'

    def key_line(self, name: str, key: str, python: str) -> str:
        # Encoded, a name has nothing that sshd or the shell would read, in any locale.
        return self.forced_line(key, python, "seat", quote(name, safe=""))

    def forced_line(self, key: str, python: str, command: str, *arguments: str) -> str:
        # -I keeps Python from reading the account's home or the caller's environment.
        words = [python, "-I", "-m", "tui", "club", command, str(self.folder), *arguments]
        return f'restrict,pty,command="exec {shlex.join(words)}" {key}'

    def write_register(self, register: Register, into: Path | None = None) -> None:
        """`into` is a folder that is about to take this one's place."""
        check_path(sys.executable)
        lines = [
            self.key_line(name, key, sys.executable) + "\n"
            for name, keys in register.members.items()
            for key in keys
        ]
        written = {
            self.keys_file: "".join(lines).encode(),
            self.register_file: msgspec.json.format(msgspec.json.encode(register)) + b"\n",
        }
        for file, data in written.items():
            path = (into or self.folder) / file.name
            files.replace_file(path, data)
            path.chmod(0o644)  # sshd ignores keys that a group could write to.
