"""The machine's other accounts cannot read what members make."""

import os
import pwd
import shlex
import subprocess
import tempfile
from pathlib import Path

import pytest

from saves.club.access import acting_as, allows
from saves.club.folder import Club
from saves.club.privacy import check_privacy
from tests.saves.club.sshd import ME, Server
from tests.support import FIXTURES, run

OTHER = pwd.getpwnam("nobody")


@pytest.fixture
def club():
    """Other accounts can reach this one, as they can /srv."""
    with tempfile.TemporaryDirectory() as name:
        yield Club.create(Path(name), ME)


def as_release_1_3_made_it(club):
    for folder in club.members_folders:
        folder.chmod(0o755)


def readable(club):
    """The members' files that another account could open."""
    files = (path for top in club.members_folders for path in top.rglob("*") if path.is_file())
    return [
        path.name
        for path in files
        if allows(OTHER, path, os.R_OK) and allows(OTHER, path.parent, os.X_OK)
    ]


def test_a_new_club_hides_even_a_file_that_the_organiser_copies_in(club):
    for folder in club.members_folders:
        (folder / "copied").touch()
        (folder / "copied").chmod(0o644)
    assert readable(club) == []
    assert allows(OTHER, club.keys_file, os.R_OK)


def test_all_that_a_seat_makes_is_private_even_in_an_older_club(club, tmp_path):
    as_release_1_3_made_it(club)
    save = club.folder / "games" / "1.endphase"
    with Server(club, tmp_path / "keys", ["north"]) as server, server.sit("north") as north:
        server.ask("north", "upload", data=(FIXTURES / "swarm.toml").read_bytes())
        north.expect("club night")
        north.send("naorks\rbsquats\rs")
        north.expect("Turn 1")
        with save.open("ab") as file:
            file.write(b'{"format":3,"num')
        north.send("n")
        north.expect("[MOVEMENT]")
        save.write_bytes(b"")
        north.expect("rescue")
        made = {path.name for top in club.members_folders for path in top.rglob("*")}
        assert made >= {"army.toml", "1.endphase.torn", "1-rescue.endphase", "north.last"}
        assert readable(club) == []


def test_check_tells_an_older_club_how_to_close_its_games(club, tmp_path):
    as_release_1_3_made_it(club)
    (club.folder / "games" / "1.endphase").touch()
    (club.folder / "games" / "1.endphase").chmod(0o644)
    assert readable(club) == ["1.endphase"]
    with Server(club, tmp_path / "keys", ["north"]) as server:
        found = run("club", "check", club.folder, "--config", server.config)
        assert found.exit_code == 1
        cure = found.stdout.split("Fault: other accounts")[1].splitlines()[1]
        subprocess.run(shlex.split(cure.removeprefix("  To mend: sudo ")), check=True)
        assert readable(club) == []
        again = run("club", "check", club.folder, "--config", server.config)
        assert "other accounts" not in again.stdout
        assert server.ask("north", "games").stdout.startswith(b"1 ")


def test_check_finds_rescues_that_went_to_the_accounts_home(club):
    home = club.folder / "home"
    spare = home / ".local/share/endphase"
    spare.mkdir(parents=True)
    subprocess.run(["chmod", "-R", "755", home], check=True)
    user = pwd.struct_passwd([*OTHER[:5], str(home), "/bin/sh"])
    assert [each.cure for each in check_privacy(user, [])] == [f"sudo chmod -R go-rwx {spare}"]
    home.chmod(0o700)
    assert list(check_privacy(user, [])) == []


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another account")
def test_another_account_gets_a_refusal_and_not_an_empty_league(club):
    assert run("league", club.folder).exit_code == 0
    with acting_as(OTHER):
        result = run("league", club.folder)
    assert (result.exit_code, result.stdout, "use sudo" in result.stderr) == (1, "", True)
