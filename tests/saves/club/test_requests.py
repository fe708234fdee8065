"""A member lists and fetches their armies and sheets."""

import pytest
from msgspec.structs import replace

from saves.armies.load import open_bytes
from tests.saves.club.support import enrol, organise
from tests.support import FIXTURES, armies, run


@pytest.fixture
def ask(club, monkeypatch):
    def ask(name, request):
        monkeypatch.setenv("SSH_ORIGINAL_COMMAND", request)
        return run("club", "seat", club.folder, name)

    return ask


def test_a_member_gets_their_own_armies_and_nobody_elses(club, ask):
    ann, _ = enrol(club, "Ann Lee", "Bob")
    army = replace(armies()[0], name="Hive <Fleet> Ω")
    ann.keep_army(army)
    assert ask("Ann%20Lee", "armies").stdout.startswith("1  Hive <Fleet> Ω  ")
    for name in ("1", "hive", "'Hive <Fleet> Ω'"):
        assert "Hive &lt;Fleet&gt; Ω" in ask("Ann Lee", f"sheet {name}").stdout
    assert open_bytes(ask("Ann Lee", "army hive").stdout_bytes, "x").cards == army.cards
    assert ask("Bob", "armies").stdout == ""
    for name in ("1", "hive", "../Ann Lee/army.toml", str(FIXTURES / "swarm.toml")):
        result = ask("Bob", f"sheet {name}")
        assert (result.exit_code, result.stdout) == (1, "")


def test_the_clubs_and_the_bundled_armies_have_sheets_too(club, ask):
    enrol(club, "Bob")
    organise(club, "add-army", FIXTURES / "swarm.toml")
    assert [ask("Bob", f"sheet {name}").exit_code for name in ("swarm", "orks")] == [0, 0]


def test_a_member_asks_for_a_season(club, ask):
    enrol(club, "Bob")
    organise(club, "season", "Spring Cup", "2026-03")
    assert "Spring Cup" in ask("Bob", "league season spring").stdout
