"""A club's folder, as each earlier release wrote it, goes on working."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest

from saves.club.folder import Club
from saves.club.gathering import Gatherings, TableTerms, open_table
from saves.club.member import Member
from tests.saves.club.sshd import ME
from tests.saves.club.support import do, league, organise, points
from tests.support import FIXTURES, armies, run


@pytest.fixture(params=["1.0", "1.1", "1.3"])
def club(request, tmp_path):
    """North has beaten South in game 1, and game 2 is in play."""
    folder = shutil.copytree(FIXTURES / "clubs" / request.param, tmp_path / "club")
    register = folder / "club.json"
    register.write_text(register.read_text().replace("endphase", ME))
    return Club(folder)


def test_its_forced_commands_games_and_armies_work_as_they_are(club):
    def ask(request):
        command = club.keys_file.read_text().split('"')[1]
        command = command.replace("/srv/endphase", shlex.quote(str(club.folder)))
        command = command.replace("/opt/endphase/bin/python", shlex.quote(sys.executable))
        env = os.environ | {"SSH_ORIGINAL_COMMAND": request}
        return subprocess.check_output(["sh", "-c", command], env=env, text=True)

    assert "A won" in ask("games")
    assert "Swarm" in ask("armies")
    ask("do 2 wound a2")
    assert Member(club, "south").last_table() == 2


def test_the_desk_a_gathering_and_a_backup_work_in_it(club, tmp_path):
    organise(club, "result", 1, "60:0", "--a", "north", "--b", "south")
    organise(club, "rename-member", "south", "Sue Outh")
    assert points(club) == {"north": 3, "Sue Outh": 0}
    north, sue = Member(club, "north"), Member(club, "Sue Outh")
    do(sue, 2, "wound a2")
    open_table(north, TableTerms())
    for member, army in zip((north, sue), armies(), strict=True):
        ((table, _),) = Gatherings(member).open()
        table.sit()
        table.bring(army)
    for member in (north, sue):
        Gatherings(member).open()[0][0].set_ready(True)
    assert north.players(3) == ["north", "Sue Outh"]
    organise(club, "backup", tmp_path / "backup")
    assert run("club", "restore", tmp_path / "backup", tmp_path / "new").exit_code == 0
    assert league(Club(tmp_path / "new"))["players"] == league(club)["players"]
