import pytest

from saves.club.folder import Club
from tests.saves.club.sshd import ME, Server
from tests.saves.club.support import enrol
from tests.support import run


@pytest.fixture
def club(tmp_path):
    made = run("club", "init", tmp_path / "the club", "--account", ME, "--no-strict-modes")
    assert made.exit_code == 0
    return Club(tmp_path / "the club")


@pytest.fixture
def people(club):
    return enrol(club, "Ann", "Bob", "Cy")


@pytest.fixture
def server(club, tmp_path):
    with Server(club, tmp_path / "keys") as started:
        yield started
