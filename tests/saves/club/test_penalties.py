"""From OpenSSH 9.8, tries with an unknown key block their address. `club check` explains that."""

import pwd

import pytest

from saves.club import sshd
from tests.saves.club.sshd import ME, Server, has_penalties, need_sshd
from tests.support import run


@pytest.mark.parametrize(
    ("printed", "count"),
    [("persourcepenalties crash:90 authfail:5 min:15", 1), ("persourcepenalties no", 0), ("", 0)],
)
def test_it_is_explained_where_it_is_on(club, printed, count):
    found = sshd.check_settings(club, pwd.getpwnam(ME), sshd.Settings(printed), None)
    told = [each for each in found if "PerSourcePenalties" in each.cause]
    assert [(each.kind, "leave it on" in each.cure) for each in told] == [("Advice", True)] * count
    assert "PerSource" not in club.sshd_config()


def test_it_is_explained_just_where_a_real_sshd_does_it(club, tmp_path):
    need_sshd()
    settings = "PerSourcePenalties yes" if has_penalties() else ""
    with Server(club, tmp_path / "keys", ["north"], settings) as server:
        checked = run("club", "check", club.folder, "--config", server.config)
        for _ in range(5):
            server.ask("stranger", "games")
        is_blocked = server.ask("north", "games").returncode != 0
    assert ("PerSourcePenalties" in checked.stdout) == is_blocked == has_penalties()
