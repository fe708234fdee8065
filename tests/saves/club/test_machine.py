"""A club as it is really run: its own account, StrictModes, real permissions and a real sshd."""

import os
import pwd
import re
import shutil
import site
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from saves.club.access import closed_folder
from saves.club.desk import Desk
from saves.club.folder import Club
from tests.saves.club.sshd import SSHD, Server, has_penalties, make_key, need_sshd
from tests.support import FIXTURES

pytestmark = pytest.mark.skipif(
    os.geteuid() != 0 or not shutil.which("useradd") or not os.access("/srv", os.W_OK),
    reason="only root can make an account, and a folder under /srv",
)


def python_for_all(top):
    """Root's own Python may lie in its home. The system's then borrows the same packages."""
    nobody, system = pwd.getpwnam("nobody"), "/usr/bin/python{}.{}".format(*sys.version_info)
    packages = site.getsitepackages()[0]
    if any(closed_folder(nobody, path) for path in (Path(packages, "x"), Path(__file__))):
        pytest.skip("another account cannot read this checkout")
    if not closed_folder(nobody, Path(sys.executable)):
        return sys.executable
    if not os.path.exists(system):
        pytest.skip("another account cannot run this Python")
    subprocess.run([system, "-m", "venv", "--without-pip", top / "venv"], check=True)
    (own,) = top.glob("venv/lib/*/site-packages")
    (own / "borrowed.pth").write_text(f"import site; site.addsitedir({packages!r})\n")
    return str(top / "venv/bin/python")


class Machine(Server):
    """Its sshd has nothing of the club until `club setup` has run."""

    def __init__(self, top, account):
        self.python, self.account, self.folder = python_for_all(top), account, top / "the club"
        self.keys, self.config = top / "keys", top / "sshd_config"
        self.keys.mkdir()
        for name in ("host", "laptop", "phone", "stranger"):
            make_key(self.keys / name)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.config.write_text(
            f"Include {self.config}.d/*.conf\nListenAddress 127.0.0.1:{self.port}\n"
            f"HostKey {self.keys}/host\nPidFile {top}/pid\nUsePAM yes\n"
            "Subsystem sftp internal-sftp\n" + "PerSourcePenalties no\n" * has_penalties()
        )
        self.process = subprocess.Popen([SSHD, "-D", "-f", self.config, "-E", self.keys / "log"])
        self._wait_for_sshd(1)

    def _wait_for_sshd(self, starts):
        for _ in range(1000):
            log = self.keys / "log"
            if log.exists() and log.read_text().count("listening") >= starts:
                return
            time.sleep(0.01)

    def club(self, *words, status=0):
        program = [self.python, "-m", "tui", "club", *map(str, words)]
        done = subprocess.run(program, capture_output=True, text=True, cwd="/")
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def set_up(self):
        starts = (self.keys / "log").read_text().count("listening")
        said = self.club("setup", self.folder, "--account", self.account, "--config", self.config)
        self._wait_for_sshd(starts + 1)
        return said

    def come_in(self, key, said, name):
        with self.sit(key) as terminal:
            terminal.expect("The code")
            terminal.send(re.search(r"code: (.*)", said)[1] + "\r")
            terminal.expect("Your name")
            terminal.send(name + "\r")
            return terminal.expect("league")

    def is_refused(self, key):
        return b"Permission denied" in self.ask(key, "games").stderr


@pytest.fixture
def machine():
    need_sshd()
    account = f"endphase-test{os.getpid()}"
    with tempfile.TemporaryDirectory(dir="/srv", prefix="endphase-test") as name:
        os.chmod(name, 0o755)
        try:
            with Machine(Path(name), account) as made:
                yield made
        finally:
            subprocess.run(["userdel", "--force", "--remove", account], capture_output=True)


def test_from_set_up_to_a_visitor_who_becomes_a_member_and_a_restore(machine):
    folder = machine.folder
    assert "Zoë O'Dell" in machine.come_in("laptop", machine.set_up(), "Zoë O'Dell")
    assert machine.is_refused("phone")

    invitation = machine.club("invite", folder)
    asked = machine.ask("phone", "games")
    assert (asked.returncode, asked.stdout, b"invitation" in asked.stderr) == (1, b"", True)
    machine.come_in("phone", invitation, "Vi Sitor")
    assert machine.is_refused("stranger")
    swarm = (FIXTURES / "swarm.toml").read_bytes()
    assert machine.ask("phone", "upload", data=swarm).returncode == 0
    assert b"answers only to" in machine.ask("phone", "id").stderr
    assert machine.ask("phone", "sftp", flags=["-s"]).returncode == 1
    assert machine.ask("phone", flags=["-W", f"127.0.0.1:{machine.port}"]).returncode == 255

    with Club(folder).as_members():  # This is all that the lobby may do.
        Desk(Club(folder), "Zoë O'Dell").admit("Vi Sitor")
    machine.club("record", folder, "Vi Sitor", "Zoë O'Dell", "9:1")
    machine.club("rename-member", folder, "Vi Sitor", "Vi")
    owners = {path.owner() for top in Club(folder).members_folders for path in top.rglob("*")}
    assert (owners, Club(folder).keys_file.owner()) == ({machine.account}, "root")
    assert "The club is ready" in machine.set_up()

    machine.club("backup", folder, machine.keys / "backup")
    shutil.rmtree(folder)
    subprocess.run(["userdel", "--force", "--remove", machine.account], capture_output=True)
    machine.club("restore", machine.keys / "backup", folder)
    machine.set_up()
    assert b"Swarm" in machine.ask("phone", "armies").stdout
    assert "Vi v Zoë O'Dell" in machine.ask("laptop", "games").stdout.decode()
    assert "No fault found" in machine.club("check", folder, "--config", machine.config)


def test_set_up_harms_neither_another_club_nor_the_organisers_own_login(machine):
    flags = ("--config", machine.config)
    assert "nothing but" in machine.club(
        "setup", machine.folder, "--account", "root", *flags, status=1
    )
    machine.set_up()
    drop_in = Path(f"{machine.config}.d/endphase.conf")
    before, other = drop_in.read_bytes(), machine.folder.with_name("other")
    said = machine.club("setup", other, "--account", machine.account, *flags, status=1)
    assert ("serves the club in" in said, drop_in.read_bytes(), other.exists()) == (
        True,
        before,
        False,
    )
