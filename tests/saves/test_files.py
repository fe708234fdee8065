import errno
import os
import stat

import pytest

from tests.support import run, saved_commands


def refuse_to_sync(monkeypatch, number, files_too):
    def fsync(descriptor):
        if files_too or stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", fsync)


@pytest.mark.parametrize(
    ("number", "files_too"),
    [
        *((number, False) for number in (errno.EINVAL, errno.EBADF, errno.EACCES)),
        *((number, True) for number in (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS)),
    ],
)
def test_a_game_is_played_where_nothing_can_be_synced(tmp_path, monkeypatch, number, files_too):
    refuse_to_sync(monkeypatch, number, files_too)
    save = tmp_path / "share" / "game"
    assert run("new", "paper", "paper", "--save", save, "--no-play").exit_code == 0
    assert run("do", save, "next").exit_code == 0
    assert saved_commands(save) == ["next"]


@pytest.mark.parametrize("files_too", [False, True])
def test_a_failing_disk_is_still_reported(tmp_path, monkeypatch, files_too):
    refuse_to_sync(monkeypatch, errno.EIO, files_too)
    result = run("new", "paper", "paper", "--save", tmp_path / "game", "--no-play")
    assert (result.exit_code, "Input/output error" in result.stderr) == (1, True)
