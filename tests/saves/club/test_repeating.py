"""Setting a club up again harms nothing."""

import shlex
import subprocess
from pathlib import Path

import pytest

from tests.saves.club.sshd import ME, Server
from tests.support import PROGRAM, run

MANUAL = Path(__file__).parents[3] / "docs" / "club.md"


def follow_step_3(folder, config):
    (line,) = (line for line in MANUAL.read_text().splitlines() if "club init /srv" in line)
    init = [*PROGRAM, "club", "init", str(folder), "--account", ME, "--no-strict-modes"]
    line = line.replace("sudo endphase club init /srv/endphase", shlex.join(init))
    line = line.replace("sudo tee /etc/ssh/sshd_config.d/endphase.conf", f"tee {config}")
    assert "sudo" not in line
    return subprocess.run(["sh", "-c", line], capture_output=True).returncode


def test_the_manuals_step_keeps_the_configuration_when_repeated_or_refused(club, tmp_path):
    config = tmp_path / "endphase.conf"
    assert follow_step_3(club.folder, config) == 0
    with Server(club, tmp_path / "keys", ["north"], match=config.read_text()) as server:
        assert follow_step_3(club.folder, config) == 0
        assert server.ask("north", "games").returncode == 0
    assert follow_step_3(tmp_path / "keys", config) == 1
    assert config.read_text() == club.sshd_config()


@pytest.mark.parametrize(("flags", "status"), [([], 0), (["--account", "another"], 1)])
def test_init_again_prints_the_same_and_changes_nothing(server, flags, status):
    def state():
        return {path: path.stat().st_ctime_ns for path in server.club.folder.rglob("*")}

    before = state()
    again = run("club", "init", server.club.folder, *flags)
    assert (again.exit_code, again.stdout) == (status, server.club.sshd_config())
    assert state() == before


def test_an_init_that_was_interrupted_can_be_finished(club):
    club.register_file.unlink()
    (club.folder / "seats").rmdir()
    assert run("club", "init", club.folder, "--account", ME, "--no-strict-modes").exit_code == 0
    assert (club.register().account, (club.folder / "seats").is_dir()) == (ME, True)
