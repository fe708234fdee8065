"""The keys that claim an aura or a power, and the strike that is offered before a fight."""

import pytest

from core.game.events import Settings, Setup
from saves.journal import file as journal
from tests.core.controller.test_army_abilities import army, one
from tests.support import board_of, play, press, saved_commands


@pytest.fixture
def board(tmp_path):
    def make(ours, theirs, *commands, dice="program"):
        setup = Setup((army("Us", *ours), army("Them", *theirs)), Settings((), dice), 1)
        save = journal.create(setup, tmp_path / "claims.endphase")
        play(save, *commands)
        return board_of(save)[0], save

    return make


def test_w_claims_in_a_volley(board):
    stack, save = board([one()], [one("guide")], "goto first-fire")
    assert "with guide" in press(stack, "s<enter>")
    assert "hits on 3+ = 4+, Guide +1" in press(stack, "w")
    press(stack, "<enter>")
    assert saved_commands(save)[-1].endswith("with guide")


def test_a_goes_round_the_claims_of_a_fight(board):
    stack, _ = board([one("embolden", "holy rage")], [one()], "goto close-combat")
    assert "Embolden +1" in press(stack, "fa")
    assert "Holy Rage +2" in press(stack, "a")
    assert "Embolden +1, Holy Rage +2" in press(stack, "a")
    assert "Holy Rage +2" not in press(stack, "a")


def test_a_strike_is_offered_before_the_fight(board):
    stack, save = board([one("psychic lance")], [one()], "goto close-combat")
    assert "Psychic Lance first" in press(stack, "f<enter>")
    press(stack, "<enter>")
    assert saved_commands(save)[1].startswith("strike")


@pytest.mark.parametrize(("dice", "keys"), [("program", "m1"), ("table", "ma1")])
def test_a_morale_test_can_be_claimed(board, dice, keys):
    stack, save = board([one(), one("steadies friends")], [one()], "goto first-fire", dice=dice)
    press(stack, keys)
    assert saved_commands(save)[-1].endswith("with steadfast")
