"""When a win or a draw is declared, and which score a later correction is judged by."""

import pytest

from tests.support import between, card, model


def game(factions=("", "")):
    """Each side has two lone models, of 10 VP each, and 10 VP win."""
    cards = [card(model("Hero"), vp=10), card(model("Champion"), vp=10)]
    table = between(cards, cards, factions=factions)
    table.do("set target 10")
    return table


def test_the_win_is_declared_as_soon_as_the_objectives_are_in():
    table = game()
    table.do("goto end")
    assert "A wins, 10 : 0, of 10 VP" in table.do("objectives 2 0")


def test_a_later_casualty_does_not_prop_up_the_win():
    table = game()
    table.do("wound b1", "goto end", "next", "wound b2")
    assert "The win no longer stands" in table.do("revive b1")
    assert table.game.winner is None


@pytest.mark.parametrize(("vp", "winner"), [(10, 0), (9.75, None)])
def test_a_corrected_score_must_still_reach_the_target(vp, winner):
    table = game()
    table.do("set b1 vp 12", "wound b1", "goto end", "next", f"set b1 vp {vp}")
    assert table.game.winner == winner


def test_vp_by_hand_are_taken_back_while_the_objectives_are_still_held():
    table = game()
    table.do("vp a 5 oath", "goto end", "objectives 1 0", "next")
    assert table.game.winner == 0
    table.do("set a score 9")
    assert table.game.winner is None


def test_a_draw_stands_until_a_correction_parts_the_scores():
    table = game()
    table.do("wound a1", "wound b1", "goto end", "next", "rename a Red")
    assert table.game.drawn
    assert "The draw no longer stands" in table.do("set a1 vp 11")
    assert not table.game.drawn


def test_an_empty_table_alone_wins_nothing():
    table = game()
    table.do("set target 50", "wound b1", "wound b2", "goto end")
    assert table.game.winner is None


def test_tyranids_that_cleared_the_table_keep_the_win_though_they_are_behind():
    table = game(("tyranids", "necrons"))
    assert "A wins" in table.do("vp b 90 raid", "wound b1", "wound b2", "goto end")
    assert "wins" not in table.do("rename a Swarm")
    table.do("next", "rename a Hive")
    assert (table.game.winner, table.game.drawn) == (0, False)
