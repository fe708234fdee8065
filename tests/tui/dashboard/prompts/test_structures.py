import json

import pytest

from core.army.model import Army, Weapon
from core.game.events import Settings, Setup
from saves.journal import file as journal
from tests.support import board_of, card, model, play, press, run, saved_commands

MORTARS = card(model("Mortar", 2, weapons=(Weapon("Shell", barrage=3, tsm=-2),)))


@pytest.fixture
def save(tmp_path):
    armies = Army("Ours", cards=(MORTARS,)), Army("Theirs", cards=(card(model("Stand", 4)),))
    return journal.create(Setup(armies, Settings(), 1), tmp_path / "game")


def test_one_is_added_entered_and_left_by_keys(save):
    stack, _ = board_of(save)
    assert "s1 Standard Building" in press(stack, "^b2")
    screen = press(stack, "<tab>^ae")
    assert "in s1" in screen and "s1 Standard Building (4 inside)" in screen
    press(stack, "^al^+ib")
    assert saved_commands(save) == [
        "build standard building integrity 2",
        "enter b1 s1",
        "leave b1",
        "build infantry bunker for b",
    ]


def test_it_is_a_lettered_target_and_rolls_in_the_end_phase(save):
    play(save, "build building integrity 2", "enter b1 s1", "goto first-fire")
    stack, board = board_of(save)
    assert "A  Standard Building s1: falls 5%" in press(stack, "y")  # 10/36 of 1/6.
    press(stack, "A<enter>32<enter>")
    assert saved_commands(save)[-1] == "volley a1/1 at s1"
    assert "stays up 2+" in press(stack, "3n")
    press(stack, "1<enter>")
    assert board.game.cards["b1"].wiped_out


def test_the_program_shows_weighs_and_reports_them(save):
    play(save, "build stronghold for b", "enter b1 s1", "wound s1 by a1")
    assert "s1 Stronghold (damaged 1 of 3, 4 inside)" in run("show", save).output
    state = json.loads(run("show", save, "--json").output)
    assert state["armies"][1]["cards"][0]["models"][0]["inside"] == "s1"
    assert "by the end of the turn 17%" in run("odds", save, "s1").output
    play(save, "wound s1 by a1 times 2")
    assert "Ours took 1 VP for fortifications" in run("report", save, "--format", "md").output
    for form in ("md", "html", "csv"):
        assert "Stronghold" in run("report", save, "--format", form).output
