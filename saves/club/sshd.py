"""The configuration that sshd would use for the members' account, and what is wrong with it."""

import grp
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from saves.club import keys
from saves.club.access import Account, groups_of
from saves.club.findings import Finding, sudo
from saves.club.folder import Club

USUAL_CONFIG = Path("/etc/ssh/sshd_config")
SLOWEST_PROBES = 10  # With a longer ClientAliveInterval, a dead link lingers.

_RELOAD = "then reload sshd"
# Members cannot get in, or get no dashboard, unless each of these has this value.
_NEEDED = {
    "PubkeyAuthentication": "yes",
    "PermitTTY": "yes",
    "ForceCommand": "none",
    "ChrootDirectory": "none",
    "RefuseConnection": "no",
}
# These keep members to the dashboard.
_WANTED = {
    "PasswordAuthentication": "no",
    "KbdInteractiveAuthentication": "no",
    "DisableForwarding": "yes",
    "PermitTunnel": "no",
    "PermitUserRC": "no",
}


class Settings:
    """What `sshd -T` prints. An older sshd lacks some keywords."""

    def __init__(self, printed: str) -> None:
        self._rows = [line.partition(" ") for line in printed.splitlines()]

    def get(self, keyword: str, default: str = "") -> str:
        values = [value for word, _, value in self._rows if word.lower() == keyword.lower()]
        return " ".join(values) or default


def program() -> str | None:
    return shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")


def read_settings(user: Account, config: Path | None) -> Settings | Finding:
    """This starts no server and opens no connection."""
    if not (installed := program()):
        return Finding("Fault", "sshd is not installed", "sudo apt install openssh-server")
    words = [installed, "-T", "-C", f"user={user.pw_name},host=localhost,addr=127.0.0.1"]
    words += ["-f", str(config)] if config else []
    status, printed, said = run(words)
    if status and "no hostkeys" in said and os.geteuid() != 0 and keys.has_keygen():
        # Only root can read the real host keys, and any key will do to see the settings.
        with tempfile.TemporaryDirectory() as folder:
            keys.keygen("-q", "-t", "ed25519", "-N", "", "-f", f"{folder}/key")
            status, printed, said = run([*words, "-h", f"{folder}/key"])
    if not status:
        return Settings(printed)
    unread = f"sshd's configuration, as sshd says: {said}"
    if "privilege separation directory" in said:
        return Finding("Not checked", unread, "sudo systemctl enable --now ssh")
    if os.geteuid() != 0 and ("Permission denied" in said or "no hostkeys" in said):
        return Finding("Not checked", unread, "run this with sudo")
    cure = "sudo ssh-keygen -A" if "no hostkeys" in said else f"correct that, {_RELOAD}"
    return Finding("Fault", f"sshd cannot use its configuration: {said}", cure)


