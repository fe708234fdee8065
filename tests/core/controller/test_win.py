"""Which corrections take a win away."""

import pytest


@pytest.fixture
def won(table):
    """A wins turn 1 with exactly 10 VP, 5 of them for an objective that it then loses."""
    table.do("set a faction eldar", "set target 10", "wound b4 times 2 slay ethereal")
    table.do("vp a 2 oath", "goto end", "objectives 1 0", "next", "objectives 0 0")
    assert (table.game.winner, table.score) == (0, (5, 0))
    return table


@pytest.mark.parametrize(
    "commands",
    [
        ["rename b Foo"],
        ["set a1 markers 2"],
        ["set b score 3"],
        ["set b score 30"],
        ["set a score 6"],
        ["set target 9"],
        ["set turn 5"],
        ["set b1 vp 9"],
        ["set b4 vp 4"],
        ["add b Ogryns 4 2 1"],
        ["wound b6", "revive b6"],
        ["vp a 4 late", "set a score 6"],
    ],
    ids=" ".join,
)
def test_a_correction_that_does_not_lower_that_score_leaves_the_win(won, commands):
    won.do(*commands)
    assert won.game.winner == 0


@pytest.mark.parametrize(
    "commands",
    [
        ["revive b4"],
        ["vp a 20 late", "revive b4"],
        ["set b4 vp 2"],
        ["set b4 break-point 3"],
        ["set target 11"],
        ["set a score 4"],
        ["set a faction tyranids"],
    ],
    ids=" ".join,
)
def test_a_correction_that_does_takes_it_away_until_it_is_undone(won, commands):
    assert "no longer stands" in won.do(*commands)
    assert won.game.winner is None
    won.do("undo")
    assert won.game.winner == 0


def test_a_correction_that_brings_the_loser_level_takes_it_away(table):
    table.do("set target 10", "vp a 10 oath", "wound a5 times 5", "goto end", "next")
    table.do("set a5 vp 9")
    assert table.game.winner == 0
    table.do("set a5 vp 10")
    assert table.game.winner is None


def test_a_lower_score_is_taken_first_from_what_was_gained_after_the_win(won):
    won.do("objectives 1 0", "destroy b1")
    won.do(f"set a score {won.score[0] - 1}")
    assert won.game.winner == 0


@pytest.mark.parametrize(
    "slip_and_mend",
    [("set target 50", "set target 10"), ("set a faction necrons", "set a faction eldar")],
)
def test_a_win_comes_back_when_the_slip_that_took_it_is_put_right(won, slip_and_mend):
    slip, mend = slip_and_mend
    won.do(slip)
    assert won.game.winner is None
    assert "stands again" in won.do(mend)
    assert (won.game.winner, won.game.won_in_turn) == (0, 1)


def test_vp_by_hand_are_never_taken_for_objectives(table):
    table.do("vp b 3 objectives", "objectives 0 1", "objectives 0 0")
    assert table.score == (0, 3)
