"""A real sshd on a loopback port, the real ssh client, and a link between them that can be cut."""

import os
import pwd
import shutil
import socket
import subprocess
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from tests.tui.pty import Terminal

SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH')}:/usr/sbin")
ME = pwd.getpwuid(os.geteuid()).pw_name


def need_sshd():
    if not (SSHD and shutil.which("ssh")):
        pytest.skip("OpenSSH's server and client are not both installed")
    if os.geteuid() == 0 and not Path("/run/sshd").is_dir():
        pytest.skip("sshd, run as root, needs the folder /run/sshd")


@cache
def has_penalties():
    trial = [SSHD, "-t", "-f", os.devnull, "-o", "PerSourcePenalties=no"]
    return b"Bad configuration option" not in subprocess.run(trial, capture_output=True).stderr


def make_key(path, *options):
    """Gives the public half."""
    options = options or ("-t", "ed25519")
    subprocess.run(["ssh-keygen", "-q", *options, "-N", "", "-C", "a key", "-f", path], check=True)
    return Path(f"{path}.pub").read_text()


class Server:
    """Serves a club to its new `members`. Their keys, and a stranger's, go into `keys`.

    StrictModes is off unless `settings` say otherwise, as it refuses any folder under /tmp.
    So is PerSourcePenalties, as some tests offer many wrong keys.
    """

    def __init__(self, club, keys, members=("north", "south", "west"), settings="", match=None):
        need_sshd()
        if has_penalties():
            settings += "\nPerSourcePenalties no"
        self.club, self.keys, self.config = club, keys, keys / "config"
        self.account = club.register().account
        keys.mkdir(exist_ok=True)
        for name in ("host", "stranger"):
            make_key(keys / name)
        for name in members:
            club.add_member(name, make_key(keys / name))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.config.write_text(
            f"{settings}\nListenAddress 127.0.0.1:{self.port}\nHostKey {keys}/host\nPidFile none\n"
            "StrictModes no\nUsePAM yes\nAcceptEnv LANG\nSubsystem sftp internal-sftp\n"
            + (club.sshd_config() if match is None else match)
        )
        self.process = subprocess.Popen([SSHD, "-D", "-f", self.config, "-E", keys / "log"])
        for _ in range(1000):
            if (keys / "log").exists() and "listening" in (keys / "log").read_text():
                break
            time.sleep(0.01)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def ssh(self, name, *flags, port=None):
        options = ["IdentitiesOnly=yes", "IdentityAgent=none", "BatchMode=yes", "LogLevel=ERROR"]
        options += ["StrictHostKeyChecking=no", f"UserKnownHostsFile={self.keys}/known"]
        options += ["KexAlgorithms=curve25519-sha256"]  # The default one is far slower.
        words = ["ssh", "-F", os.devnull, "-i", str(self.keys / name), "-p", str(port or self.port)]
        return [*words, *flags, *(f"-o{option}" for option in options), f"{self.account}@127.0.0.1"]

    def sit(self, name, port=None, **more):
        return Terminal(program=self.ssh(name, port=port), **more)

    def ask(self, name, *request, flags=(), data=b""):
        return subprocess.run(
            [*self.ssh(name, *flags), *request], input=data, capture_output=True, timeout=60
        )


class Relay:
    """Carries one connection to a port. While it is cut, nothing passes and nothing is closed."""

    def __init__(self, port, delay=0, bytes_a_second=None):
        self.delay, self.bytes_a_second = delay, bytes_a_second
        self._whole = threading.Event()
        self._whole.set()
        self._sockets = [socket.create_server(("127.0.0.1", 0))]
        self.port = self._sockets[0].getsockname()[1]
        threading.Thread(target=self._connect, args=[port], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in self._sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)
        self.mend()

    def cut(self):
        self._whole.clear()

    def mend(self):
        self._whole.set()

    def _connect(self, port):
        with suppress(OSError):
            ends = [self._sockets[0].accept()[0], socket.create_connection(("127.0.0.1", port))]
            self._sockets += ends
            threading.Thread(target=self._carry, args=ends, daemon=True).start()
            self._carry(*reversed(ends))

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(self.bytes_a_second or 1 << 16):
                time.sleep(self.delay + len(data) / (self.bytes_a_second or float("inf")))
                self._whole.wait()
                sink.sendall(data)
            self._whole.wait()
            sink.shutdown(socket.SHUT_WR)
