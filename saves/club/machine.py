"""Sets a machine up for a club: the account, the folder and sshd. Each step is safe to repeat."""

import os
import pwd
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from core.errors import Refused
from core.text import quoted
from saves import files
from saves.club import sshd
from saves.club.findings import Finding
from saves.club.folder import Club

COMMAND = Path("/usr/local/bin/endphase")
_SYSTEMD = Path("/run/systemd/system")  # It is there only if systemd runs the machine.


def set_up(club: Club, account: str, config: Path | None = None) -> Iterator[str]:
    """Says what it does as it goes. `config` is sshd's file, if it is not the usual one."""
    if os.geteuid() != 0:
        raise Refused("this makes an account and configures sshd: use sudo")
    is_new = not os.path.exists(club.register_file)
    its_account = account if is_new else club.register().account
    if account != its_account:
        raise Refused(f"this club's account is {its_account}, and 'setup' does not change that")
    drop_in = _drop_in(config or sshd.USUAL_CONFIG)
    _check_no_other(club, drop_in)
    yield from _account(its_account)
    user = pwd.getpwnam(its_account)
    if is_new:
        Club.create(club.folder, its_account, strict_modes=True)
        yield f"Made {club.folder}."
    else:
        club.hand_to(user)
        club.refresh()
        yield f"{club.folder} keeps its members and games."
    yield from _configure(club, user, drop_in, config)
    program = Path(sys.executable).with_name(COMMAND.name)
    if not config and program.exists() and not os.path.lexists(COMMAND):
        COMMAND.symlink_to(program)
        yield f"Made the command {COMMAND}."


def _drop_in(config: Path) -> Path:
    if not sshd.program():
        raise Refused("sshd is not installed: run 'sudo apt install openssh-server'")
    folder = Path(os.path.abspath(f"{config}.d"))
    try:
        text = config.read_text(errors="replace")
    except OSError as error:
        raise files.problem(config, error) from None
    if not re.search(rf"(?im)^\s*Include\s.*{re.escape(folder.name)}/", text):
        raise Refused(f"begin {config} with the line 'Include {folder}/*.conf', and try again")
    return folder / "endphase.conf"


def _check_no_other(club: Club, drop_in: Path) -> None:
    text = os.fsdecode(drop_in.read_bytes()) if drop_in.exists() else ""
    served = re.search(r'AuthorizedKeysFile "(.*)"', text)
    if served and (other := Path(served[1])) != club.keys_file and other.exists():
        raise Refused(
            f"sshd serves the club in {other.parent}: move that away, or remove {drop_in}"
        )


def _account(name: str) -> Iterator[str]:
    if not re.fullmatch("[a-z_][a-z0-9_-]{0,31}", name):
        raise Refused(f"{quoted(name)} cannot be an account's name")
    try:
        uid = pwd.getpwnam(name).pw_uid
    except KeyError:
        # It has no password, and a real shell, through which sshd starts the dashboard.
        _run("useradd", "--create-home", "--shell", "/bin/sh", "--password", "*", name)
        yield f"Made the account {name}."
        return
    if uid == 0 or name == os.environ.get("SUDO_USER"):
        raise Refused(f"{name} could then log in to nothing but the club: leave out --account")


def _configure(
    club: Club, user: pwd.struct_passwd, drop_in: Path, config: Path | None
) -> Iterator[str]:
    wanted = club.sshd_config().encode()
    before = drop_in.read_bytes() if drop_in.exists() else None
    has_systemd = config is None and _SYSTEMD.is_dir()
    service = "ssh" if os.path.exists("/etc/debian_version") else "sshd"
    if (
        has_systemd
    ):  # Raspberry Pi OS comes with sshd off, and it cannot be tested until it has run.
        _run("systemctl", "enable", "--now", service)
    _write(drop_in, wanted)
    settings = sshd.read_settings(user, config)
    if isinstance(settings, Finding) and settings.kind == "Fault":
        _write(drop_in, before)
        raise Refused(f"{settings.cause}. Its configuration is as it was")
    yield f"{drop_in} is as it should be." if before == wanted else f"Wrote {drop_in}."
    if has_systemd:
        _run("systemctl", "reload", service)
    elif isinstance(settings, Finding) or not _hang_up(Path(settings.get("PidFile", "none"))):
        yield "Now start sshd, or reload it if it is running."
        return
    yield "sshd has read it."


def _write(path: Path, data: bytes | None) -> None:
    if data is None:
        path.unlink()
    else:
        files.replace_file(path, data)
        path.chmod(0o644)


def _hang_up(pid_file: Path) -> bool:
    """sshd reads its configuration again, and keeps its connections."""
    with suppress(OSError, ValueError):
        pid = int(pid_file.read_text())
        if Path(f"/proc/{pid}/comm").read_text().strip() == "sshd":
            os.kill(pid, signal.SIGHUP)
            return True
    return False


def _run(*words: str) -> None:
    status, _, said = sshd.run(list(words))
    if status:
        raise Refused(f"'{' '.join(words)}' failed: {said}")
