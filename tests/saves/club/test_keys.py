"""What `add-member` takes and refuses, with a real sshd's verdict on the same keys."""

import base64
import os
import shutil
import subprocess
import textwrap

import pytest

from saves.club.folder import Club
from tests.saves.club.sshd import ME, Server, make_key, need_sshd
from tests.support import run


def packed(kind, *fields):
    data = b"".join(len(field).to_bytes(4) + field for field in (kind.encode(), *fields))
    return f"{kind} {base64.b64encode(data).decode()}"


def rsa(bits):
    return packed("ssh-rsa", b"\1\0\1", (2**bits - 1).to_bytes(bits // 8 + 1))


def output(*words):
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    need_sshd()
    folder = tmp_path_factory.mktemp("keys")
    club = Club.create(folder / "club", ME)
    with Server(club, folder / "keys", members=(), settings="LogLevel DEBUG2") as server:
        make_key(server.keys / "ed")
        make_key(server.keys / "rsa", "-t", "rsa", "-b", "1024")
        make_key(server.keys / "ecdsa", "-t", "ecdsa")
        output("ssh-keygen", "-s", server.keys / "host", "-I", "x", server.keys / "stranger.pub")
        yield server


@pytest.fixture
def server(shared):
    for name in shared.club.register().members:
        shared.club.remove_member(name)
    return shared


def public(server, name):
    return " ".join((server.keys / f"{name}.pub").read_text().split()[:2])


def add(server, data):
    return run("club", "add-member", server.club.folder, "north", "-", stdin=data)


def sshd_takes(server, offered):
    """sshd says whether it would take a key before it asks for the private half."""
    (server.keys / "offer.pub").write_text(offered + "\n")
    flags = ["-oLogLevel=DEBUG"]
    if offered.startswith("ssh-dss"):
        flags.append("-oPubkeyAcceptedAlgorithms=*")
    return b"Server accepts key" in server.ask("offer.pub", "games", flags=flags).stderr


def sshd_can_read(server, line):
    """A client will not even offer a damaged key, but sshd logs each line that it gives up on."""
    server.club.keys_file.write_text(line + "\n")
    log = server.keys / "log"
    start = log.stat().st_size
    # It reads only the lines that have the type of the key on offer.
    others = {"ssh-rsa": rsa(2048), "ecdsa-sha2-nistp256": public(server, "ecdsa")}
    sshd_takes(server, others.get(line.split()[0], public(server, "host")))
    assert b"trying public key file" in log.read_bytes()[start:]
    return b": advance: " not in log.read_bytes()[start:]


def exported(line, header='Comment: "a key"'):
    body = textwrap.fill(line.split()[1], 64)
    return f"---- BEGIN SSH2 PUBLIC KEY ----\n{header}\n{body}\n---- END SSH2 PUBLIC KEY ----\n"


FORMS = {
    "plain": lambda key: key,
    "comments": lambda key: f"# my laptop\n\n  {key} not a PRIVATE KEY\n#{rsa(512)}\n",
    "tabs": lambda key: "\t" + key.replace(" ", "\t") + "\tme\n",
    "spaces": lambda key: key.replace(" ", " \u00a0 "),
    "notepad": lambda key: f"\ufeff{key} Zoë\r\n",
    "powershell": lambda key: f"{key}\r\n".encode("utf-16"),
    "windows-1252": lambda key: f"{key} Zoë\r\n".encode("cp1252"),
    "twice": lambda key: f"{key}\n\ufeff{exported(key)}",
    "export": exported,
    "export, CRLF": lambda key: exported(key).replace("\n", "\r\n"),
    "export, emailed": lambda key: exported(key).replace(" ", "\u00a0").replace("--", "\u2014"),
    "export, CR": lambda key: exported(key).replace("\n", "\r"),
    "export, long header": lambda key: exported(key, "Subject: me\nComment: one \\\ntwo \\\nthree"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_key(server, form):
    result = add(server, FORMS[form](public(server, "ed")))
    assert (result.stdout, result.stderr) == ("north is a member, with 1 key.\n", "")
    assert server.club.register().members == {"north": [public(server, "ed")]}


def test_ssh_keygens_exports_are_taken_and_let_their_owners_in(server):
    for name, form in (("ed", "RFC4716"), ("ecdsa", "PKCS8"), ("rsa", "PEM")):
        add(server, output("ssh-keygen", "-e", "-m", form, "-f", server.keys / f"{name}.pub"))
        assert server.club.register().members["north"][-1] == public(server, name)
        assert server.ask(name, "games").returncode == 0


@pytest.mark.skipif(not shutil.which("puttygen"), reason="puttygen is not installed")
def test_puttys_public_key_is_taken_and_its_private_key_is_not(server):
    ppk = server.keys / "ed.ppk"
    output("puttygen", server.keys / "ed", "-o", ppk, "--new-passphrase", os.devnull)
    assert "Save public key" in add(server, ppk.read_text()).stderr
    assert add(server, output("puttygen", ppk, "-O", "public")).exit_code == 0
    assert server.ask("ed", "games").returncode == 0


def test_unusual_keys_that_sshd_takes(server):
    token = packed("sk-ssh-ed25519@openssh.com", bytes(32), b"ssh:")
    add(server, f"{token}\n{rsa(1024).replace('ssh-rsa', 'rsa-sha2-512')}")
    assert server.club.register().members["north"] == [token, rsa(1024)]
    assert sshd_takes(server, token)
    assert sshd_takes(server, rsa(1024))
    assert sshd_can_read(server, rsa(1024))


def test_words_round_a_key_are_left_out_with_a_warning(server):
    result = add(server, f"Here it is:\n{public(server, 'ed')}\nssh-keygen made it\n")
    assert (result.exit_code, "line 1, 3" in result.stderr) == (0, True)


DSA = packed("ssh-dss", *[b"\0" + b"\xc1" * size for size in (128, 20, 128, 128)])
REFUSED = {
    "certificate": (lambda it: public(it, "stranger-cert"), "no '-cert' in its name"),
    "DSA": (lambda it: DSA, "is DSA"),
    "short RSA": (lambda it: rsa(1023), "RSA of 1023 bits"),
    "cut at a whole byte": (lambda it: public(it, "ed")[:-4], "cut short"),
    "cut anywhere": (lambda it: public(it, "rsa")[:-7], "cut short"),
    "cut after a field": (lambda it: packed("ssh-rsa", b"\1\0\1"), "cut short"),
    "wrong length": (lambda it: packed("ssh-ed25519", bytes(31)), "damaged"),
    "off its curve": (
        lambda it: packed("ecdsa-sha2-nistp256", b"nistp256", b"\4" + b"\xf1" * 64),
        "damaged",
    ),
    "unknown type": (lambda it: packed("ssh-ed448", bytes(57)), "not known here"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_key_that_sshd_refuses_is_refused_with_its_cause(server, kind):
    make, cause = REFUSED[kind]
    result = add(server, f"{public(server, 'ecdsa')}\n{make(server)}")
    assert result.exit_code == 1
    assert "line 2" in result.stderr and cause in result.stderr
    assert server.club.register().members == {}
    if kind in ("certificate", "DSA"):
        server.club.keys_file.write_text(make(server) + "\n")
        assert not sshd_takes(server, make(server))
    else:
        assert not sshd_can_read(server, make(server))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda it: (it.keys / "ed").read_text(), "private key"),
        (lambda it: (it.keys / "rsa").read_text().split("\n", 1)[1], "private key"),
        (lambda it: "---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\nP2/56w==", "private key"),
        (lambda it: f'no-pty,command="a b" {public(it, "ed")}', "all before 'ssh-ed25519'"),
        (lambda it: f"club.local {public(it, 'ed')}", "all before 'ssh-ed25519'"),
        (lambda it: textwrap.fill(public(it, "rsa"), 72), "on one line"),
        (lambda it: public(it, "ed").split()[1], "does not begin with a type"),
        (lambda it: public(it, "ed")[:40] + "…", "has '…' in it"),
        (lambda it: exported(public(it, "stranger-cert")), "certificate"),
        (lambda it: exported(public(it, "rsa"))[:120], "cut short"),
        (lambda it: output("ssh-keygen", "-l", "-f", it.keys / "ed.pub"), "fingerprint"),
        (lambda it: f"1024 35 {2**1024 - 1} me", "SSH 1"),
        (lambda it: "-----BEGIN PGP PUBLIC KEY BLOCK-----\n\nmQ==", "not a public key for SSH"),
        (lambda it: "-----BEGIN PUBLIC KEY-----\nmQ==", "cannot read it"),
        (lambda it: "# nothing\n", "not a public key"),
    ],
)
def test_what_is_no_public_key(server, make, cause):
    result = add(server, make(server))
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_without_ssh_keygen_a_key_is_checked_less_and_the_organiser_is_told(server, monkeypatch):
    pem = output("ssh-keygen", "-e", "-m", "PEM", "-f", server.keys / "rsa.pub")
    monkeypatch.setenv("PATH", str(server.keys))
    for kind in REFUSED.keys() - {"off its curve"}:
        assert REFUSED[kind][1] in add(server, REFUSED[kind][0](server)).stderr
    assert "install openssh-client" in add(server, pem).stderr
    result = add(server, exported(public(server, "ed")))
    assert (result.exit_code, "ssh-keygen is not installed" in result.stderr) == (0, True)


def test_one_key_can_be_removed(server):
    add(server, f"{public(server, 'ed')}\n{public(server, 'rsa')}")
    folder = server.club.folder
    assert "north has 2 keys" in run("club", "remove-key", folder, "north", 0).stderr
    assert run("club", "remove-key", folder, "north", 1).stdout == "north has 1 key left.\n"
    assert [sshd_takes(server, public(server, name)) for name in ("ed", "rsa")] == [False, True]
