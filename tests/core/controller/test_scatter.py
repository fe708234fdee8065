"""Dice that move things on the table: pages 14, 15 and 26."""

import pytest

from core.army.model import Weapon
from tests.support import between, card, model

GUNS = model("Gun", 3, weapons=(Weapon("Shell", barrage=2),))


def game(*cards, phase="first-fire"):
    return between(list(cards), [model("Stand", 3)], phase)


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("roll 2d6 dice 3 4", "total 7"),
        ("roll D3+3 dice 2", "total 5"),
        ("roll d20-1 dice 20", "total 19"),
        ("roll scatter dice 5", "a Hit"),
        ("roll scatter dice 4 11 3 4", "7 cm towards 11 o'clock"),
        ("call a1 dice 1 3 6 6", "move the template 12 cm towards 3 o'clock"),
        ("call a1 observer dice 1 3 6", "move the template 6 cm"),
    ],
)
def test_each_roll_says_what_to_do(command, said):
    assert said in game(GUNS).do(command)


@pytest.mark.parametrize("what", ["0d6", "d1", "2d6+", "banana", "999d6", "d101"])
def test_what_is_no_roll_is_refused(what):
    game(GUNS).refuses(f"roll {what}", "is no roll")


def test_indirect_fire_needs_first_fire_orders():
    table = game(GUNS)
    assert "[Core 26]" in table.do("order a1 first-fire", "hold a1", "call a1 dice 6")


def test_an_off_board_barrage_is_paid_for_only_if_the_call_gets_through():
    table = game(card(name="Orbital", vp=2, pays="used"))
    assert "does not come" in table.do("call a1 dice 2")
    assert table.score == (0, 0)
    assert "4 cm towards 6 o'clock" in table.do("call a1 dice 3 1 6 4")
    assert table.score == (0, 2)


@pytest.mark.parametrize(
    ("ability", "words", "said", "arrives"),
    [
        ("teleport", "dice 1 9 2 2", "the point 4 cm towards 9", True),
        ("deep strike", "dice 6 1 9 2 2 5 1 3 6 6", "move it 12 cm towards 3", True),
        ("tunneler", "dice 1", "obstruction", False),
        ("tunneler", "dice 2 1 12 3", "30 cm towards 12", True),
        ("tunneler", "launcher dice 2 1 12 3", "15 cm", True),
    ],
)
def test_a_way_on_to_the_table_has_its_rolls(ability, words, said, arrives):
    table = game(model("Late", 2, ability), phase="movement")
    assert said in table.do("reserve a1", f"arrive a1 {words}")
    assert table.game.models["a1.1"].in_reserve != arrives


def test_only_program_dice_roll_for_an_arrival_unasked():
    table = game(model("Late", 2, "teleport"), phase="movement")
    assert "scatter" not in table.do("reserve a1", "arrive a1")
    assert "scatter" in table.do("mode program", "reserve a1", "arrive a1")
