"""Whether sshd will start anything for the members' account: its shell, home and password."""

import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from saves.club.access import Account, allows, can_act_as, closed_folder, groups_of
from saves.club.findings import Finding, sudo

SHADOW = Path("/etc/shadow")
NO_LOGIN = (Path("/etc/nologin"), Path("/run/nologin"))


def check_account(user: Account, uses_pam: bool | None) -> Iterator[Finding]:
    """`uses_pam` is sshd's UsePAM, or None if that is not known."""
    yield from _shell(user)
    yield from _home(user)
    yield from _password(user, uses_pam)
    for path in NO_LOGIN:
        if user.pw_uid != 0 and path.exists():
            yield Finding("Fault", f"{path} keeps out everyone but root", sudo("rm", path))


def can_run(user: Account, program: Path) -> bool:
    is_file = os.path.isfile(program)
    return is_file and not closed_folder(user, program) and allows(user, program, os.X_OK)


def run_as(user: Account, *words: str) -> subprocess.CompletedProcess[str]:
    """With as bare an environment as sshd gives. A program that will not run gives status 126."""
    switch = os.geteuid() != user.pw_uid
    try:
        return subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=60,
            cwd="/",
            env={"PATH": os.defpath, "HOME": user.pw_dir, "USER": user.pw_name},
            user=user.pw_uid if switch else None,
            group=user.pw_gid if switch else None,
            extra_groups=groups_of(user) if switch else None,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(words, 126, "", str(error))


def _shell(user: Account) -> Iterator[Finding]:
    shell = Path(user.pw_shell or "/bin/sh")
    if not can_run(user, shell):
        trouble = "is missing or cannot be run"
    elif shell.name in ("nologin", "false", "true") or (
        can_act_as(user)
        and "ok" not in run_as(user, str(shell), "-c", "exec echo ok").stdout.split()
    ):
        trouble = "runs no commands"
    else:
        return
    yield Finding(
        "Fault",
        f"{user.pw_name}'s shell, {shell}, {trouble}, and sshd starts the dashboard through it",
        sudo("usermod", "--shell", "/bin/sh", user.pw_name),
    )


def _home(user: Account) -> Iterator[Finding]:
    home = Path(user.pw_dir)
    if not (os.path.isdir(home) and not closed_folder(user, home / "any")):
        fresh = Path("/home", user.pw_name)
        cure = sudo("install", "-d", "-m", "755", "-o", user.pw_name, fresh)
        if fresh != home:
            cure += " && " + sudo("usermod", "--home", fresh, user.pw_name)
        yield Finding(
            "Advice",
            f"{user.pw_name} cannot enter its home, {home}, and sshd tells each member so",
            cure,
        )


def _password(user: Account, uses_pam: bool | None) -> Iterator[Finding]:
    name = user.pw_name
    try:
        rows = [line.split(":") for line in SHADOW.read_text(errors="replace").splitlines()]
    except OSError as error:
        yield Finding(
            "Not checked",
            f"whether {name} is locked or has expired, as {SHADOW} says: {error.strerror}",
            "run this with sudo" if isinstance(error, PermissionError) else "connect as a member",
        )
        return
    row = next((row for row in rows if row[0] == name), [name, user.pw_passwd]) + [""] * 8
    changed, lasts, expires = (int(row[n]) if row[n].isdecimal() else None for n in (2, 4, 7))
    today = time.time() // 86400
    if row[1].startswith("!"):
        cure = sudo("usermod", "--password", "*", name)
        if uses_pam is False:
            yield Finding("Fault", f"{name} is locked, and sshd has UsePAM off", cure)
        else:
            cause = f"{name}'s password is locked, so members get in only while sshd has UsePAM on"
            yield Finding("Advice", cause, cure)
    if expires and today >= expires:
        yield Finding("Fault", f"the account {name} has expired", sudo("chage", "-E", "-1", name))
    is_stale = changed == 0 or (changed and lasts is not None and today > changed + lasts)
    if is_stale and uses_pam is not False:
        yield Finding(
            "Fault",
            f"{name}'s password has expired, so sshd asks each member to change it",
            sudo("chage", "-d", "-1", "-M", "-1", name),
        )
