"""A measurement is asked for among the dice, whoever rolls them."""

import pytest

from core.army.model import Army
from core.game.events import Settings, Setup
from core.notation.weapon_text import read_weapons
from saves.journal import file as journal
from tests.support import board_of, card, model, play, press, saved_commands


def opened(tmp_path, dice):
    trygon = model("Trygon", weapons=read_weapons("Bio-Shock: template 3+ (-D6), Bio-Shock"))
    armies = Army("A", cards=(card(trygon),)), Army("B", cards=(card(model("Troops", 5)),))
    save = journal.create(Setup(armies, Settings(dice=dice), 1), tmp_path / "game.endphase")
    play(save, "goto first-fire")
    return save, board_of(save)[0]


@pytest.mark.parametrize(
    ("dice", "before", "after"), [("program", "", ""), ("table", "4", "33<enter>")]
)
def test_the_answer_joins_the_command(tmp_path, dice, before, after):
    save, stack = opened(tmp_path, dice)
    screen = press(stack, f":volley a1 at b1<enter>{before}")
    assert "How many Troops of b1 are beneath it?" in screen
    assert "it goes" in screen
    assert "from 0 to 5, and not 7" in press(stack, "7")
    press(stack, f"2{after}")
    assert saved_commands(save)[-1] == "volley a1 at b1 answer 2"
    play(save, "amend 2 volley a1 at b1 answer 0")