def run(words: list[str]) -> tuple[int, str, str]:
    try:
        done = subprocess.run(
            words, stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=False
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return 1, "", str(error)
    said = "; ".join(done.stderr.decode(errors="replace").splitlines()).rstrip(".")
    return done.returncode, os.fsdecode(done.stdout), said


def check_settings(
    club: Club, user: Account, settings: Settings, config: Path | None
) -> Iterator[Finding]:
    printing = sudo("endphase", "club", "sshd", club.folder)
    if config or not _has_drop_ins():
        install = f"end {config or USUAL_CONFIG} with what this prints, {_RELOAD}: {printing}"
    else:
        install = sudo("endphase", "club", "setup", club.folder)
    if _reads_keys(club, user, settings):
        yield from _safeguards(settings, install)
        yield from _door(club, user, settings, install)
    else:
        yield Finding(
            "Fault",
            f"sshd looks for {user.pw_name}'s keys in {settings.get('AuthorizedKeysFile')}, "
            f"not in {club.keys_file}",
            install,
        )
    yield from _ways_in(user, settings)
    yield from _lists(user, settings)
    yield from _listening(settings)
    yield from _penalties(settings)
    revoked = settings.get("RevokedKeys", "none")
    if revoked != "none" and os.geteuid() != 0 and not os.access(revoked, os.R_OK):
        yield Finding("Not checked", f"whether {revoked} revokes a key", "run this with sudo")


def _has_drop_ins() -> bool:
    with suppress(OSError):
        return bool(re.search(rb"(?im)^\s*Include\s.*sshd_config\.d/", USUAL_CONFIG.read_bytes()))
    return False


def _reads_keys(club: Club, user: Account, settings: Settings) -> bool:
    tokens = {"%": "%", "h": user.pw_dir, "u": user.pw_name, "U": str(user.pw_uid)}
    named = re.sub("%(.)", lambda it: tokens.get(it[1], ""), settings.get("AuthorizedKeysFile"))
    # sshd prints its list without quotes, so a path with spaces is any run of these words.
    words = named.split(" ")
    runs = (words[start:end] for end in range(len(words) + 1) for start in range(end))
    paths = (os.path.realpath(Path(user.pw_dir, " ".join(run))) for run in runs)
    return os.path.realpath(club.keys_file) in paths


def asks(club: Club, user: Account, settings: Settings) -> bool:
    """Whether sshd asks the club about a key that is not on file."""
    command = settings.get("AuthorizedKeysCommand")
    python = command.partition('"')[2].partition('"')[0]
    is_ours = settings.get("AuthorizedKeysCommandUser") == user.pw_name
    return is_ours and command == club.door_command(python) and os.path.exists(python)


def _door(club: Club, user: Account, settings: Settings, install: str) -> Iterator[Finding]:
    if not asks(club, user, settings):
        cause = "sshd does not ask the club about a new key, so no invitation works"
        is_needed = club.register().members != club.written_register().members
        yield Finding("Fault" if is_needed else "Advice", cause, install)


def _safeguards(settings: Settings, install: str) -> Iterator[Finding]:
    if loose := [
        f"{keyword} {settings.get(keyword)}"
        for keyword, wanted in _WANTED.items()
        if settings.get(keyword, wanted) != wanted
    ]:
        yield Finding("Advice", f"sshd allows more than members need: {', '.join(loose)}", install)
    interval = int(settings.get("ClientAliveInterval", "0"))
    if not 0 < interval <= SLOWEST_PROBES:
        cause = f"with ClientAliveInterval {interval}, a silent link can keep its seat for long"
        yield Finding("Advice", cause, install)


def _ways_in(user: Account, settings: Settings) -> Iterator[Finding]:
    wrong = {word: value for word, value in _NEEDED.items() if settings.get(word, value) != value}
    if not {"any", "publickey"} & set(settings.get("AuthenticationMethods", "any").split()):
        wrong["AuthenticationMethods"] = "publickey"
    if settings.get("MaxSessions") == "0":
        wrong["MaxSessions"] = "10"
    if user.pw_uid == 0 and settings.get("PermitRootLogin") == "no":
        wrong["PermitRootLogin"] = "forced-commands-only"
    revoked = settings.get("RevokedKeys", "none")
    with suppress(PermissionError):
        if revoked != "none" and not Path(revoked).exists():
            wrong["RevokedKeys"] = "none"  # Without its list, sshd takes every key for revoked.
    for keyword, value in wrong.items():
        yield Finding(
            "Fault",
            f"sshd has '{keyword} {settings.get(keyword)}', which keeps members from the dashboard",
            f"set '{keyword} {value}' under 'Match User {user.pw_name}', {_RELOAD}",
        )


def _lists(user: Account, settings: Settings) -> Iterator[Finding]:
    gids = groups_of(user)
    groups = [group.gr_name for group in grp.getgrall() if group.gr_gid in gids]
    for kind, names in (("Users", [user.pw_name]), ("Groups", groups)):
        allowed, denied = (settings.get(f"{way}{kind}").split() for way in ("Allow", "Deny"))
        # USER@HOST holds only for some places, which may well be the club's.
        if allowed and not _matches(names, [each.partition("@")[0] for each in allowed]):
            cure = f"add {' or '.join(names) or 'its group'} to Allow{kind}, {_RELOAD}"
            yield Finding("Fault", f"sshd's Allow{kind} leaves out {user.pw_name}", cure)
        if found := _matches(names, [each.removesuffix("@*") for each in denied]):
            cure = f"take {' and '.join(found)} out of Deny{kind}, {_RELOAD}"
            yield Finding("Fault", f"sshd's Deny{kind} keeps out {user.pw_name}", cure)


def _matches(names: list[str], patterns: list[str]) -> list[str]:
    return [each for each in patterns if any(fnmatchcase(name, each) for name in names)]


def _listening(settings: Settings) -> Iterator[Finding]:
    """This is only advice, as sshd may have been given another port when it was started."""
    places = [each.rpartition(":") for each in settings.get("ListenAddress").split() if ":" in each]
    if places and all(host.startswith(("127.", "[::1]")) for host, _, _ in places):
        cure = f"take ListenAddress out of its configuration, {_RELOAD}"
        yield Finding("Advice", "sshd listens only to this machine itself", cure)
    tables = [path for path in (Path("/proc/net/tcp"), Path("/proc/net/tcp6")) if path.exists()]
    rows = [line.split() for path in tables for line in path.read_text().splitlines()]
    open_ports = {str(int(row[1][-4:], 16)) for row in rows if row[3] == "0A"}
    ports = sorted({port for _, _, port in places})
    if tables and ports and open_ports.isdisjoint(ports):
        cause = f"nothing listens on port {' or '.join(ports)}, so sshd seems not to be running"
        yield Finding("Advice", cause, "sudo systemctl enable --now ssh")


def _penalties(settings: Settings) -> Iterator[Finding]:
    """OpenSSH has had these since 9.8. They guard the machine, but look like a fault."""
    if settings.get("PerSourcePenalties", "no") != "no":
        yield Finding(
            "Advice",
            "with PerSourcePenalties, a few tries with a key that is not yet added make sshd "
            "refuse that address for a while, even with a valid key",
            "leave it on, and add each key before its first use. A member who is refused should "
            "stop trying and wait: usually under a minute, and by default at most 10",
        )


def objection(key: keys.Key, settings: Settings) -> str | None:
    """Why this machine's sshd would refuse a sound key. It goes on from the words "the key"."""
    names = ["rsa-sha2-256", "rsa-sha2-512", "ssh-rsa"] if key.rsa_bits else [key.type]
    accepted = settings.get("PubkeyAcceptedAlgorithms") or settings.get("PubkeyAcceptedKeyTypes")
    if accepted and set(accepted.split(",")).isdisjoint(names):
        return f"is of type {key.type}, which sshd's PubkeyAcceptedAlgorithms leaves out"
    if 0 < key.rsa_bits < (least := int(settings.get("RequiredRSASize", "0"))):
        return f"is RSA of {key.rsa_bits} bits, and sshd's RequiredRSASize is {least}"
    revoked = settings.get("RevokedKeys", "none")
    if revoked != "none" and _is_revoked(key, Path(revoked)):
        return f"is revoked by {revoked}"
    return None


def _is_revoked(key: keys.Key, path: Path) -> bool:
    try:
        listed = path.read_bytes()
    except OSError:
        return False
    if listed.startswith(b"SSHKRL") and keys.has_keygen():
        return keys.keygen("-Q", "-f", str(path), "/dev/stdin", text=key.line) is None
    lines = (line.split() for line in listed.splitlines())
    return any(words[1:2] == [key.encoded.encode()] for words in lines)
