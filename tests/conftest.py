import pytest
from hypothesis import HealthCheck, settings

from saves.journal import file as journal
from tests.support import Table, setup

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr("saves.armies.install.sources.AUTHORS_ARCHIVE", "no-address-in-tests")
    monkeypatch.setenv("ENDPHASE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ENDPHASE_SEAT", "north")
    return tmp_path / "home"


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def save(tmp_path):
    return journal.create(setup(), tmp_path / "game.endphase")
