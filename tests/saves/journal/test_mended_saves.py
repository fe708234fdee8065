import json

import pytest

from saves.journal.file import Journal
from tests.support import play, run


def shown(save, *more):
    return json.loads(run("show", save, "--json", *more).output)


def test_a_mending_only_adds_a_line(save):
    play(save, "wound dom", "wound dom pen 3")
    before = save.read_bytes()
    play(save, "retract 1")
    assert save.read_bytes().startswith(before)
    assert save.read_bytes().count(b"\n") == before.count(b"\n") + 1


def test_opening_a_mended_save_judges_nothing(save, monkeypatch):
    play(save, "wound dom", "wound dom pen 3 dice 2", "retract 1")
    monkeypatch.delattr("core.controller.phase_controller.PhaseController")
    assert Journal.open(save).history.game.models["a1.1"].condition.markers == 2


def test_a_mending_that_a_power_cut_tore_is_left_out(save):
    play(save, "wound dom", "wound dom", "wound dom", "retract 1")
    whole = save.read_bytes()
    save.write_bytes(whole[: whole.rindex(b'"summary"')])
    opened = Journal.open(save)
    assert "torn" in opened.notice
    assert opened.history.game.models["a1.1"].condition.markers == 3


def test_the_report_and_the_league_read_the_mended_game(save):
    play(save, "set a players Ann", "set b players Bob", "vp a 99 bridge", "goto end", "next")
    play(save, "amend 3 vp b 99 bridge")
    assert shown(save)["winner"] == "b"
    assert "vp a 99" not in run("report", save, "--format", "csv").output
    assert json.loads(run("league", save, "--json").output)["players"][0]["name"] == "Bob"


def test_show_at_gives_the_state_just_after_each_line(save):
    states = [shown(save)]
    for command in ("wound dom", "next", "undo", "redo", "destroy b1", "undo", "wound a5"):
        play(save, command)
        states.append(shown(save))
    assert [shown(save, "--at", number) for number in range(len(states))] == states


def test_and_reads_as_the_game_was_mended(save):
    play(save, "wound dom", "wound dom", "wound dom", "amend 1 wound a5")
    assert shown(save, "--at", 2)["armies"][0]["cards"][0]["models"][0]["markers"] == 1
    assert shown(save, "--at", 4) == shown(save)


@pytest.mark.parametrize("number", [-1, 2])
def test_but_not_of_an_entry_that_is_not_there(save, number):
    play(save, "next")
    result = run("show", save, "--at", number)
    assert result.exit_code == 1
    assert f"there is no entry {number}: the game has 1 entry" in result.output


def test_a_kill_goes_to_its_mended_author_in_the_league(save):
    def kills():
        units = json.loads(run("league", save, "--units", "--json").output)["units"]
        return {each["card"]: each["kills"] for each in units if each["kills"]}

    play(save, "set a players Ann", "set b players Bob", "wound a5 by b1", "concede a")
    assert kills() == {"Shadowsword": 1}
    play(save, "amend 3 wound a5 times 2 by b3")
    assert kills() == {"Warhound": 2}
