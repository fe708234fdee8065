"""Setting a club up again harms nothing."""

import pytest

from tests.saves.club.sshd import ME
from tests.support import run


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
