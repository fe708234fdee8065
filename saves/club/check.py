"""Finds what would keep a club's members out, stop their games or leak them. It changes nothing."""

import os
import pwd
import re
import shlex
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from urllib.parse import unquote

from core.errors import Refused
from core.text import plural
from saves import files
from saves.club import keys, sshd
from saves.club.access import Account, allows, can_act_as, closed_folder, distrusted
from saves.club.account import can_run, check_account, run_as
from saves.club.findings import Finding, sudo
from saves.club.folder import Club
from saves.club.privacy import check_privacy
from saves.club.register import Register

_LINE = re.compile(r'restrict,pty,command="exec ([^"]*)" (\S+ \S+)')
# This loads the libraries that a seat needs, by names that every release has.
_TRIAL = "import msgspec, textual.app, tui.cli; tui.cli.main(['--version'])"
_LEAST_ROOM = 1_000_000


def check_club(club: Club, config: Path | None = None) -> list[Finding]:
    """Gives the faults first. `config` is sshd's file, if it is not the usual one."""
    try:
        register = club.written_register()
    except Refused as damage:
        if not os.access(club.register_file, os.R_OK):
            raise
        cure = "correct it, or put back a copy. authorized_keys has each member's name and keys"
        return [Finding("Fault", str(damage), cure)]
    if config:
        try:
            config.stat()
        except OSError as error:
            raise files.problem(config, error) from None
    order = ["Fault", "Not checked", "Advice"]
    found = dict.fromkeys(_findings(club, register, config))
    return sorted(found, key=lambda finding: order.index(finding.kind))


def _findings(club: Club, register: Register, config: Path | None) -> Iterator[Finding]:
    try:
        user = pwd.getpwnam(register.account)
    except (KeyError, ValueError):
        options = ("--create-home", "--shell", "/bin/sh", "--password", "*")
        cure = sudo("useradd", *options, register.account)
        yield Finding("Fault", f"there is no account {register.account}", cure)
        yield Finding("Not checked", "all that depends on the account", "make it, and check again")
        yield from _members(club, register, sshd.Settings(""))
        return
    settings = sshd.read_settings(user, config)
    if isinstance(settings, Finding):
        yield settings
        settings = sshd.Settings("")
    else:
        yield from sshd.check_settings(club, user, settings, config)
    yield from check_account(user, {"yes": True, "no": False}.get(settings.get("UsePAM")))
    unsafe = [] if settings.get("StrictModes") == "no" else list(distrusted(user, club.keys_file))
    yield from unsafe
    yield from _folders(club, user)
    yield from check_privacy(user, club.members_folders)
    yield from _books(club)
    yield from _members(club, club.register(), settings)
    yield from _keys_file(club, register, user, is_trusted=not unsafe)


def _books(club: Club) -> Iterator[Finding]:
    if os.access(club.stored_books.path, os.R_OK):
        try:
            club.stored_books.get()
        except Refused:
            cause = f"{club.stored_books.path} is damaged, so there is no league and no guest"
            yield Finding("Fault", cause, "restore a backup into a spare folder, and copy its own")


def _members(club: Club, register: Register, settings: sshd.Settings) -> Iterator[Finding]:
    def command(name: str, *words: object) -> str:
        return sudo("endphase", "club", name, club.folder, *words)

    if not register.members:
        yield Finding("Advice", "the club has no members", command("invite", "--as", "organiser"))
    elif not keys.has_keygen():
        yield Finding("Not checked", keys.NO_KEYGEN, "sudo apt install openssh-client")
    for name, lines in register.members.items():
        if not lines:
            yield Finding("Advice", f"{name} has no key", command("add-member", name, "KEY.pub"))
        # The last comes first, so that each removal leaves the next one's number as it is.
        for number, line in reversed(list(enumerate(lines, 1))):
            try:
                objection = sshd.objection(keys.read_key(line), settings)
            except Refused as refusal:
                objection = str(refusal)
            if objection:
                cure = command("remove-key", name, number)
                cure += " && " + command("add-member", name, "NEW.pub")
                yield Finding("Fault", f"{name}'s key {number} {objection}", cure)


def _keys_file(
    club: Club, register: Register, user: Account, is_trusted: bool
) -> Iterator[Finding]:
    refresh = sudo("endphase", "club", "refresh", club.folder)
    try:
        text = os.fsdecode(club.keys_file.read_bytes())
    except PermissionError:
        yield Finding("Not checked", f"what is in {club.keys_file}", "run this with sudo")
        return
    except OSError as error:
        yield Finding("Fault", str(files.problem(club.keys_file, error)), refresh)
        return
    owners = {key: name for name, lines in register.members.items() for key in lines}
    missing, pythons, strays = dict(owners), set(), []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        words, key = _forced_command(line)
        if words and key in owners and line == club.key_line(owners[key], key, words[0]):
            missing.pop(key, None)
            pythons.add(words[0])
        elif (
            len(words) > 2
            and unquote(words[-1]) == owners.get(key)
            and words[-2] != str(club.folder)
        ):
            missing.pop(key, None)
            yield Finding("Fault", f"the keys lead to the club's old place, {words[-2]}", refresh)
        elif line and not line.startswith("#"):
            strays.append(str(number))
    if missing:
        names = ", ".join(dict.fromkeys(missing.values()))
        yield Finding(
            "Fault", f"authorized_keys lacks a key that club.json has for {names}", refresh
        )
    if strays:
        cause = f"line {', '.join(strays)} of authorized_keys does not follow from club.json"
        yield Finding("Fault", f"{cause}, and may let in someone who is no member", refresh)
    for python in sorted(pythons):
        yield from _python(user, python, refresh, is_trusted)


