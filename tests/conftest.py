import os
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from saves.journal import file as journal
from tests.support import Table, setup
from tests.tui.running import STILL_RUNNING

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

REAL_CATALOGUES = 14


def pytest_configure():
    """A test that loops over the real catalogues would pass on a folder that lacks them."""
    folder = os.environ.get("ENDPHASE_CATALOGUES")
    if folder is not None and len(list(Path(folder).glob("*.cat"))) < REAL_CATALOGUES:
        raise pytest.UsageError(f"{folder} does not hold the {REAL_CATALOGUES} catalogues")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr("saves.catalogues.sources.AUTHORS_ARCHIVE", "no-address-in-tests")
    monkeypatch.setenv("ENDPHASE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ENDPHASE_SEAT", "north")
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def repeatable_dice(monkeypatch):
    """A game with no seed of its own rolls the same in every run of a test."""
    monkeypatch.setattr("saves.journal.seat.fresh_seed", count(1000).__next__)


@pytest.fixture(autouse=True)
def apps_end_with_their_test(home):
    yield
    while STILL_RUNNING:
        STILL_RUNNING[-1].close()


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def save(tmp_path):
    return journal.create(setup(), tmp_path / "game.endphase")
