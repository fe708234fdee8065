"""`club init` and `club check` agree with a real sshd about who gets in."""

import os
import pwd
import shlex
import sys
import tempfile
from pathlib import Path

import pytest

from saves.club import account, check
from saves.club.access import distrusted
from saves.club.folder import Club
from saves.club.register import Register
from tests.saves.club.sshd import ME, Server, make_key
from tests.saves.club.test_keys import DSA, sshd_takes
from tests.support import run

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another account")


@pytest.fixture(autouse=True)
def shadow(tmp_path, monkeypatch):
    (tmp_path / "shadow").write_text(f"{ME}:*:20000:0:99999:7:::\n")
    monkeypatch.setattr(account, "SHADOW", tmp_path / "shadow")
    monkeypatch.setattr(check, "_TRIAL", "import tui.cli; tui.cli.main(['--version'])")
    return tmp_path / "shadow"


@pytest.fixture
def trusted():
    """StrictModes trusts nothing under /tmp, so this is in the home folder."""
    me = pwd.getpwnam(ME)
    if not os.access(me.pw_dir, os.W_OK) or any(distrusted(me, Path(me.pw_dir))):
        pytest.skip("sshd would not trust the home folder")
    with tempfile.TemporaryDirectory(dir=me.pw_dir, prefix=".endphase-test") as folder:
        yield Path(folder).resolve()


def checked(server, folder=None):
    return run("club", "check", folder or server.club.folder, "--config", server.config)


def faults(server, folder=None):
    result = checked(server, folder)
    found = [line for line in result.stdout.splitlines() if line.startswith("Fault")]
    assert result.exit_code == bool(found), result.stdout
    return "\n".join(found)


def gets_in(server):
    return sshd_takes(server, (server.keys / "north.pub").read_text())


def test_init_refuses_a_place_that_sshd_would_not_trust_and_makes_nothing(trusted):
    trusted.chmod(0o777)
    result = run("club", "init", trusted / "club", "--account", ME)
    assert (result.exit_code, result.stdout, list(trusted.iterdir())) == (1, "", [])
    assert f"sudo chmod go-w {trusted}" in result.stderr
    assert run("club", "init", trusted, "--account", ME).exit_code == 0


def test_a_trial_under_a_shared_folder_is_made_with_a_warning(trusted):
    trusted.chmod(0o1777)
    result = run("club", "init", trusted / "club", "--account", ME)
    assert (result.exit_code, "lets nobody in" in result.stderr) == (0, True)


def test_init_looks_through_a_link(trusted, tmp_path):
    tmp_path.chmod(0o777)
    (trusted / "link").symlink_to(tmp_path)
    assert "StrictModes" in run("club", "init", trusted / "link" / "club", "--account", ME).stderr


def test_modes_and_owners_are_judged_as_sshd_judges_them(trusted, tmp_path):
    club = Club.create(trusted / "club", ME, strict_modes=True)
    with Server(club, tmp_path / "keys", ["north"], "StrictModes yes") as server:
        assert (faults(server), gets_in(server)) == ("", True)
        for path, bits in ((trusted, 0o1002), (club.keys_file, 0o002), (club.folder, 0o020)):
            mode = path.stat().st_mode
            path.chmod(mode | bits)
            # Whether a group may write depends on the system, and on who is in the group.
            assert (f"write to {path}, so" in faults(server)) == (not gets_in(server))
            assert bits == 0o020 or not gets_in(server)
            path.chmod(mode)
        if os.geteuid() == 0:
            os.chown(trusted, 54321, -1)
            assert ("belongs to user 54321" in faults(server), gets_in(server)) == (True, False)


def test_a_sound_club_passes_with_either_releases_configuration_and_is_left_as_it_is(server):
    def state():
        return {path: path.stat().st_ctime_ns for path in server.club.folder.rglob("*")}

    before = state()
    old = server.config.read_text().replace("Interval 3", "Interval 10").replace("Max 8", "Max 3")
    server.config.write_text(old)
    result = checked(server)
    assert (result.exit_code, "No fault found.\n" in result.stdout) == (0, True)
    assert ("ClientAlive" in result.stdout, state()) == (False, before)
    server.config.write_text(old.replace("Interval 10", "Interval 0"))
    assert "Advice: with ClientAliveInterval 0" in checked(server).stdout


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("AllowUsers someone-else", "AllowUsers leaves out"),
        (f"DenyUsers {ME[0]}*", "DenyUsers keeps out"),
        ("AllowGroups no-such-group", "AllowGroups leaves out"),
        ("PubkeyAcceptedAlgorithms rsa-sha2-512", "north's key 1 is of type ssh-ed25519"),
        ("RevokedKeys {keys}/north.pub", "north's key 1 is revoked"),
        ("RevokedKeys {keys}/missing", "RevokedKeys"),
        (f"Match User {ME}\nAuthorizedKeysFile none", "keys in none"),
    ],
)
def test_a_setting_that_keeps_members_out(club, tmp_path, setting, cause):
    setting = setting.format(keys=tmp_path / "keys")
    match = f"{setting}\n{club.sshd_config()}"
    with Server(club, tmp_path / "keys", ["north"], match=match) as server:
        assert (cause in faults(server), gets_in(server)) == (True, False)


