"""A prompt whose subject another seat changes."""

import pytest

from tests.support import board_of, play, press, saved_commands, screen_of

SWAP = ["undo", "add a Rippers 3 2 1"]
PROMPTS = {
    "penetrating": ("p", "0"),
    "its die": ("p3", "2"),
    "orders": ("o", "f"),
    "a note": ("tleg", "<enter>"),
    "a correction": ("cm1", "<enter>"),
    "a command": (":wound a6", "<enter>"),
    "a jump": ("2l", "<enter>"),
    "a weapon": ("s1 2", "<enter>"),
    "an aim": ("s1 2<enter>", "<enter>"),
    "a fight": ("f<enter>", "<enter>"),
    "its opponent": ("<tab>f<enter>", "<enter>"),
}


@pytest.fixture
def opened(save):
    play(save, "goto first-fire", "add a Queen 1 - 2 w4")
    stack, board = board_of(save)
    press(stack, "6g")
    return stack, board


@pytest.mark.parametrize("name", PROMPTS)
def test_it_closes_and_says_why(save, opened, name):
    stack, board = opened
    press(stack, PROMPTS[name][0])
    assert board.prompt
    play(save, *SWAP)
    board.catch_up()
    assert board.prompt is None
    assert "Queen a6 has been replaced by Rippers a6" in " ".join(screen_of(stack).split())


@pytest.mark.parametrize(("opening", "answer"), [("", "w"), *PROMPTS.values()])
def test_an_answer_given_before_the_change_is_seen_enters_nothing(save, opened, opening, answer):
    stack, board = opened
    press(stack, opening)
    play(save, *SWAP)
    press(stack, answer)
    board.catch_up()
    assert (saved_commands(save)[2:], board.prompt) == (SWAP, None)


def test_it_closes_when_the_last_of_that_kind_is_destroyed(save, opened):
    stack, board = opened
    press(stack, "<tab>jp")
    play(save, "wound b2 times 4")
    board.catch_up()
    assert board.prompt, "a Guardsman is left"
    play(save, "wound b2")
    board.catch_up()
    assert (board.prompt, "is destroyed" in board.message) == (None, True)


def test_a_change_to_something_else_leaves_it_open(save, opened):
    stack, board = opened
    press(stack, "1gp")
    play(save, *SWAP)
    board.catch_up()
    press(stack, "0")
    assert saved_commands(save)[-1] == "wound a1 pen 0"


@pytest.mark.parametrize(
    ("opening", "rest"),
    [("tleg ", "wrecked next<enter>"), ("s1 2<enter>", "xe<enter>"), ("p", "32<enter>")],
)
def test_the_rest_of_the_answer_does_not_run_as_keys(save, opened, opening, rest):
    stack, board = opened
    press(stack, opening)
    play(save, *SWAP)
    board.catch_up()
    assert "has been replaced" in press(stack, rest[:2])
    press(stack, rest[2:] + "w")
    assert saved_commands(save)[2:] == [*SWAP, "wound a6"]


@pytest.mark.parametrize("change", ["set b1 weapon Volcano Cannon: 1d 6+", "next"])
def test_a_volley_closes_when_its_weapon_or_its_phase_changes(save, opened, change):
    stack, board = opened
    press(stack, "svolc<enter>")
    play(save, change)
    board.catch_up()
    assert (board.prompt, "another seat" in board.message) == (None, True)


def test_the_objectives_prompt_closes_only_when_the_objectives_change(save, opened):
    stack, board = opened
    press(stack, "b")
    play(save, "wound b2")
    board.catch_up()
    assert board.prompt
    play(save, "objectives 1 1")
    board.catch_up()
    assert (board.prompt, "changed the objectives" in board.message) == (None, True)
