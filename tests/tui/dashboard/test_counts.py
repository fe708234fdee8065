"""Digits before a key."""

import pytest

from tests.support import board_of, play, press, saved_commands
from tui.kit.keys import ACTIONS

KEYS_THAT_ENTER = [action.keys[0] for action in ACTIONS.values() if action.verb]


@pytest.mark.parametrize("key", KEYS_THAT_ENTER)
@pytest.mark.parametrize("dice", ["625", "9999", "05", "6" * 30])
def test_dice_typed_with_no_prompt_open_enter_nothing(save, dice, key):
    play(save, "goto first-fire", seat="north")
    stack, board = board_of(save)
    press(stack, f"{dice}<{key}>")
    assert (saved_commands(save), board.prompt) == (["goto first-fire"], None)
    assert "count" in board.message or "no card" in board.message


@pytest.mark.parametrize("key", "dDFiRomq")
def test_a_key_that_takes_no_count_refuses_one(save, key):
    stack, _ = board_of(save)
    assert "takes no count" in press(stack, f"2{key}")
    assert saved_commands(save) == []


@pytest.mark.parametrize("keys", ["3n", "6n", "3w", "2x", "5g4e", "<tab>3g2h<enter>", "4l<enter>"])
def test_a_counted_key_is_one_undo_step(save, keys):
    stack, board = board_of(save)
    press(stack, keys)
    assert len(board.history.done) == 1
    press(stack, "u")
    assert (board.game.turn, board.game.phase, board.game.marked) == (1, "orders", {})


def test_a_count_of_phases_is_all_or_nothing(save):
    stack, board = board_of(save)
    assert "rule 15" in press(stack, "w6n")
    assert board.game.phase == "orders"
    assert "[CLOSE COMBAT]" in press(stack, "3n")


def test_a_count_of_undos_is_all_or_nothing(save):
    stack, board = board_of(save)
    assert "only 2 to undo" in press(stack, "ww3u")
    press(stack, "2u")
    assert (len(board.history.done), len(board.history.undone)) == (0, 2)