def test_a_configuration_that_is_broken_or_missing(server):
    server.config.write_text("PermitTTY no\nForceCommand /bin/true\n" + server.config.read_text())
    assert all(word in faults(server) for word in ("PermitTTY no", "ForceCommand /bin/true"))
    server.config.write_text("Colour blue\n")
    assert "Bad configuration option: Colour" in faults(server)
    server.config.unlink()
    assert "No such file" in checked(server).stderr


def test_an_older_releases_bad_key_is_found_and_the_cure_works(server):
    register = server.club.register()
    register.members["north"].append(DSA)
    server.club.write_register(register)
    assert "north's key 2 is DSA" in faults(server)
    cure = checked(server).stdout.split("To mend: sudo endphase ")[1].split(" && ")[0]
    assert run(*shlex.split(cure)).exit_code == 0
    assert (faults(server), gets_in(server)) == ("", True)


def test_keys_out_of_step_and_a_moved_python_are_mended_by_refresh(server):
    file = server.club.keys_file
    sound = file.read_text()
    for text, cause in (
        (sound.split("\n", 1)[1], "lacks a key that club.json has for north"),
        (sound + make_key(server.keys / "extra"), "line 4 of authorized_keys"),
        (sound.replace(sys.executable, "/gone/python"), "/gone/python, which has gone"),
        (sound.replace(sys.executable, "/bin/false"), "cannot start Endphase"),
    ):
        file.write_text(text)
        assert cause in faults(server)
    file.unlink()
    assert "No such file" in faults(server)
    run("club", "refresh", server.club.folder)
    assert file.read_text() == sound


def test_a_moved_club(server, tmp_path):
    found = faults(server, server.club.folder.rename(tmp_path / "moved"))
    assert "old place" in found and f"not in {tmp_path}/moved/authorized_keys" in found


def test_what_cannot_be_checked_is_said_and_is_no_pass(server, shadow):
    shadow.unlink()
    result = checked(server)
    assert (result.exit_code, "1 thing could not be checked" in result.stdout) == (1, True)


def test_a_damaged_register_and_a_missing_account(server):
    server.club.register_file.write_text("{")
    assert "club.json is damaged" in faults(server)
    server.club.write_register(Register("nobody-at-all"))
    assert "sudo useradd" in checked(server).stdout


@pytest.mark.parametrize(
    ("row", "shell", "uses_pam", "expected"),
    [
        ("*:20000:0:99999:7::", "/bin/sh", False, []),
        ("!:20000:0:99999:7::", "/bin/sh", False, [("Fault", "--password '*'")]),
        ("!:20000:0:99999:7::", "/bin/sh", True, [("Advice", "--password '*'")]),
        ("*:20000:0:99999:7::1", "/bin/sh", False, [("Fault", "chage -E")]),
        ("*:0:0:99999:7::", "/bin/sh", True, [("Fault", "chage -d")]),
        ("*:100:0:90:7::", "/bin/sh", True, [("Fault", "chage -d")]),
        ("*:100:0:90:7::", "/bin/sh", False, []),
        ("*::::::", "/bin/false", True, [("Fault", "--shell /bin/sh")]),
        ("*::::::", "/gone/sh", True, [("Fault", "--shell /bin/sh")]),
    ],
)
def test_the_account(shadow, row, shell, uses_pam, expected):
    shadow.write_text(f"{ME}:{row}:\n")
    user = pwd.struct_passwd([*pwd.getpwnam(ME)[:5], "/", shell])
    found = list(account.check_account(user, uses_pam))
    assert [each.kind for each in found] == [kind for kind, _ in expected]
    assert all(cure in each.cure for each, (_, cure) in zip(found, expected, strict=True))


@as_root
def test_folders_that_the_account_cannot_use(server):
    with tempfile.TemporaryDirectory() as name:
        club, user = Club.create(Path(name), ME), pwd.getpwnam("nobody")
        club.write_register(Register("nobody"))
        for each in ("games", "uploads"):
            os.chown(club.folder / each, user.pw_uid, -1)
        (club.folder / "games" / "1.endphase").touch()
        club.catalogue_folder.mkdir(0o700)
        found = faults(server, club.folder)
        assert f"cannot read {club.catalogue_folder}." in found
        assert f"cannot write to {club.folder}/games/1.endphase." in found
        assert f"cannot write to {club.folder}/seats." in found
        assert "uploads" not in found
        club.folder.chmod(0o700)
        assert f"cannot enter {club.folder}." in faults(server, club.folder)