def _forced_command(line: str) -> tuple[list[str], str]:
    with suppress(ValueError):
        if found := _LINE.fullmatch(line):
            return shlex.split(found[1]), found[2]
    return [], ""


def _python(user: Account, python: str, refresh: str, is_trusted: bool) -> Iterator[Finding]:
    cure = f"install Endphase under /opt, and with that copy: {refresh}"
    subject = f"the keys start {python}"
    if closed := closed_folder(user, Path(python)):
        yield Finding("Fault", f"{subject}, but {user.pw_name} cannot enter {closed}", cure)
    elif not os.path.exists(python):
        yield Finding("Fault", f"{subject}, which has gone", refresh)
    elif not can_run(user, Path(python)):
        yield Finding("Fault", f"{subject}, which {user.pw_name} cannot run", cure)
    elif not can_act_as(user):
        yield Finding(
            "Not checked", f"whether {user.pw_name} can start Endphase", "run this with sudo"
        )
    elif not is_trusted and python != sys.executable:
        # Someone else could have put any program's name into the file.
        yield Finding("Not checked", f"whether {python} works", "mend the faults, and check again")
    elif (trial := run_as(user, python, "-I", "-B", "-c", _TRIAL)).returncode:
        last = trial.stderr.strip().rpartition("\n")[2] or f"status {trial.returncode}"
        cure = f"install Endphase there again, readable by all; or to use this copy: {refresh}"
        yield Finding(
            "Fault", f"{subject}, in which {user.pw_name} cannot start Endphase: {last}", cure
        )
    elif (theirs := trial.stdout.split()[-1:]) != [ours := version("endphase")]:
        cause = f"{subject}, which has Endphase {''.join(theirs)}, while this is {ours}"
        yield Finding("Advice", cause, refresh)


def _folders(club: Club, user: Account) -> Iterator[Finding]:
    name = user.pw_name
    if closed := closed_folder(user, club.register_file):
        is_private = closed != club.folder and any(
            Path(each.pw_dir) == closed for each in pwd.getpwall()
        )
        cure = "keep the club under /srv" if is_private else sudo("chmod", "a+x", closed)
        yield Finding("Fault", f"{name} cannot enter {closed}", cure)
        yield Finding(
            "Not checked", f"what {name} can use in the club", "mend that, and check again"
        )
        return
    shelves = (club.folder / "armies", club.catalogue_folder, club.scenario_folder)
    for path in (club.register_file, club.keys_file, *shelves):
        if barred := _barred(user, path, os.R_OK):
            yield Finding(
                "Fault", f"{name} cannot read {barred}", sudo("chmod", "-R", "a+rX", path)
            )
    if not (shelf := club.folder / "armies").is_dir():
        yield Finding("Advice", f"{shelf} is missing", sudo("install", "-d", "-m", "755", shelf))
    disk = os.statvfs(club.folder)
    if disk.f_flag & os.ST_RDONLY:
        yield Finding("Fault", f"{club.folder} is on a read-only disk", "mount it for writing")
        return
    if disk.f_blocks and disk.f_bavail * disk.f_frsize < _LEAST_ROOM:
        yield Finding("Fault", f"the disk that holds {club.folder} is full", "make room on it")
    for path in club.members_folders:
        if not path.is_dir():
            cure = sudo("install", "-d", "-m", "700", "-o", name, path)
            yield Finding("Fault", f"the folder {path} is missing", cure)
        elif barred := _barred(user, path, os.R_OK | os.W_OK):
            real = path.resolve()
            cure = f"{sudo('chown', '-R', name, real)} && {sudo('chmod', '-R', 'u+rwX', real)}"
            yield Finding("Fault", f"{name} cannot write to {barred}", cure)
        if os.path.isdir(path) and not os.access(path, os.R_OK | os.X_OK):
            yield Finding("Not checked", f"what is in {path}", "run this with sudo")


def _barred(user: Account, top: Path, wanted: int) -> str:
    """Names what the account cannot use at or under a path, if there is anything."""
    paths = [top]
    for folder, inner, names in os.walk(top):
        paths += [Path(folder, name) for name in sorted(inner + names) if name[0] != "."]
    barred = []
    for path in paths:
        with suppress(OSError):  # A seat may have just left, and taken its file.
            entering = os.X_OK if stat.S_ISDIR(path.stat().st_mode) else 0
            if not allows(user, path, wanted | entering) and path.exists():
                barred.append(path)
    if len(barred) > 1:
        return f"{barred[0]} and {plural(len(barred) - 1, 'other')}"
    return str(barred[0]) if barred else ""
