import pytest

from tests.tui.screens.builder.support import Desk


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def orks():
    desk = Desk()
    desk.add("orks")
    return desk
